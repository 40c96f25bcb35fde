"""Choose the best words from a forecast, as the letters of one word are typed."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from heapq import merge
from itertools import repeat
from typing import Self

import numpy as np

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.ngram.table import Floats
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.blocklist import Blocklist
from wordpilot.engine.text.case import Style, with_capital
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import bare, fold, standard

# People overlook chips, so a word that they typed past is demoted and not banned.
# One that holds over three quarters of the probability always stays among three chips.
_PASSED_OVER = 0.12
# For a word that needs an apostrophe or accent which was not typed.
_MARK_LEFT_OUT = 0.2
# For a word that is typed in full, and would only gain a capital.
_ONLY_CASE = 0.5
# People often type a name without its capital, and now and then give one to any word.
_NAME_IN_LOWER_CASE = 0.25
_STRAY_CAPITAL = 0.03
# How often a word has a capital, given how the writer last wrote it.
_WRITTEN_WITH_CAPITAL = 0.8
_WRITTEN_WITHOUT = 0.1
# A word that has a capital this often is a name.
_NAME = 0.8
# A longer word saves more keys: its score grows by this power of the letters left to type.
_LENGTH_BONUS = 0.2
# A phrase assumes that the writer has seen this many chips.
_CHIPS = 3
# Repeated argmax beats a sort for the first few.
_FEW = 24

_bare = lru_cache(maxsize=1 << 16)(bare)


class Ranking:
    def __init__(
        self, context: Context, forecast: Forecast, vocabulary: Vocabulary, blocklist: Blocklist
    ) -> None:
        self.context = context
        self._forecast = forecast
        self._vocabulary = vocabulary
        self._blocklist = blocklist
        self.style = Style.at(context, self._is_acronym)
        self._previous = vocabulary.find(context.tokens[-1])
        self._capitalised = [vocabulary.ids.get(word, -1) for word in forecast.spellings]
        self._chosen: dict[tuple[str, int], dict[str, str]] = {}

    @property
    def is_final(self) -> bool:
        return self._forecast.is_final

    def after(self, earlier: Self, typed: str) -> Self:
        """Take over what an earlier ranking for the same word showed before it came to `typed`."""
        self._chosen = {key: shown for key, shown in earlier._chosen.items() if key[0] != typed}
        return self

    def favourite(self, typed: str) -> tuple[str, float]:
        """Give the likeliest word that goes on from `typed`, and its probability."""
        span = self._vocabulary.beginning_with(typed)
        scores = self._forecast.listed[span]
        folded = fold(typed)
        unlisted = {w: s for w, s in self._forecast.unlisted.items() if w.startswith(folded)}
        candidates = [(score, word, self._vocabulary.unknown) for word, score in unlisted.items()]
        if len(scores):
            number = span.start + int(scores.argmax())
            candidates.append((float(scores.max()), self._vocabulary.tokens[number], number))
        score, word, number = max(candidates, default=(0.0, folded, 0))
        if word == folded or not word.startswith(folded) or self._is_blocked(word):
            return "", 0.0
        # Before its first letter, a word also competes with punctuation.
        total = float(scores.sum()) + sum(unlisted.values()) if typed else 1.0
        if any(word in map(fold, self.best(typed[:end], _CHIPS)) for end in range(len(typed))):
            score, total = score * _PASSED_OVER, total - score * (1 - _PASSED_OVER)
        return self.style.dress(self._spelling(word, number), typed), score / total

    def best(self, typed: str, count: int) -> list[str]:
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
        return list(chosen.values())

    def _choose(self, typed: str, count: int, passed: set[str]) -> dict[str, str]:
        """Map the best words, folded, to their text."""
        if self._forecast.narrow:
            self._forecast.narrow(self._forecast, typed)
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
            if word == folded:
                score *= _ONLY_CASE
            elif word in passed:
                score *= _PASSED_OVER
            if len(best) == count and score <= best[-1][0]:
                continue
            text = self.style.dress(self._spelling(word, number), typed)
            if standard(text) == standard(typed) or any(text == other for _, _, other in best):
                continue
            if not self._is_blocked(word):
                best = sorted([*best, (score, word, text)], reverse=True)[:count]
        return {word: text for _, word, text in best}

    def _listed(self, typed: str) -> Iterator[tuple[float, str, int]]:
        vocabulary = self._vocabulary
        span = vocabulary.beginning_with(typed)
        scores = self._forecast.listed[span].copy()
        if typed:
            predicted = self._forecast.capital_shares
            shares = (vocabulary.capital_shares if predicted is None else predicted)[span].copy()
            for number in self._capitalised:
                if span.start <= number < span.stop:
                    shares[number - span.start] = _WRITTEN_WITH_CAPITAL
            scores *= self._worth(typed, vocabulary.lengths[span], shares)
        for score, offset in _descending(scores):
            yield score, vocabulary.tokens[span.start + offset], span.start + offset

    def _unlisted(self, typed: str) -> list[tuple[float, str, int]]:
        key = bare(typed)
        forecast = self._forecast
        words = [word for word in forecast.unlisted if _bare(word).startswith(key)]
        scores = [forecast.unlisted[word] for word in words]
        if typed and words:
            shares = [
                _WRITTEN_WITH_CAPITAL if word in forecast.spellings else _WRITTEN_WITHOUT
                for word in words
            ]
            lengths = np.array([len(word) for word in words], np.float32)
            scores = (self._worth(typed, lengths, np.array(shares)) * scores).tolist()
        return sorted(zip(scores, words, repeat(self._vocabulary.unknown)), reverse=True)

    def _worth(self, typed: str, lengths: Floats, capital_shares: Floats) -> Floats:
        """Weigh words by the keys that they would save, and by the case of the first letter."""
        worth: Floats = np.maximum(lengths - (len(typed) - 1), 1) ** _LENGTH_BONUS
        if self.style.at_sentence_start or self.style.shouted_words:
            return worth
        if typed[0].isupper():
            return worth * (capital_shares + _STRAY_CAPITAL)
        return worth * (1 - (1 - _NAME_IN_LOWER_CASE) * capital_shares)

    def _spelling(self, word: str, number: int) -> str:
        if written := self._forecast.spellings.get(word):
            return written
        if number == self._vocabulary.unknown:
            return word
        usual = self._vocabulary.spelling(number, self._previous)
        if self._forecast.capital_shares is None or self.style.at_sentence_start:
            return usual
        if self._forecast.capital_shares.item(number) > 0.5:
            return with_capital(usual)
        # A name keeps its capital even in a text that leaves capitals out.
        return usual if self._vocabulary.capital_shares.item(number) > _NAME else word

    def _is_blocked(self, word: str) -> bool:
        return self._blocklist.blocks(word, self.context.tokens[-1])

    def _is_acronym(self, word: str) -> bool:
        number = self._vocabulary.find(word)
        return self._vocabulary.spellings[number] == word or (
            number == self._vocabulary.unknown and len(word) <= 4
        )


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
