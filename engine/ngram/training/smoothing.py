"""Three ways to turn counts into a back-off table.

Weights extend each in one way: an n-gram gives up the same share of its weighted count as it would
of its plain count. With equal weights the estimates are the textbook ones.
"""

from abc import ABC, abstractmethod

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.ngram.training.counting import Counts

# No word may be impossible, and less than this is the rounding of a sum.
_LEAST = 1e-6


class Smoothing(ABC):
    counts_continuations = False
    sums_to_one = True

    @abstractmethod
    def retained(self, ngrams: Counts) -> Floats:
        """Give the share of its context's probability that each n-gram keeps for itself."""

    @abstractmethod
    def combine(
        self, retained: Floats, lower: Floats, contexts: Integers, size: int
    ) -> tuple[Floats, Floats]:
        """Give the n-grams' probabilities, and the back-off weights of all `size` contexts.

        `lower` has the probability of each n-gram's suffix. What pruned n-grams had goes to the
        order below.
        """

    def unigrams(self, counts: Counts) -> Floats:
        retained = self.retained(counts)
        left = max(1 - retained.sum(dtype=np.float64), _LEAST)
        return (retained + left / len(retained)).astype(np.float32)


class KneserNey(Smoothing):
    """Interpolated modified Kneser-Ney (Chen and Goodman, 1998)."""

    counts_continuations = True

    def retained(self, ngrams: Counts) -> Floats:
        seen = ngrams.seen.tolist()
        discounts = [0.5, 1.0, 1.5]  # for text too small to estimate them from
        if all(seen[1:5]):
            scale = seen[1] / (seen[1] + 2 * seen[2])
            estimated = [n - (n + 1) * scale * seen[n + 1] / seen[n] for n in (1, 2, 3)]
            discounts = estimated if min(estimated) > 0 else discounts
        return _discounted(ngrams, discounts)

    def combine(
        self, retained: Floats, lower: Floats, contexts: Integers, size: int
    ) -> tuple[Floats, Floats]:
        backoffs = _left_over(retained, contexts, size)
        return retained + backoffs.take(contexts) * lower, backoffs


class Katz(Smoothing):
    """Back-off with Good-Turing discounts (Katz, 1987)."""

    _RELIABLE_ABOVE = 5

    def retained(self, ngrams: Counts) -> Floats:
        retained = _discounted(ngrams, self._discounts(ngrams.seen.tolist()))
        # A context with only reliable counts would leave nothing: count a new word after it.
        totals = np.bincount(ngrams.contexts, ngrams.counts)
        is_full = _left_over(retained, ngrams.contexts, len(totals)) <= _LEAST
        retained *= (totals / (totals + is_full).clip(min=1)).take(ngrams.contexts)
        return retained

    def combine(
        self, retained: Floats, lower: Floats, contexts: Integers, size: int
    ) -> tuple[Floats, Floats]:
        left, unseen = _left_over(retained, contexts, size), _left_over(lower, contexts, size)
        # Where every symbol has been seen, there is nothing to back off for.
        is_complete = unseen <= _LEAST
        scales = np.where(is_complete, 1 - left, 1).take(contexts)
        return retained / scales, np.where(is_complete, 1, left / unseen)

    def _discounts(self, seen: list[int]) -> list[float]:
        """Small texts give impossible discounts; then fewer counts are discounted."""
        for k in range(self._RELIABLE_ABOVE, 1, -1):
            if all(seen[1 : k + 2]) and (common := (k + 1) * seen[k + 1] / seen[1]) < 1:
                turing = [(r + 1) * seen[r + 1] / (r * seen[r]) for r in range(1, k + 1)]
                ratios = [(ratio - common) / (1 - common) for ratio in turing]
                if all(0 < ratio <= 1 for ratio in ratios):
                    return [r * (1 - ratio) for r, ratio in enumerate(ratios, start=1)] + [0.0]
        return [0.5]


class StupidBackoff(Smoothing):
    """Relative frequencies, with a fixed weight for each step down (Brants et al., 2007)."""

    sums_to_one = False
    _WEIGHT = 0.4

    def retained(self, ngrams: Counts) -> Floats:
        return ngrams.shares

    def combine(
        self, retained: Floats, lower: Floats, contexts: Integers, size: int
    ) -> tuple[Floats, Floats]:
        return retained, np.full(size, self._WEIGHT, np.float32)


METHODS: dict[str, Smoothing] = {
    "kneser-ney": KneserNey(),
    "katz": Katz(),
    "stupid-backoff": StupidBackoff(),
}


def _discounted(ngrams: Counts, discounts: list[float]) -> Floats:
    """The discounts are for evidence of 1, 2 and so on. The last serves for all that is more."""
    taken = np.array([0, *discounts], np.float32).take(ngrams.evidence, mode="clip")
    taken /= np.maximum(ngrams.evidence, 1, dtype=np.float32)
    retained: Floats = ngrams.shares * (1 - taken)
    return retained


def _left_over(shares: Floats, contexts: Integers, size: int) -> Floats:
    return (1 - np.bincount(contexts, shares, size)).astype(np.float32).clip(min=_LEAST)
