"""Tell an unknown word that is a misspelling from one that is merely new.

In English this is a logistic regression, with one set of weights for names and one for other words.
tools/train_judge.py fits both.
"""

import math
import operator
import re
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.index import letters_of
from wordpilot.engine.spelling.shapes import Shapes
from wordpilot.engine.spelling.sounds import phonetic_keys, respelled
from wordpilot.engine.spelling.speller import Speller
from wordpilot.engine.spelling.verdict import NAME_LETTERS, RIGHT, UNLISTED_FREQUENCY, Verdict


class Features(NamedTuple):
    """Of an unknown word and its best match, or a weight for each."""

    bias: float
    score: float  # the log of the speller's, for the match
    frequency: float  # the log of the match's
    letters: float
    short: float  # the letters that it lacks of `_SHORT`
    surprise: float  # of its letters, in nats
    edits: float  # for each letter
    one_slip: float  # it is at most one edit from the match
    common_slip: float  # that, times how common the match is
    rearranged: float  # it has the match's own letters
    same_key: float
    same_sound: float
    same_start: float
    extends: float  # it is the match with more at one end
    clipped: float  # it is the match's beginning
    near_a_name: float
    compound: float  # it is two known words
    ends_in_word: float
    affixed: float
    no_vowel: float


_WORD_WEIGHTS = Features(
    bias=0.6,
    score=0.3,
    frequency=0.03,
    letters=0.64,
    short=-0.83,
    surprise=0.0,
    edits=2.37,
    one_slip=0.82,
    common_slip=-0.01,
    rearranged=-0.71,
    same_key=0.52,
    same_sound=-0.72,
    same_start=0.74,
    extends=-2.04,
    clipped=-1.27,
    near_a_name=-0.53,
    compound=-1.78,
    ends_in_word=-0.9,
    affixed=-2.52,
    no_vowel=-1.52,
)
_NAME_WEIGHTS = Features(
    bias=-1.99,
    score=0.36,
    frequency=0.05,
    letters=0.46,
    short=0.69,
    surprise=0.19,
    edits=3.24,
    one_slip=0.95,
    common_slip=0.18,
    rearranged=1.29,
    same_key=-0.57,
    same_sound=-0.55,
    same_start=1.09,
    extends=-1.81,
    clipped=-1.49,
    near_a_name=-0.34,
    compound=-0.95,
    ends_in_word=-0.28,
    affixed=-1.37,
    no_vowel=0.87,
)


@dataclass(frozen=True)
class JudgeWeights:
    # So much doubt makes a misspelling, whoever wrote it.
    word_doubt: float = 1.0
    # The regression forgives short words, since many terms are short. But a word of so many letters
    # is a typo of one this common, as is any that differs from a rarer one by a swap or apostrophe.
    typo_letters: int = 4
    typo: float = 3e-4
    rearranged: float = 3e-5
    # A name can be that sure a misspelling only of a known name.
    name_doubt: float = 1.25
    # The best match is the correction if it has this share of all matches' scores.
    clear_share: float = 0.8
    # Without a dictionary most rare words are near a common one. Only a long word that is one slip
    # from a common one counts, and another ending is no slip.
    plain_letters: int = 6
    plain_score: float = -16.3
    plain_ending: int = 2


_WEIGHTS = JudgeWeights()
_SHORT, _MOST_LETTERS, _SHORTEST_PART, _SHORTEST_HEAD = 5, 12, 3, 4
_RAREST_PART = 1e-6
_LEAST_SCORE = -35.0
_AFFIXED = re.compile(
    r"(?:un|re|de|pre|non|sub|multi|auto|meta|inter|over|under)(.{4,})"
    r"|(.{4,}?)(?:s|able|ness|less|ish|ify|i[sz]e|ism|ist)"
)
_VOWEL = re.compile("[aeiouy]")


class Judge:
    def __init__(self, model: Model, speller: Speller, *, is_english: bool) -> None:
        self._model = model
        self._speller = speller
        self._shapes = Shapes(speller.runs) if is_english else None

    def verdict(self, word: str, *, is_name: bool) -> Verdict:
        """Judge an unknown, folded word."""
        limits = _WEIGHTS
        if not self._shapes and (is_name or len(word) < limits.plain_letters):
            return RIGHT
        if not (matches := self._matches(word)):
            return RIGHT
        best = max(matches, key=matches.__getitem__)
        is_clear = matches[best] > limits.clear_share * sum(matches.values())
        if not self._shapes:
            doubt = math.log(matches[best]) - limits.plain_score
            is_slip = doubt > 0 and word[-limits.plain_ending :] == best[-limits.plain_ending :]
            return Verdict(doubt, True, best if is_clear else None) if is_slip else RIGHT
        features = self._features(word, best, matches[best], self._shapes)
        doubt = sum(map(operator.mul, features, _NAME_WEIGHTS if is_name else _WORD_WEIGHTS))
        if is_name:
            is_near = bool(features.near_a_name) and len(word) >= NAME_LETTERS
            return Verdict(doubt, is_near and doubt > limits.name_doubt)
        sounds_alike = bool(
            features.same_key and not features.short and OSA.distance(word, best) == 1
        )
        frequency = math.exp(features.frequency)
        is_typo = (features.rearranged and features.one_slip and frequency > limits.rearranged) or (
            features.one_slip and len(word) >= limits.typo_letters and frequency > limits.typo
        )
        correction = best if is_clear or sounds_alike else None
        return Verdict(doubt, bool(is_typo) or doubt > limits.word_doubt, correction, sounds_alike)

    def features(self, word: str) -> Features | None:
        """Give None for a word that is near no other, or is not English."""
        if not (self._shapes and (matches := self._matches(word))):
            return None
        best = max(matches, key=matches.__getitem__)
        return self._features(word, best, matches[best], self._shapes)

    def _matches(self, word: str) -> dict[str, float]:
        return self._speller.matches(word, self._model.frequencies, {}, finished=True)

    def _features(self, word: str, best: str, score: float, shapes: Shapes) -> Features:
        vocabulary = self._model.vocabulary
        number = vocabulary.ids.get(best)
        usual = self._speller.rare(best) if number is None else vocabulary.spellings[number]
        typed, meant = pair = [letters_of(word), letters_of(best)]
        edits = OSA.distance(typed, meant)
        cuts = range(1, len(typed) - _SHORTEST_PART + 1)
        ends = [cut for cut in cuts if self._frequency(typed[cut:]) > _RAREST_PART]
        affixed = _AFFIXED.fullmatch(typed)
        return Features(
            bias=1,
            score=max(math.log(score), _LEAST_SCORE),
            frequency=math.log(self._frequency(best)),
            letters=min(len(typed), _MOST_LETTERS),
            short=max(0, _SHORT - len(typed)),
            surprise=shapes.surprise(typed),
            edits=edits / len(typed),
            one_slip=edits <= 1,
            common_slip=(edits <= 1) * max(0, math.log(self._frequency(best) / _RAREST_PART)),
            rearranged=sorted(typed) == sorted(meant),
            same_key=len(set(phonetic_keys(pair))) == 1,
            same_sound=len(set(respelled(pair))) == 1,
            same_start=typed[0] == meant[0],
            extends=typed != meant and (typed.startswith(meant) or typed.endswith(meant)),
            clipped=typed != meant and meant.startswith(typed),
            near_a_name=usual != best,
            compound=any(
                cut >= _SHORTEST_PART and self._frequency(typed[:cut]) > _RAREST_PART
                for cut in ends
            ),
            ends_in_word=any(len(typed) - cut >= _SHORTEST_HEAD for cut in ends),
            affixed=bool(affixed and (affixed[1] or affixed[2]) in vocabulary.ids),
            no_vowel=not _VOWEL.search(typed),
        )

    def _frequency(self, word: str) -> float:
        number = self._model.vocabulary.ids.get(word)
        return UNLISTED_FREQUENCY if number is None else self._model.frequencies.item(number)
