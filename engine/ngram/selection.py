"""Choose which of a corpus's tokens a model knows, leaving its typos and handles out."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordpilot.engine.corpus.encoding import Corpus
from wordpilot.engine.ngram.table import Integers
from wordpilot.engine.text.words import SENTENCE_START, UNKNOWN, bare, fold, is_word, unstretched

# Ids then fit in two bytes. A larger vocabulary saved under 0.1% more keys.
MAX_TOKENS = 65_536
# With a dictionary, a word outside it must be seen this often in ten million tokens.
_NEEDED_COUNT = 3
# A word of at least this length, so many slips from one so many times as common, is a typo.
_WORD_SLIPS = ((1, 1, 10), (6, 1, 1), (5, 2, 200), (7, 2, 10), (10, 3, 30))
_NAME_SLIPS = ((6, 1, 20), (7, 1, 2), (9, 2, 5))


@dataclass(frozen=True)
class Tally:
    """How a corpus uses each token, whatever its case."""

    corpus: Corpus

    @cached_property
    def ids(self) -> dict[str, int]:
        tokens = dict.fromkeys(map(fold, self.corpus.forms))
        return {token: number for number, token in enumerate(tokens)}

    @cached_property
    def stream(self) -> Integers:
        of_form = [self.ids[fold(form)] for form in self.corpus.forms]
        return np.array(of_form, np.int32)[self.corpus.stream]

    @cached_property
    def counts(self) -> Counter[str]:
        return self._by_token(np.bincount(self.stream, minlength=len(self.ids)))

    @cached_property
    def sources(self) -> Counter[str]:
        parts = np.split(self.stream, self.corpus.ends[:-1])
        present = [np.bincount(part, minlength=len(self.ids)) > 0 for part in parts]
        return self._by_token(np.sum(present, axis=0))

    @cached_property
    def capitalised(self) -> Counter[str]:
        has_capital = np.array([form != form.lower() for form in self.corpus.forms])
        inside = has_capital[self.corpus.stream[1:]] & (self.stream[:-1] != 0)
        return self._by_token(np.bincount(self.stream[1:][inside], minlength=len(self.ids)))

    @cached_property
    def _pairs(self) -> Integers:
        return np.sort(self.stream[:-1].astype(np.int64) * len(self.ids) + self.stream[1:])

    def pair_count(self, first: str, second: str) -> int:
        if first not in self.ids or second not in self.ids:
            return 0
        key = self.ids[first] * len(self.ids) + self.ids[second]
        return int(self._pairs.searchsorted(key + 1) - self._pairs.searchsorted(key))

    def _by_token(self, numbers: Integers) -> Counter[str]:
        return Counter(dict(zip(self.ids, numbers.tolist(), strict=True)))


def choose_tokens(
    corpus: Corpus, dictionary: Collection[str], excluded: Collection[str], min_sources: int
) -> list[str]:
    """Give the folded tokens to keep. `dictionary` and `excluded` hold folded words."""
    tally = Tally(corpus)
    counts = tally.counts
    needed = max(1, _NEEDED_COUNT * len(corpus.stream) / 10_000_000) if dictionary else 1
    ranked = [
        token
        for token, count in counts.most_common()
        if token not in excluded
        and (token in dictionary or (count >= needed and tally.sources[token] >= min_sources))
    ][: 2 * MAX_TOKENS]
    judge = _TypoJudge(tally, ranked, dictionary)
    kept = [token for token in ranked if not is_word(token) or not judge.is_typo(token)]
    return list(dict.fromkeys([SENTENCE_START, UNKNOWN, *kept]))[:MAX_TOKENS]


class _TypoJudge:
    """Takes a word for a typo when it is a small slip away from a much commoner one."""

    def __init__(self, tally: Tally, ranked: list[str], dictionary: Collection[str]) -> None:
        self._tally = tally
        self._dictionary = dictionary
        self._with_apostrophe = {bare(word): word for word in reversed(ranked) if "'" in word}
        self._trusted = [word for word in ranked if word in dictionary] if dictionary else ranked
        self._bare_trusted = [bare(word) for word in self._trusted]
        self._negated_counts = np.array([-tally.counts[word] for word in self._trusted])

    def is_typo(self, word: str) -> bool:
        if word in self._dictionary:
            return False
        counts = self._tally.counts
        count = counts[word]
        if any(counts[form] > count for form in unstretched(word)):
            return True
        # Without a dictionary, "ill" and "horse" look like slips too: ask for far more evidence.
        if counts[self._with_apostrophe.get(bare(word), word)] > count * (
            1 if self._dictionary else 10
        ):
            return True
        if not self._dictionary:
            return len(word) >= 6 and any(
                other[0] == word[0] and other[-2:] == word[-2:]
                for other in self._neighbours(word, slips=1, ratio=50)
            )
        if self._is_built_from_trusted(word):
            return False
        is_name = 2 * self._tally.capitalised[word] > count
        return any(
            # People seldom miss the first letter, so only the nearest slips may be there.
            (slips == 1 and not is_name) or other[0] == word[0]
            for length, slips, ratio in (_NAME_SLIPS if is_name else _WORD_SLIPS)
            if len(word) >= length
            for other in self._neighbours(word, slips=slips, ratio=ratio)
        ) or (not is_name and self._is_run_together(word))

    def _is_run_together(self, word: str) -> bool:
        pairs = (self._tally.pair_count(word[:cut], word[cut:]) for cut in range(1, len(word)))
        return max(pairs, default=0) > 3 * self._tally.counts[word]

    def _is_built_from_trusted(self, word: str) -> bool:
        """Accept compounds and contractions of dictionary words: "well-known", "that'll"."""
        parts = re.sub(r"'(?:s|d|ll|ve|re)$", "", word).split("-")
        return all(part in self._dictionary for part in parts) and not (
            self._tally.counts[word.replace("-", "")] > 5 * self._tally.counts[word]
            or self._tally.counts[word.replace("'", "")] > 5 * self._tally.counts[word]
        )

    def _neighbours(self, word: str, *, slips: int, ratio: int) -> list[str]:
        """Give trusted words within `slips` of `word` and over `ratio` times as common."""
        commoner = self._negated_counts.searchsorted(-ratio * self._tally.counts[word])
        found = process.extract(
            bare(word),
            self._bare_trusted[:commoner],
            scorer=OSA.distance,
            score_cutoff=slips,
            limit=None,
        )
        # A plural or a possessive is no slip, and nor is an accent.
        return [
            other
            for other, distance, _ in found
            if distance and (other + "s" != bare(word) or len(word) < 6)
        ]
