"""The trained tables as a source of predictions."""

import numpy as np

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.text.context import Context

_COMPOUND_WEIGHT = 4.0


def first_forecast(model: Model, context: Context) -> Forecast:
    """Give the forecast that the other sources refine."""
    history: list[int] = []
    for token in reversed(context.tokens[-model.words.order :]):
        history.insert(0, model.vocabulary.find(token))
        if history[0] == model.vocabulary.sentence_start:
            break
    return Forecast(model.probabilities(history))


def favour_compound_endings(model: Model, forecast: Forecast) -> None:
    """Favour the words that end known compounds, such as "friendly" and "based"."""
    compounds, last_parts = model.vocabulary.compounds
    weights = np.sqrt(model.words.unigrams[compounds])
    np.add.at(forecast.listed, last_parts, _COMPOUND_WEIGHT * weights / weights.sum())
