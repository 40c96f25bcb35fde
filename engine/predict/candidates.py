"""Find and score the words that some typed letters may be meant for."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from heapq import merge
from itertools import chain, islice
from typing import Any

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.predict.casing import Casing
from wordpilot.engine.predict.gate import Gate
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import (
    AFTER_EVERY_LETTER,
    LONGEST_WORD,
    bare,
    fold,
    split_elision,
    standard,
)

_LETTERS_TO_CORRECT = 2
# So few capitals among ordinary words are an acronym, and no misspelling.
_ACRONYM = 5
# The writer's own words are sought among those that share up to so many first letters.
_OWN_LETTERS = 3
_FEW_OWN = 6
# By letters typed: one of them that is less likely has no chance of a chip yet.
_LEAST_OWN_ODDS = {0: 1e-3, 1: 1e-6}
# Repeated argmax beats a sort for the first few.
_FEW = 24
_RARE = 2e-6
_FAVOURITE = 0.75  # its share of the words that begin as typed

Candidate = tuple[float, str]  # a score, and a folded word
_Vetting = Callable[[str, dict[str, float]], dict[str, float]]
_Numbers = Any  # one float for each of some words, or for one

cached_bare = lru_cache(maxsize=1 << 12)(bare)


class Candidates:
    def __init__(
        self,
        previous: str,
        lexicon: Lexicon,
        usage: Usage,
        casing: Casing,
        gate: Gate,
        weights: Weights,
        odds: Distribution,
    ) -> None:
        self.odds = odds
        self._lexicon = lexicon
        self._vocabulary = vocabulary = lexicon.model.vocabulary
        self._previous = vocabulary.find(previous)
        self._usage = usage
        self._learned, self._learned_keys = usage.unlisted, usage.unlisted_keys
        self._casing = casing
        self._gate = gate
        self._weights = weights
        self._beginnings: dict[str, tuple[slice, dict[str, float]]] = {}

    def for_beginning(self, typed: str, count: int) -> Iterable[Candidate]:
        """Give completions, best first; and corrections, if `count` good completions lack."""
        span, others = self._beginning(typed)
        is_acronym = typed.isupper() and len(typed) <= _ACRONYM and not self._casing.shouted_words
        if all(self._elision(typed)):
            # The tables have "l'école", but not that form of every word.
            others = self._corrections(typed, span, 0.0) | self._vetted(typed, others)
        elif len(typed) >= _LETTERS_TO_CORRECT and "-" not in standard(typed) and not is_acronym:
            if not self._lacks(span, {}, count):
                return self._merged(typed, span, others, self._vetted)
            # A typo in the document must not pass for a good reading of the letters.
            others = self._vetted(typed, others)
            if self._lacks(span, others, count):
                others = self._corrections(typed, span, self._total(span, others)) | others
        return self._merged(typed, span, others, lambda _, odds: odds)

    def _lacks(self, span: slice, others: dict[str, float], count: int) -> bool:
        is_few = span.stop - span.start + len(others) <= count
        return is_few or self._total(span, others) < self._weights.surprising

    def _merged(
        self, typed: str, span: slice, others: dict[str, float], vetted: _Vetting
    ) -> Iterator[Candidate]:
        """To judge and weigh `others` is slow, so it waits until they might come next."""
        listed, rest = self._listed(typed, span), []
        if others:
            most = sum(others.values()) * self._bonus(typed, LONGEST_WORD)
            most *= 1 + self._weights.stray_capital
            for candidate in listed:
                if candidate[0] <= most:
                    rest.append(candidate)
                    break
                yield candidate
            weighed = self._weighed(typed, vetted(typed, others))
            yield from merge(chain(rest, listed), weighed, reverse=True)
        else:
            yield from listed

    def demotions(self, typed: str, passed: Iterable[str], factor: float) -> dict[str, float]:
        """Give the factor for each word that the writer typed past, and that still fits."""
        letters, weights = bare(typed), self._weights
        if not (words := [word for word in passed if cached_bare(word).startswith(letters)]):
            return {}
        span, others = self._beginning(typed)
        most = _FAVOURITE * self._total(span, others)
        ids, listed = self._vocabulary.ids, self.odds.listed
        odds = {w: others.get(w, 0.0) + (listed.item(ids[w]) if w in ids else 0.0) for w in words}
        return {
            word: max(factor, weights.passed_over) if odds[word] > most else factor
            for word in words
        }

    def chances(
        self, typed: str, scored: list[Candidate], demotions: dict[str, float]
    ) -> list[float]:
        """Turn scores into the chances that the words are meant."""
        span, others = self._beginning(typed)
        odds, folded = self._cased_odds(typed, span), fold(typed)
        others = {w: s * self._case_fit(typed, self._capital_share(w)) for w, s in others.items()}
        for word, factor in demotions.items():
            if span.start <= (number := self._vocabulary.ids.get(word, -1)) < span.stop:
                odds[number - span.start] *= factor
            if word in others:
                others[word] *= factor
        plain = {word: score / self._bonus(typed, len(word)) for score, word in scored}
        total = float(odds.sum()) + sum(others.values()) + self._weights.unforeseen
        total += sum(each for word, each in plain.items() if not word.startswith(folded))
        return [each / max(total, sum(plain.values())) for each in plain.values()]

    def spelling(self, word: str) -> str:
        """Give a folded word the capitals that it would have here, in mid-sentence."""
        if written := self.odds.spellings.get(word) or self._usage.spelling(word):
            return written
        if (number := self._vocabulary.ids.get(word)) is None:
            if " " in word:
                return " ".join(self._lexicon.spelling(part) or part for part in word.split())
            if all(parts := self._elision(word)):
                return parts[0] + (self._lexicon.spelling(parts[1]) or parts[1])
            is_own = word in self.odds.unlisted or word in self._usage.ids
            return word if is_own else self._lexicon.speller.rare(word) or word
        usual, shares = self._vocabulary.spelling(number, self._previous), self.odds.capital_shares
        if shares is None or self._casing.at_sentence_start:
            return usual
        if shares.item(number) > 0.5:
            return self._lexicon.pack.case.with_capital(usual)
        # A name keeps its capital even in a text that leaves capitals out.
        return usual if self._vocabulary.capital_shares.item(number) > self._weights.name else word

    @cached_property
    def _capitalised(self) -> list[int]:
        return [self._vocabulary.ids.get(word, -1) for word in self.odds.spellings]

    def _beginning(self, typed: str) -> tuple[slice, dict[str, float]]:
        """Give the ids of the listed words that begin with `typed`, and the others' odds."""
        if not (found := self._beginnings.get(typed)):
            found = self._lexicon.beginning_with(typed), self._unlisted(typed)
            if self._lexicon.pack.digraphs:
                found[1].update(self._respelled(typed))
            self._beginnings[typed] = found
        return found

    def _respelled(self, typed: str) -> Iterator[tuple[str, float]]:
        """Give the likeliest listed words with one letter for two of `typed`, such as "sœur"."""
        for letters in self._lexicon.pack.other_readings(fold(typed)):
            span = self._lexicon.beginning_with(letters)
            odds = self.odds.listed[span] * self._weights.digraph
            scored = _descending(odds, self._vocabulary.tokens, span.start)
            yield from islice(((w, s) for s, w in scored if w.startswith(letters)), _FEW_OWN)

    def _total(self, span: slice, others: dict[str, float]) -> float:
        return float(self.odds.listed[span].sum()) + sum(others.values())

    def _listed(self, typed: str, span: slice) -> Iterator[Candidate]:
        scores = self._cased_odds(typed, span)
        if typed:
            scores *= self._bonus(typed, self._vocabulary.lengths[span])
        return _descending(scores, self._vocabulary.tokens, span.start)

    def _cased_odds(self, typed: str, span: slice) -> Floats:
        """Give a copy of the listed words' odds, weighed by the case of the first letter."""
        odds, predicted, usage = self.odds.listed[span], self.odds.capital_shares, self._usage
        if not self._heeds_case(typed):
            return odds.copy()
        shares = (self._vocabulary.capital_shares if predicted is None else predicted)[span]
        shares = np.maximum(shares, usage.capital_shares[span]) if usage.ids else shares.copy()
        for number in self._capitalised:
            if span.start <= number < span.stop:
                shares[number - span.start] = self._weights.written_with_capital
        cased: Floats = odds * self._case_fit(typed, shares)
        return cased

    def _unlisted(self, typed: str) -> dict[str, float]:
        """Give the odds of the likeliest words outside the tables that begin with `typed`."""
        key, found = bare(typed), {}
        start = bisect_left(self._learned_keys, key)
        stop = bisect_left(self._learned_keys, key + AFTER_EVERY_LETTER, start)
        if start < stop and self.odds.learned is not None:
            odds = self.odds.learned[start:stop]
            best = (odds > _LEAST_OWN_ODDS.get(len(key), 0.0)).nonzero()[0]
            if len(best) > _FEW_OWN:
                best = best[odds[best].argpartition(-_FEW_OWN)[-_FEW_OWN:]]
            found = {self._learned[start + offset]: odds.item(offset) for offset in best.tolist()}
        for word, score in self.odds.unlisted.items():
            if cached_bare(word).startswith(key):
                found[word] = found.get(word, 0.0) + score
        return found

    def _vetted(self, typed: str, unlisted: dict[str, float]) -> dict[str, float]:
        """Drop the barred words. A misspelling's odds go to the word that it stands for."""
        vetted: dict[str, float] = {}
        for word, odds in unlisted.items():
            spelling = self.spelling(word)
            meant = word if self._gate.allows(spelling, typed) else self._gate.correction(spelling)
            if meant:
                vetted[meant] = vetted.get(meant, 0.0) + odds
        return vetted

    def _corrections(self, typed: str, span: slice, expected: float) -> dict[str, float]:
        """Give the corrections that deserve a place beside the `span` of the tables."""
        found, letters, least = {}, bare(typed), self._weights.least_correction * expected
        for word, score in (self._matches(typed) | self._splits(fold(typed))).items():
            if (
                same_letters := (word if word.isascii() and "'" not in word else bare(word))
                == letters
            ):
                score = max(score, expected)  # "café" for "cafe"
            is_wanted = same_letters or score > least
            if is_wanted and not span.start <= self._vocabulary.ids.get(word, -1) < span.stop:
                found[word] = score
        if span.start == span.stop:
            return found
        # Letters that begin a word as they stand are never corrected to a guarded one.
        guards = self._gate.guards
        return {w: s for w, s in found.items() if w.startswith(letters) or not guards(w)}

    def _matches(self, typed: str) -> dict[str, float]:
        own = dict(self.odds.unlisted)
        for end in range(1, _OWN_LETTERS + 1) if self._learned else ():
            own |= self._beginning(typed[:end])[1]
        matches = self._lexicon.speller.matches(typed, self.odds.listed, own)
        if "'" not in standard(typed):
            return matches
        elided, rest = self._elision(typed)
        if elided and rest:
            alone = self._matches(rest).items()
            share, most = self._weights.new_elision, self._weights.likeliest_new_elision
            joined = {
                elided + word: score * share * most / (score * share + most)
                for word, score in alone
                # The tables have each elision that the commonest words take.
                if "'" not in word and word not in self._lexicon.pack.commonest
            }
            both = (joined | matches).items()
            return {w: s for w, s in both if split_elision(w)[0] == elided}
        return {w: s * (1 if "'" in w else self._weights.wrong_mark) for w, s in matches.items()}

    def _elision(self, typed: str) -> tuple[str, str]:
        return split_elision(fold(typed)) if self._lexicon.pack.elides else ("", typed)

    def _splits(self, typed: str) -> dict[str, float]:
        """Score the two words that an unknown one may have run together, as in "alot"."""
        ids, lexicon, splits = self._vocabulary.ids, self._lexicon, {}
        for cut in range(1, len(typed)):
            parts = first, second = typed[:cut], typed[cut:]
            if all(part in ids and self._may_run_on(part) for part in parts):
                odds = lexicon.model.after((self._previous, ids[first]), ids[second])
                # Words that seldom meet are more often the beginning of one longer word.
                if odds > lexicon.model.frequencies.item(ids[second]):
                    odds *= self.odds.listed.item(ids[first]) * self._weights.missed_space
                    splits[" ".join(parts)] = odds
        return {} if splits and lexicon.spelling(typed) else splits

    def _may_run_on(self, word: str) -> bool:
        """A lone letter or a rare word is more often a piece of some misspelling."""
        lexicon = self._lexicon
        return lexicon.frequency(word) > _RARE if word[1:] else lexicon.is_common(word)

    def _weighed(self, typed: str, odds: dict[str, float]) -> list[Candidate]:
        best = sorted(zip(odds.values(), odds, strict=True))[-_FEW:]
        if typed:
            best = [
                (s * self._bonus(typed, len(w)) * self._case_fit(typed, self._capital_share(w)), w)
                for s, w in best
            ]
        return sorted(best, reverse=True)

    def _capital_share(self, word: str) -> float:
        number, weights = self._vocabulary.ids.get(word), self._weights
        if number is not None and word not in self.odds.spellings:
            return float(self._vocabulary.capital_shares.item(number))
        is_small = self.spelling(word) == word
        return weights.written_without_capital if is_small else weights.written_with_capital

    def _bonus(self, typed: str, lengths: _Numbers) -> _Numbers:
        """Weigh begun words by the keys that they would save."""
        left = lengths - (len(typed) - 1) if typed else 1
        left = np.maximum(left, 1) if isinstance(left, np.ndarray) else max(left, 1)
        return left**self._weights.length_bonus

    def _heeds_case(self, typed: str) -> bool:
        return bool(typed) and not (self._casing.at_sentence_start or self._casing.shouted_words)

    def _case_fit(self, typed: str, capital_shares: _Numbers) -> _Numbers:
        """Weigh words by the case of the first letter."""
        if not self._heeds_case(typed):
            return 1.0
        if typed[0].isupper():
            return capital_shares + self._weights.stray_capital
        return 1 - (1 - self._weights.name_in_lower_case) * capital_shares


def _descending(scores: Floats, words: list[str], first: int) -> Iterator[Candidate]:
    """Yield the highest first. The `scores`, which this spoils, are of the words from `first`."""
    for _ in range(min(_FEW, len(scores))):
        position = int(scores.argmax())
        yield scores.item(position), words[first + position]
        scores[position] = -1
    for position in (-scores).argsort(kind="stable")[: max(0, len(scores) - _FEW)].tolist():
        yield scores.item(position), words[first + position]
