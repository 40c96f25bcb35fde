"""Let the model complete a word that the tables lack."""

from wordpilot.engine.neural.odds import Continuation
from wordpilot.engine.neural.session import Tokens
from wordpilot.engine.neural.tokens import Translator
from wordpilot.engine.neural.weights import NeuralWeights
from wordpilot.engine.text.words import WORD

_MOST_PASSES = 3


def complete(
    begun: str, translator: Translator, after: Continuation, weights: NeuralWeights
) -> str | None:
    """Give the word that the model expects, if it is one that goes on from `begun`."""
    # The last token of a part-typed word is seldom the one that the whole word has there.
    tokens = translator.encode(begun)[:-1]
    chance = 1.0
    for _ in range(_MOST_PASSES):
        if (odds := after(tokens)) is None:
            return None
        text = translator.decode(tokens)
        if len(text) < len(begun):
            fitting = translator.beginning_with(begun[len(text) :])
            chances = odds[fitting] / (odds[fitting].sum() + 1e-30)
        elif odds @ translator.ends_word > 0.5:
            # Made to go on from any letters, it invents a word that it would never have written.
            is_real = WORD.fullmatch(word := text.strip()) and _is_expected(tokens, after, weights)
            return word if is_real else None
        else:
            fitting = translator.continuing
            chances = odds[fitting]
        chance *= chances.max(initial=0)
        if chance < weights.least_ending:
            return None
        tokens += (int(fitting[chances.argmax()]),)
    return None


def _is_expected(tokens: Tokens, after: Continuation, weights: NeuralWeights) -> bool:
    chance = 1.0
    for end, token in enumerate(tokens):
        odds = after(tokens[:end])
        if odds is None or (chance := chance * odds.item(token)) < weights.least_word:
            return False
    return True
