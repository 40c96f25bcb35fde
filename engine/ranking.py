"""Choose the best words from a forecast, as the letters of one word are typed."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import merge
from typing import Any, Self

import numpy as np

from wordpilot.engine.forecast import Forecast
from wordpilot.engine.gate import Gate
from wordpilot.engine.language import Language
from wordpilot.engine.ngram.table import Floats
from wordpilot.engine.text.case import Style, with_capital
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import bare, fold, standard

# People overlook chips, so a word that they typed past is demoted and not banned.
# One that holds over three quarters of the probability always stays among three chips.
_PASSED_OVER = 0.12
# For a word that needs an apostrophe or accent which was not typed, or lacks one that was.
_MARK_LEFT_OUT = 0.2
_WRONG_MARK = 0.003
# For a word that is typed in full, and would only gain a capital, or such a mark.
_ONLY_CASE = 0.5
_ONLY_MARKS = 0.6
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
# Corrections are sought from so many letters on, if the words that begin so are this unlikely,
# or leave a chip free.
_LETTERS_TO_CORRECT = 2
_SURPRISING = 1e-4
# So few capitals among ordinary words are an acronym, and no misspelling.
_ACRONYM = 5
# The writer's own words are sought among those that share up to so many first letters.
_OWN_LETTERS = 3
# A correction must be this likely beside those words.
_LEAST_DOUBT = 0.006
# A phrase assumes that the writer has seen this many chips.
_CHIPS = 3
# Repeated argmax beats a sort for the first few.
_FEW = 24

_Candidate = tuple[float, str, int]  # score, folded word, and id in the tables
_Numbers = Any  # one float for each of some words, or for one

_bare = lru_cache(maxsize=1 << 12)(bare)


class Ranking:
    def __init__(
        self, context: Context, forecast: Forecast, language: Language, gate: Gate
    ) -> None:
        self.context = context
        self._forecast = forecast
        self._language = language
        self._vocabulary = vocabulary = language.model.vocabulary
        self._gate = gate
        self.style = Style.at(context, self._is_acronym)
        self._previous = vocabulary.find(context.tokens[-1])
        self._capitalised = [vocabulary.ids.get(word, -1) for word in forecast.spellings]
        self._asked_speller = False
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
        span = self._language.beginning_with(typed)
        scores = self._forecast.listed[span]
        folded = fold(typed)
        unlisted = self._unlisted(typed)
        candidates = [(score, word, self._vocabulary.unknown) for word, score in unlisted.items()]
        if len(scores):
            number = span.start + int(scores.argmax())
            candidates.append((float(scores.max()), self._vocabulary.tokens[number], number))
        score, word, number = max(candidates, default=(0.0, folded, 0))
        spelling = self._spelling(word, number)
        if (
            word == folded
            or not word.startswith(folded)
            or not self._gate.allows(spelling, self.context)
        ):
            return "", 0.0
        # Before its first letter, a word also competes with punctuation.
        total = float(scores.sum()) + sum(unlisted.values()) if typed else self._forecast.total
        if any(word in map(fold, self.best(typed[:end], _CHIPS)) for end in range(len(typed))):
            score, total = score * _PASSED_OVER, total - score * (1 - _PASSED_OVER)
        return self.style.dress(spelling, typed), score / total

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

    def corrections(self, word: str, count: int) -> list[str]:
        """Give the `count` best words that the finished `word` may be a misspelling of."""
        matches = self._matches(word, finished=True)
        matches.pop(fold(word), None)
        words = list(self._take(word, count, self._weighed(word, matches), set()).values())
        if pair := self._language.split(fold(word)):
            first, second = (self._language.spelling(part) or part for part in pair)
            words.insert(
                0, f"{self.style.dress(first, word)} {second.upper() if word.isupper() else second}"
            )
        return words[:count]

    def _choose(self, typed: str, count: int, passed: set[str]) -> dict[str, str]:
        """Map the best words, folded, to their text."""
        forecast = self._forecast
        if forecast.narrow:
            forecast.narrow(forecast, typed)
        span = self._language.beginning_with(typed)
        others = self._unlisted(typed)
        is_acronym = typed.isupper() and len(typed) <= _ACRONYM and not self.style.shouted_words
        if len(typed) >= _LETTERS_TO_CORRECT and "-" not in typed and not is_acronym:
            # A typo in the document must not pass for a good reading of the letters.
            others = {word: odds for word, odds in others.items() if self._is_allowed(word)}
            expected = float(forecast.listed[span].sum()) + sum(others.values())
            if expected < _SURPRISING or span.stop - span.start + len(others) <= count:
                others = self._rivals(typed, span, expected) | others
        candidates: Iterable[_Candidate] = self._listed(typed, span)
        if others:
            candidates = merge(candidates, self._weighed(typed, others), reverse=True)
        return self._take(typed, count, candidates, passed)

    def _take(
        self, typed: str, count: int, candidates: Iterable[_Candidate], passed: set[str]
    ) -> dict[str, str]:
        folded, letters, as_typed = fold(typed), bare(typed), standard(typed)
        best: list[tuple[float, str, str]] = []
        for score, word, number in candidates:
            # Scores only fall from here on, so nothing later can win.
            if len(best) == count and score <= best[-1][0]:
                break
            completes = word.startswith(folded)
            if not completes and _bare(word).startswith(letters):
                completes = _only_lacks_marks(folded, word)
                left_out = _ONLY_MARKS if _bare(word) == letters else _MARK_LEFT_OUT
                score *= left_out if completes else _WRONG_MARK
            if word == folded:
                score *= _ONLY_CASE
            elif completes and word in passed and _bare(word) != letters:
                # Not a correction: someone who slips may well have missed its chip too.
                score *= _PASSED_OVER
            if len(best) == count and score <= best[-1][0]:
                continue
            spelling = self._spelling(word, number)
            text = self.style.dress(spelling, typed)
            if standard(text) == as_typed or text in [other for _, _, other in best]:
                continue
            if self._gate.allows(spelling, self.context):
                best = sorted([*best, (score, word, text)], reverse=True)[:count]
        return {word: text for _, word, text in best}

    def _listed(self, typed: str, span: slice) -> Iterator[_Candidate]:
        vocabulary, forecast = self._vocabulary, self._forecast
        scores = forecast.listed[span]
        if not (typed and len(scores)):
            scores = scores.copy()
        else:
            predicted = forecast.capital_shares
            shares = (vocabulary.capital_shares if predicted is None else predicted)[span]
            learned = forecast.learned
            shares = np.maximum(shares, learned.capital_shares[span]) if learned else shares.copy()
            for number in self._capitalised:
                if span.start <= number < span.stop:
                    shares[number - span.start] = _WRITTEN_WITH_CAPITAL
            scores = scores * self._worth(typed, vocabulary.lengths[span], shares)
        for score, offset in _descending(scores):
            yield score, vocabulary.tokens[span.start + offset], span.start + offset

    def _unlisted(self, typed: str) -> dict[str, float]:
        """Give the odds of the words outside the tables that begin with `typed`."""
        key, forecast = bare(typed), self._forecast
        odds = forecast.learned.beginning_with(typed) if forecast.learned else {}
        for word, score in forecast.unlisted.items():
            if _bare(word).startswith(key):
                odds[word] = odds.get(word, 0.0) + score
        return odds

    def _rivals(self, typed: str, span: slice, expected: float) -> dict[str, float]:
        """Give the speller's words that deserve a place beside the `span` of the tables."""
        rivals, letters, least = {}, bare(typed), _LEAST_DOUBT * expected
        for word, score in self._matches(typed).items():
            if (
                letters_match := (word if word.isalpha() and word.isascii() else bare(word))
                == letters
            ):
                score = max(score, expected)  # "café" for "cafe"
            if (letters_match or score > least) and not (
                span.start <= self._vocabulary.ids.get(word, -1) < span.stop
            ):
                rivals[word] = score
        return rivals

    def _is_allowed(self, unlisted: str) -> bool:
        return self._gate.allows(self._spelling(unlisted, self._vocabulary.unknown), self.context)

    def _matches(self, typed: str, *, finished: bool = False) -> dict[str, float]:
        own = dict(self._forecast.unlisted)
        for end in range(1, _OWN_LETTERS + 1) if self._forecast.learned else ():
            own |= self._unlisted(typed[:end])
        self._asked_speller = True
        matches = self._language.speller.matches(
            typed, self._forecast.listed, own, finished=finished
        )
        if "'" not in standard(typed):
            return matches
        return {w: score * (1 if "'" in w else _WRONG_MARK) for w, score in matches.items()}

    def _weighed(self, typed: str, odds: dict[str, float]) -> list[_Candidate]:
        words = sorted(odds, key=odds.__getitem__)[-_FEW:]
        scores = [odds[word] for word in words]
        numbers = [self._vocabulary.ids.get(word, self._vocabulary.unknown) for word in words]
        if typed:
            scores = [
                score * self._worth(typed, len(word), self._capital_share(word, number))
                for score, word, number in zip(scores, words, numbers, strict=True)
            ]
        return sorted(zip(scores, words, numbers, strict=True), reverse=True)

    def _capital_share(self, word: str, number: int) -> float:
        if number != self._vocabulary.unknown and word not in self._forecast.spellings:
            return float(self._vocabulary.capital_shares.item(number))
        return _WRITTEN_WITHOUT if self._spelling(word, number) == word else _WRITTEN_WITH_CAPITAL

    def _worth(self, typed: str, lengths: _Numbers, capital_shares: _Numbers) -> _Numbers:
        """Weigh words by the keys that they would save, and by the case of the first letter."""
        left = lengths - (len(typed) - 1)
        worth = (
            np.maximum(left, 1) if isinstance(left, np.ndarray) else max(left, 1)
        ) ** _LENGTH_BONUS
        if self.style.at_sentence_start or self.style.shouted_words:
            return worth
        if typed[0].isupper():
            return worth * (capital_shares + _STRAY_CAPITAL)
        return worth * (1 - (1 - _NAME_IN_LOWER_CASE) * capital_shares)

    def _spelling(self, word: str, number: int) -> str:
        if written := self._forecast.spellings.get(word):
            return written
        if (learned := self._forecast.learned) and (written := learned.spelling(word)):
            return written
        if number == self._vocabulary.unknown:
            return (self._asked_speller and self._language.speller.rare(word)) or word
        usual = self._vocabulary.spelling(number, self._previous)
        if self._forecast.capital_shares is None or self.style.at_sentence_start:
            return usual
        if self._forecast.capital_shares.item(number) > 0.5:
            return with_capital(usual)
        # A name keeps its capital even in a text that leaves capitals out.
        return usual if self._vocabulary.capital_shares.item(number) > _NAME else word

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
