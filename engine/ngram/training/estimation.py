"""Smooth counts, prune them to a budget, and lay them out as a table."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.base.sorting import joined, sort_with
from wordpilot.engine.ngram.table import Level, Table
from wordpilot.engine.ngram.training.counting import Counts
from wordpilot.engine.ngram.training.smoothing import Smoothing

# About this much of any n-gram's count is luck that new text will not repeat.
_LUCK = 0.9


@dataclass(frozen=True)
class Budget:
    """For the n-grams above the unigrams."""

    ngrams: float = math.inf
    file_bytes: float = math.inf

    def share(self, share: float) -> "Budget":
        return Budget(self.ngrams * share, self.file_bytes * share)


def estimate(orders: Sequence[Counts], method: Smoothing, budget: Budget) -> Table:
    unigrams = method.unigrams(orders[0])
    retained = [method.retained(counts) for counts in orders[1:]]
    kept = _most_useful(orders, method, unigrams, retained, budget)
    levels = []
    lower, size = unigrams, len(unigrams)
    places: Integers = np.arange(size, dtype=np.int32)  # in the table, of the order below
    for counts, shares, chosen in zip(orders[1:], retained, kept, strict=True):
        contexts = places.take(counts.contexts.take(chosen))
        order = sort_with(joined(contexts, counts.symbols.take(chosen), size))[1]
        chosen, contexts = chosen.take(order), contexts.take(order)
        of_suffixes = lower.take(places.take(counts.suffixes.take(chosen)))
        lower, backoffs = method.combine(shares.take(chosen), of_suffixes, contexts, len(lower))
        levels.append(Level.of(contexts, counts.symbols.take(chosen), lower, backoffs, size))
        places = np.empty(len(shares), np.int32)
        places[chosen] = np.arange(len(chosen), dtype=np.int32)
    return Table(unigrams, tuple(levels))


def _most_useful(
    orders: Sequence[Counts],
    method: Smoothing,
    unigrams: Floats,
    retained: Sequence[Floats],
    budget: Budget,
) -> list[Integers]:
    """Choose the n-grams whose loss would cost new text the most likelihood."""
    costs = _bytes_each(orders) if math.isfinite(budget.file_bytes) else [0] * len(retained)

    def fits(sizes: list[int]) -> bool:
        return sum(sizes) <= budget.ngrams and bool(np.dot(sizes, costs) <= budget.file_bytes)

    if fits([len(shares) for shares in retained]):
        return [np.arange(len(shares)) for shares in retained]
    worths = []
    lower = unigrams
    for counts, shares in zip(orders[1:], retained, strict=True):
        of_suffixes = lower.take(counts.suffixes)
        lower, backoffs = method.combine(shares, of_suffixes, counts.contexts, len(lower))
        of_suffixes *= backoffs.take(counts.contexts)
        worth = np.abs(np.log(lower / of_suffixes))
        worth *= counts.masses * (1 - _LUCK / counts.counts.astype(np.float32))
        worths.append(worth)
    # An n-gram needs its context and its suffix, so they are worth at least as much.
    for index in range(len(worths) - 1, 0, -1):
        np.maximum.at(worths[index - 1], orders[index + 1].contexts, worths[index])
        np.maximum.at(worths[index - 1], orders[index + 1].suffixes, worths[index])
    # Positive floats are in the order of their bits, so these can be searched like integers.
    ranks = [worth.astype(np.float32, copy=False).view(np.int32) for worth in worths]
    least = bisect_left(
        range(2**31 - 1),
        True,
        key=lambda bar: fits([int(np.count_nonzero(rank > bar)) for rank in ranks]),
    )
    return [np.flatnonzero(rank > least) for rank in ranks]


def _bytes_each(orders: Sequence[Counts]) -> list[int]:
    """Give the most that an n-gram of each order takes in the file, as a context too."""
    own = np.min_scalar_type(len(orders[0].counts) - 1).itemsize + 1
    followers = [np.bincount(longer.contexts).max(initial=0) for longer in orders[2:]]
    as_context = [np.min_scalar_type(most).itemsize + 1 for most in followers]
    return [own + extra for extra in [*as_context, 0]][: len(orders) - 1]
