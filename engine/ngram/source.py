"""The trained tables as a source of predictions."""

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.text.context import Context


def first_forecast(model: Model, context: Context) -> Forecast:
    """Give the forecast that the other sources refine."""
    history: list[int] = []
    for token in reversed(context.tokens[-model.words.order :]):
        history.insert(0, model.vocabulary.find(token))
        if history[0] == model.vocabulary.sentence_start:
            break
    return Forecast(model.probabilities(history))
