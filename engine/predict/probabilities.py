"""The odds behind the suggestions, for someone who studies them. No key runs this."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import regex

from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.text.words import WORD, fold

if TYPE_CHECKING:
    from wordpilot.engine.predict.predictor import Predictor

# So many words are looked at, whatever is asked for, so that a figure does not depend on the rest.
_WORDS = 200
_STEP = regex.compile(rf" (?:{WORD.pattern})|.", regex.V1 | regex.DOTALL)


def probabilities(
    predictor: "Predictor", text: str, suggestions: Sequence[Suggestion]
) -> list[float | None]:
    if not (begun := predictor.begin(text)):
        return [None] * len(suggestions)
    selector, before, typed = begun
    # Each letter may have passed over as many words as are offered.
    count = max(_WORDS, len(suggestions) * (len(typed) + 1))
    words = {fold(word): chance for word, chance in selector.chances(typed, count, frozenset())}

    def of(suggestion: Suggestion) -> float | None:
        chance = None if suggestion.kind is Kind.SNIPPET else words.get(fold(suggestion.word))
        for step in _STEP.finditer(suggestion.text, len(suggestion.word)):
            if chance is None:
                break
            predictor.mixer.begin_key()
            written = f"{before}{suggestion.text[: step.start()]} "
            followers = predictor.imagine(written).followers(_WORDS)
            odds = {fold(each): share for each, share in followers.items()}.get(fold(step[0]))
            chance = None if odds is None else chance * odds
        return chance

    return list(map(of, suggestions))
