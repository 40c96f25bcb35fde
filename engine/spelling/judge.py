"""Tell an unknown word that is a misspelling from one that is merely new.

Where the pack has weights, this is a logistic regression. Otherwise only a clear slip counts.
"""

import math
import operator
import re
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import takewhile
from unicodedata import normalize

from rapidfuzz.distance import OSA

from wordpilot.engine.language.judging import Features, Regressions
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.index import forms_of
from wordpilot.engine.spelling.shapes import Shapes
from wordpilot.engine.spelling.speller import Speller
from wordpilot.engine.spelling.verdict import (
    NAME_LETTERS,
    RIGHT,
    UNLISTED_FREQUENCY,
    WRONG,
    Verdict,
)
from wordpilot.engine.text.words import bare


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
    # A word of any length that only lacks the accents of one so common is a slip too.
    plain_accented: float = 2e-5
    accented_to_rarest: float = 20  # small tables lack many a right word


_WEIGHTS = JudgeWeights()
_SHORT, _MOST_LETTERS, _SHORTEST_PART, _SHORTEST_HEAD = 5, 12, 3, 4
_RAREST_PART = 1e-6
_LEAST_SCORE = -35.0
_REMEMBERED = 32


class Judge:
    def __init__(self, model: Model, speller: Speller) -> None:
        self._model = model
        self._speller = speller
        self._shapes = Shapes(speller.runs)
        # A word with a capital is judged twice: as a name, and as any word.
        self._matches = lru_cache(maxsize=_REMEMBERED)(
            partial(speller.matches, listed=model.frequencies, own={}, finished=True)
        )

    def verdict(self, word: str, *, is_name: bool) -> Verdict:
        """Judge an unknown, folded word."""
        limits, weights = _WEIGHTS, self._model.pack.judge_weights
        is_name = is_name and not self._model.pack.capital_nouns
        if not (weights or is_name) and (accented := self._accented(word)):
            return WRONG._replace(correction=accented)
        if not weights and (is_name or len(word) < limits.plain_letters):
            return RIGHT
        if not (matches := self._matches(word)):
            return RIGHT
        best = max(matches, key=matches.__getitem__)
        is_clear = matches[best] > limits.clear_share * sum(matches.values())
        if not weights:
            doubt = math.log(matches[best]) - limits.plain_score
            is_slip = doubt > 0 and word[-limits.plain_ending :] == best[-limits.plain_ending :]
            if not is_slip or _only_adds_marks(word, best):
                return RIGHT
            return Verdict(doubt, True, best if is_clear else None)
        features = self._features(word, best, matches[best], weights)
        doubt = sum(map(operator.mul, features, weights.names if is_name else weights.words))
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
        """Give None for a word that is near no other, or if the pack has no weights."""
        weights = self._model.pack.judge_weights
        if not (weights and (matches := self._matches(word))):
            return None
        best = max(matches, key=matches.__getitem__)
        return self._features(word, best, matches[best], weights)

    def _accented(self, word: str) -> str | None:
        """Give the common word that differs only in having more accents, if there is one."""
        vocabulary = self._model.vocabulary
        alike = vocabulary.tokens[vocabulary.beginning_with(word)]
        same = takewhile(lambda listed: bare(listed) == bare(word), alike)
        found = (listed for listed in same if _only_adds_marks(listed, word))
        best = max(found, key=self._frequency, default=None)
        if best is None or (frequency := self._frequency(best)) < _WEIGHTS.plain_accented:
            return None
        rarest = self._model.frequencies[: vocabulary.word_count].min()
        return best if frequency > _WEIGHTS.accented_to_rarest * rarest else None

    def _features(self, word: str, best: str, score: float, weights: Regressions) -> Features:
        vocabulary = self._model.vocabulary
        number = vocabulary.ids.get(best)
        usual = self._speller.rare(best) if number is None else vocabulary.spellings[number]
        forms = forms_of([word, best], self._model.pack)
        typed, meant = forms["spelled"]
        edits = OSA.distance(typed, meant)
        cuts = range(1, len(typed) - _SHORTEST_PART + 1)
        ends = [cut for cut in cuts if self._frequency(typed[cut:]) > _RAREST_PART]
        prefixed, suffixed = f"(?:{weights.prefixes})(.{{4,}})", f"(.{{4,}}?)(?:{weights.suffixes})"
        affixed = re.fullmatch(f"{prefixed}|{suffixed}", typed)
        return Features(
            bias=1,
            score=max(math.log(score), _LEAST_SCORE),
            frequency=math.log(self._frequency(best)),
            letters=min(len(typed), _MOST_LETTERS),
            short=max(0, _SHORT - len(typed)),
            surprise=self._shapes.surprise(typed),
            edits=edits / len(typed),
            one_slip=edits <= 1,
            common_slip=(edits <= 1) * max(0, math.log(self._frequency(best) / _RAREST_PART)),
            rearranged=sorted(typed) == sorted(meant),
            same_key=len(set(forms["keys"])) == 1,
            same_sound=len(set(forms["plain"])) == 1,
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
            no_vowel=set(weights.vowels).isdisjoint(typed),
        )

    def _frequency(self, word: str) -> float:
        number = self._model.vocabulary.ids.get(word)
        return UNLISTED_FREQUENCY if number is None else self._model.frequencies.item(number)


def _only_adds_marks(word: str, listed: str) -> bool:
    """Nobody types an accent by a slip, and a list may have Russian "ёж" only as "еж"."""
    return bare(word) == bare(listed) and len(normalize("NFD", word)) > len(
        normalize("NFD", listed)
    )
