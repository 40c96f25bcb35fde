"""The trained tables as a source of predictions."""

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.text.context import Context


def next_word(model: Model, context: Context) -> Floats:
    """Give the first prior, by vocabulary id."""
    history: list[int] = []
    for token in reversed(context.tokens[-model.words.order :]):
        history.insert(0, model.vocabulary.find(token))
        if history[0] == model.vocabulary.sentence_start:
            break
    return model.probabilities(history)


def compound_endings(model: Model, context: Context, prior: Distribution) -> Distribution:
    """Give the words that end known compounds, such as "friendly" and "based"."""
    compounds, last_parts = model.vocabulary.compounds
    weights = np.sqrt(model.words.unigrams[compounds])
    return Distribution(weights / weights.sum(), last_parts)
