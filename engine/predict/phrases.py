"""Chain the likeliest words into a phrase."""

from collections.abc import Callable

from wordpilot.engine.predict.predictor import Predictor
from wordpilot.engine.text.edits import needs_space

# How likely a whole phrase must be. docs/figures.md has the measurements behind it.
PHRASE_CHANCE = 0.5
_LONGEST = 6


def likely_phrase(
    predictor: Predictor, text: str, chance: float, wanted: Callable[[], bool]
) -> list[str]:
    if not (begun := predictor.begin(text)):
        return []
    selector, before, typed = begun
    if not typed and needs_space(before):
        return []
    words: list[str] = []
    likelihood = 1.0
    while selector.is_final and len(words) < _LONGEST:
        word, probability = selector.favourite("" if words else typed)
        likelihood *= probability
        if not word or likelihood < chance or not wanted():
            break
        words.append(word)
        selector = predictor.imagine(f"{before}{' '.join(words)} ")
    return words if len(words) > 1 else []
