"""Choose the best words from a forecast, as the letters of one word are typed."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.ngram.table import Floats
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.case import Style
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import bare, fold, standard

# People overlook chips, so a word that they typed past is demoted and not banned.
_PASSED_OVER = 0.3
# For a word that needs an apostrophe or accent which was not typed.
_MARK_LEFT_OUT = 0.3
# For a word that is typed in full, and would only gain a capital.
_ONLY_CASE = 0.2
# People often type a name without its capital, and now and then give one to any word.
_NAME_IN_LOWER_CASE = 0.25
_STRAY_CAPITAL = 0.01
# A longer word saves more keys: its score grows by this power of the letters left to type.
_LENGTH_BONUS = 0.2
# Repeated argmax beats a sort for the first few.
_FEW = 24


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str  # one word, cased for its place


class Ranking:
    def __init__(
        self, context: Context, forecast: Forecast, vocabulary: Vocabulary, blocklist: Blocklist
    ) -> None:
        self.context = context
        self._forecast = forecast
        self._vocabulary = vocabulary
        self._blocklist = blocklist
        self._style = Style.at(context, self._is_acronym)
        self._previous = vocabulary.find(context.tokens[-1])
        self._chosen: dict[tuple[str, int], dict[str, str]] = {}

    def best(self, typed: str, count: int) -> list[Suggestion]:
        """Give the `count` best words that begin with `typed`."""
        # What the chips showed earlier in this word follows from the text alone.
        passed: set[str] = set()
        chosen: dict[str, str] = {}
        for length in range(len(typed) + 1):
            passed.update(chosen)
            key = typed[:length], count
            if key not in self._chosen:
                self._chosen[key] = self._choose(*key, passed)
            chosen = self._chosen[key]
        return [Suggestion(text) for text in chosen.values()]

    def _choose(self, typed: str, count: int, passed: set[str]) -> dict[str, str]:
        """Map the best words, folded, to their text."""
        folded = fold(typed)
        best: list[tuple[float, str, str]] = []
        for score, word, number in merge(self._listed(typed), self._unlisted(typed), reverse=True):
            # Scores only fall from here on, so nothing later can win.
            if len(best) == count and score <= best[-1][0]:
                break
            if not word.startswith(folded):
                if not _only_lacks_marks(folded, word):
                    continue
                score *= _MARK_LEFT_OUT
            if word in passed:
                score *= _PASSED_OVER
            if word == folded:
                score *= _ONLY_CASE
            if len(best) == count and score <= best[-1][0]:
                continue
            text = self._style.dress(self._spelling(word, number), typed)
            if standard(text) == standard(typed) or any(text == other for _, _, other in best):
                continue
            if not self._blocklist.blocks(word, self.context.tokens[-1]):
                best = sorted([*best, (score, word, text)], reverse=True)[:count]
        return {word: text for _, word, text in best}

    def _listed(self, typed: str) -> Iterator[tuple[float, str, int]]:
        span = self._vocabulary.beginning_with(typed)
        scores = self._forecast.listed[span].copy()
        if typed:
            scores *= (self._vocabulary.lengths[span] - (len(typed) - 1)).clip(
                min=1
            ) ** _LENGTH_BONUS
            if self._case_is_evidence(typed):
                shares = self._vocabulary.capital_shares[span].copy()
                for word in self._forecast.spellings:
                    number = self._vocabulary.ids.get(word, -1)
                    if span.start <= number < span.stop:
                        shares[number - span.start] = _WRITER_CAPITAL_SHARE
                scores *= _case_fit(typed, shares)
        for score, offset in _descending(scores):
            yield score, self._vocabulary.tokens[span.start + offset], span.start + offset

    def _unlisted(self, typed: str) -> list[tuple[float, str, int]]:
        key = bare(typed)
        found = []
        for word, score in self._forecast.unlisted.items():
            if word.startswith(key) or bare(word).startswith(key):
                if typed:
                    score *= max(1, len(word) - len(typed) + 1) ** _LENGTH_BONUS
                    if self._case_is_evidence(typed):
                        share = _WRITER_CAPITAL_SHARE if word in self._forecast.spellings else 0.1
                        score *= _case_fit(typed, share)
                found.append((score, word, self._vocabulary.unknown))
        return sorted(found, reverse=True)

    def _case_is_evidence(self, typed: str) -> bool:
        return not self._style.at_sentence_start and not self._style.shouted_words

    def _spelling(self, word: str, number: int) -> str:
        if written := self._forecast.spellings.get(word):
            return written
        if number == self._vocabulary.unknown:
            return word
        return self._vocabulary.spelling(number, self._previous)

    def _is_acronym(self, word: str) -> bool:
        number = self._vocabulary.find(word)
        return self._vocabulary.spellings[number] == word or (
            number == self._vocabulary.unknown and len(word) <= 4
        )


_WRITER_CAPITAL_SHARE = 0.8


def _case_fit(typed, capital_share):
    """Give how well the case of the first letter typed suits a word."""
    if typed[0].isupper():
        return capital_share + _STRAY_CAPITAL
    return 1 - (1 - _NAME_IN_LOWER_CASE) * capital_share


def _only_lacks_marks(typed: str, word: str) -> bool:
    """Given the same bare letters, tell whether `word` has each apostrophe and accent typed."""
    letters = iter(unicodedata.normalize("NFD", word.replace("ς", "σ")))
    return all(
        letter in letters for letter in unicodedata.normalize("NFD", typed.replace("ς", "σ"))
    )


def _descending(scores: Floats) -> Iterator[tuple[float, int]]:
    """Yield each score with its position, highest first. Spoils `scores`."""
    for _ in range(min(_FEW, len(scores))):
        position = int(scores.argmax())
        yield scores.item(position), position
        scores[position] = -1
    for position in (-scores).argsort(kind="stable")[: max(0, len(scores) - _FEW)].tolist():
        yield scores.item(position), position
