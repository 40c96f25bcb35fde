"""Judge the new words of a text, each only once."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from wordpilot.engine.personal.errands import Errands
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import fold

_IN_AN_ERRAND = 24
_REMEMBERED = 1 << 16


class Use(NamedTuple):
    token: str
    is_name: bool = False


class Judgement(NamedTuple):
    is_misspelled: bool
    # A misspelling may be the only way to its correction: "zy" leads to no "xylem". Such a one is
    # stored, and its correction is offered in its place.
    leads_to_rare_word: bool


class Verdicts:
    def __init__(self, errands: Errands) -> None:
        self.lexicon, self._errands = errands.lexicon, errands
        self.knows = lru_cache(_REMEMBERED)(errands.lexicon.knows)
        self._results: dict[Use, Callable[[], dict[Use, Judgement]]] = {}

    def expect(self, uses: Iterable[Use]) -> None:
        # The speller is quicker with words that begin alike.
        new = sorted(use for use in uses if use not in self._results)
        for start in range(0, len(new), _IN_AN_ERRAND):
            some = new[start : start + _IN_AN_ERRAND]
            self._results |= dict.fromkeys(some, self._errands.add(partial(_judged, some)))

    def of(self, use: Use) -> Judgement:
        if use not in self._results:
            self.expect([use])
        return self._results[use]()[use]


def _judged(uses: list[Use], lexicon: Lexicon) -> dict[Use, Judgement]:
    return {use: _judge(lexicon, *use) for use in uses}


def _judge(lexicon: Lexicon, token: str, is_name: bool) -> Judgement:
    is_misspelled = lexicon.is_misspelled(token, is_name)
    if is_name and not is_misspelled:
        return Judgement(False, False)
    verdict = lexicon.verdict(fold(token), False)
    is_rare = verdict.correction not in lexicon.model.vocabulary.ids
    return Judgement(is_misspelled, verdict.sounds_alike and is_rare)
