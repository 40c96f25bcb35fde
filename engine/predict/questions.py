"""The tables see only a few words back, and so cannot tell that a long sentence is a question."""

import re

import numpy as np

from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import SENTENCE_START

_LOOK_BACK = 30


def question_mark(model: Model, context: Context, prior: Distribution) -> Distribution | None:
    """Move the odds of a full stop to the question mark, in a sentence that opens as a question."""
    opening, ids = model.pack.question_opening, model.vocabulary.ids
    _, start, sentence = " ".join(context.tokens[-_LOOK_BACK:]).rpartition(f"{SENTENCE_START} ")
    if not (opening and start and re.match(opening, sentence.lower()) and ids.keys() >= {".", "?"}):
        return None
    odds = prior.listed[ids["."]]
    return Distribution(np.array([-odds, odds]), np.array([ids["."], ids["?"]]))
