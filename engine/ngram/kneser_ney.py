"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), with pruning.

Weights extend it in one way: an n-gram gives up the same share of its weighted count as it would
of its plain count. With equal weights the estimate is the textbook one.
"""

from collections.abc import Sequence

import numpy as np

from wordpilot.engine.ngram.counting import Counts
from wordpilot.engine.ngram.table import Floats, Level, Mask, Quantised, Table, compact

# For text too small to estimate discounts from.
_DEFAULT_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
# About this much of any n-gram's count is luck that new text will not repeat.
_LUCK = 0.9


def estimate(orders: Sequence[Counts], max_ngrams: int) -> Table:
    """Smooth the counts, keeping at most `max_ngrams` n-grams above the unigrams."""
    shares = [
        _discounted_shares(counts, longer)
        for counts, longer in zip(orders, [*orders[1:], None], strict=True)
    ]
    unigrams = shares[0] + (1 - shares[0].sum(dtype=np.float64)) / len(shares[0])
    kept = _most_useful(orders[1:], shares[1:], unigrams, max_ngrams)

    levels = []
    lower = unigrams
    positions = np.arange(len(unigrams))  # of the order below, once pruned
    for counts, share, keep in zip(orders[1:], shares[1:], kept, strict=True):
        contexts = positions[counts.contexts[keep]]
        # What pruned n-grams had goes to the order below, so each context still sums to one.
        backoffs = np.ones(len(lower)) - np.bincount(contexts, share[keep], len(lower))
        probabilities = share[keep] + backoffs[contexts] * lower[positions[counts.suffixes[keep]]]
        levels.append(
            Level(
                sizes=compact(np.bincount(contexts, minlength=len(lower))),
                backoffs=Quantised.of(backoffs),
                symbols=counts.symbols[keep].astype(np.min_scalar_type(len(unigrams) - 1)),
                probabilities=Quantised.of(probabilities),
            )
        )
        lower, positions = probabilities, np.cumsum(keep) - 1
    return Table(unigrams.astype(np.float32), tuple(levels))


def _discounted_shares(ngrams: Counts, longer: Counts | None) -> Floats:
    """Give the share of its context's probability that each n-gram keeps for itself."""
    counts, masses = ngrams.counts, ngrams.masses
    if longer is not None:
        # Below the top order, an n-gram counts once for each distinct symbol before it.
        before = np.bincount(longer.suffixes, minlength=len(counts))
        weighted = np.bincount(longer.suffixes, longer.masses / longer.counts, len(counts))
        counts = np.where(before > 0, before, counts)
        masses = np.where(before > 0, weighted, masses)
    capped = counts.clip(max=3)
    discounts = _discounts(np.bincount(counts.clip(max=5), minlength=6).tolist())
    retained = masses * (1 - discounts[capped] / counts.clip(min=1))
    shares: Floats = retained / np.bincount(ngrams.contexts, masses)[ngrams.contexts]
    return shares.astype(np.float32)


def _discounts(seen: list[int]) -> Floats:
    """Give the discounts for counts of 0, 1, 2 and more; `seen[n]` n-grams have a count of n."""
    if all(seen[1:5]):
        scale = seen[1] / (seen[1] + 2 * seen[2])
        discounts = [n - (n + 1) * scale * seen[n + 1] / seen[n] for n in (1, 2, 3)]
        if min(discounts) > 0:
            return np.array([0.0, *discounts])
    return np.array(_DEFAULT_DISCOUNTS)


def _most_useful(
    orders: Sequence[Counts], shares: Sequence[Floats], unigrams: Floats, limit: int
) -> list[Mask]:
    """Choose the n-grams whose loss would cost new text the most likelihood."""
    if sum(map(len, shares)) <= limit:
        return [np.ones(len(share), dtype=np.bool_) for share in shares]
    worths = []
    lower = unigrams
    for counts, share in zip(orders, shares, strict=True):
        backoffs = 1 - np.bincount(counts.contexts, share, minlength=len(lower))
        backed_off = (backoffs[counts.contexts] * lower[counts.suffixes]).astype(np.float32)
        lower = share + backed_off
        expected = counts.masses * (1 - _LUCK / counts.counts)
        worths.append((expected * np.log(lower / backed_off)).astype(np.float32))
    # An n-gram needs its context and its suffix, so they are worth at least as much.
    for index in range(len(orders) - 1, 0, -1):
        np.maximum.at(worths[index - 1], orders[index].contexts, worths[index])
        np.maximum.at(worths[index - 1], orders[index].suffixes, worths[index])
    everything = np.concatenate(worths)
    everything.partition(-limit - 1)
    return [worth > everything[-limit - 1] for worth in worths]
