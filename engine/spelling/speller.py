"""Weigh the words that some letters may stand for: by their likelihood, and that of the slips."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler

from wordpilot.engine.base.arrayfile import Arrays
from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.spelling.index import forms_of, letters_of
from wordpilot.engine.spelling.shortlist import Shortlist
from wordpilot.engine.spelling.slips import FittedSlips, PlainSlips, Slips
from wordpilot.engine.text.words import fold

_LONGEST = 30


@dataclass(frozen=True)
class SpellerWeights:
    # So many of the shortlist's words, and of the writer's own, are weighed with care.
    weighed: int = 56
    own_weighed: int = 4
    own_likeness: float = 0.7
    # A word's log odds are taken as these shares of its odds here and of its frequency, and the
    # rest of a middling word's. Hard words are misspelled more than their share; typos favour none.
    for_whole: tuple[float, float] = (0.35, 0.25)
    for_beginning: tuple[float, float] = (0.9, 0.1)
    middling: float = -11.0

    # Costs, in nats.
    any_slip: float = 2.7
    other_sound: float = 0.8  # for each edit between the phonetic keys
    # The more letters are typed past the first few, the likelier they are to be a whole word.
    unfinished_by_letter: float = 1.5
    first_few: int = 6
    likeliest_whole: float = -2.0  # keeps "pollute" from being crowded out by "polluted"
    same_sound: float = 4.0  # the most for letters that are right by their sound
    # In a beginning, one slip of any kind costs about the same, and a second one far more.
    whole_costs: tuple[float, ...] = (0, 4, 6, 6.5, 99)
    beginning_costs: tuple[float, ...] = (2.7, 2.7, 4.7, 9, 110)
    hopeless: float = 22.0

    # For `neighbours`: the share of a word's log frequency, and the cost of each letter more.
    neighbour_frequency: float = 0.6
    neighbour_surplus: float = 1.0


_WEIGHTS = SpellerWeights()


class Speller:
    def __init__(self, index: Arrays, listed: int, pack: LanguagePack) -> None:
        """The first `listed` words of the `index` are those of the tables."""
        self._pack, self._listed = pack, listed
        self._shortlist = Shortlist(index, listed)
        self.runs: Floats = index["runs"]
        # The spelling of a folded word that only the dictionary has.
        self.rare = lru_cache(maxsize=1 << 12)(self._shortlist.find)
        costs = pack.slip_costs
        self._slips: Slips = FittedSlips(costs.read_text("utf-8")) if costs else PlainSlips()

    def matches(
        self, typed: str, listed: Floats, own: Mapping[str, float], *, finished: bool = False
    ) -> dict[str, float]:
        """Score the folded words that `typed` may be, or may begin.

        `listed` holds the probabilities of the tables' words here, and `own` those of the writer's.
        """
        typed = letters_of(fold(typed))
        if not 0 < len(typed) <= _LONGEST:
            return {}
        forms = self._forms([typed])[0]
        entries, odds = self._candidates(forms[1:], listed, own)
        if not entries:
            return {}
        words, letters, *sounds = zip(*entries, strict=True)
        as_whole, as_beginning = self._slips.costs(typed, letters)
        is_possible = np.minimum(as_whole, as_beginning) < _WEIGHTS.hopeless
        if sounds:
            _weigh_sounds(forms[2:], sounds, as_whole, as_beginning)
        scores = _tempered(odds, _WEIGHTS.for_whole) - as_whole
        if not finished:
            has_slip = as_beginning > 0
            scores[np.where(has_slip, scores, -np.inf).argmax()] -= _WEIGHTS.likeliest_whole
            as_beginning = np.interp(as_beginning, _WEIGHTS.whole_costs, _WEIGHTS.beginning_costs)
            as_beginning += _WEIGHTS.unfinished_by_letter * max(0, len(typed) - _WEIGHTS.first_few)
            scores = np.maximum(scores, _tempered(odds, _WEIGHTS.for_beginning) - as_beginning)
            scores = np.where(has_slip, scores - _WEIGHTS.any_slip, odds[0])
        scored = zip(map(str.lower, words), np.exp(scores).tolist(), strict=True)
        return dict(compress(scored, is_possible.tolist()))

    def neighbours(self, typed: str, most: int) -> list[str]:
        """Give the folded words that the whole of `typed` is likeliest to be, in any context."""
        typed = letters_of(typed)
        if not 0 < len(typed) <= _LONGEST:
            return []
        found, likeness = self._shortlist.alike(*self._forms([typed])[0][1:])
        surplus = np.maximum(self._shortlist.lengths[found] - np.float32(len(typed)), 0)
        odds = _WEIGHTS.neighbour_frequency * np.log(self._shortlist.frequencies[found])
        best = (surplus * _WEIGHTS.neighbour_surplus - likeness - odds).argsort()[:most]
        return [entry[0].lower() for entry in self._shortlist.entries(found[best])]

    def costs(self, typed: str, words: list[str]) -> Floats:
        """Give what it costs in slips, in nats, to have typed these letters for each word."""
        return self._slips.costs(letters_of(typed), [*map(letters_of, words)])[0]

    def _forms(self, words: list[str]) -> list[list[str]]:
        return [*map(list, zip(words, *forms_of(words, self._pack).values(), strict=False))]

    def _candidates(
        self, typed: list[str], listed: Floats, own: Mapping[str, float]
    ) -> tuple[list[list[str]], Floats]:
        """Give some likely words' entries, and their log odds: here, and anywhere."""
        found, likeness = self._shortlist.alike(*typed)
        usual = self._shortlist.frequencies[found]
        here = np.where(found < self._listed, listed.take(found, mode="clip"), usual)
        odds = np.log([here + 1e-30, usual])
        if len(found) > _WEIGHTS.weighed:
            scores = _tempered(odds, _WEIGHTS.for_whole) + likeness
            best = scores.argpartition(-_WEIGHTS.weighed)[-_WEIGHTS.weighed :]
            found, odds = found[best], odds[:, best]
        entries = self._shortlist.entries(found)
        if nearest := _nearest(typed[0], list(own)):
            own_odds = [math.log(own[word] + 1e-30) for word in nearest]
            return entries + self._forms(nearest), np.hstack((odds, [own_odds, own_odds]))
        return entries, odds


def _weigh_sounds(
    typed: list[str], sounds: list[tuple[str, ...]], as_whole: Floats, as_beginning: Floats
) -> None:
    (plain, key), (plain_words, keys) = typed, sounds
    as_whole += [_WEIGHTS.other_sound * OSA.distance(key, other) for other in keys]
    for number, word in enumerate(plain_words):
        if word.startswith(plain):
            costs = as_whole if word == plain else as_beginning
            costs[number] = min(costs[number], _WEIGHTS.same_sound)


def _tempered(odds: Floats, shares: tuple[float, float]) -> Floats:
    tempered: Floats = np.dot(shares, odds) + (1 - sum(shares)) * _WEIGHTS.middling
    return tempered


def _nearest(typed: str, words: list[str]) -> list[str]:
    # This measure favours a common beginning, so it suits a word that is not finished.
    found = process.extract(
        typed,
        words,
        scorer=JaroWinkler.similarity,
        limit=_WEIGHTS.own_weighed,
        score_cutoff=_WEIGHTS.own_likeness,
    )
    return [word for word, _, _ in found]
