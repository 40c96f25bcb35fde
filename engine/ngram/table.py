"""A back-off n-gram table over integer symbols, held in flat arrays."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Self

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers

# Probabilities and weights are no less than this, so that their products fit a float.
LEAST = 1e-18
_MOST_WEIGHT = 1e12
_STEPS = 256
_STRIDE = 32
_MOST_CONTEXTS = 2048


def compact(values: Integers) -> Integers:
    """Store non-negative integers in the narrowest type that holds them."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


@dataclass(frozen=True)
class Quantised:
    """Positive numbers at a byte or two each, in even steps of their logarithm."""

    codes: Integers
    values: Floats

    @classmethod
    def of(cls, numbers: Floats, steps: int) -> Self:
        logs = np.log(numbers)
        low = logs.min(initial=0.0)
        step = (logs.max(initial=0.0) - low or 1.0) / (steps - 1)
        values = np.exp(low + step * np.arange(steps)).clip(max=numbers.max(initial=1.0))
        codes = np.rint((logs - low) / step).astype(np.min_scalar_type(steps - 1))
        return cls(codes, values.astype(np.float32))

    def numbers(self) -> Floats:
        return self.values.take(self.codes)


@dataclass(frozen=True)
class Level:
    """The n-grams of one order, grouped by context and sorted by symbol.

    A context is an n-gram of the level below, named by its position there.
    """

    sizes: Integers  # for each context, how many n-grams continue it
    backoffs: Quantised  # for each context, the weight of the order below
    symbols: Integers
    probabilities: Quantised

    @classmethod
    def of(
        cls,
        contexts: Integers,
        symbols: Integers,
        probabilities: Floats,
        backoffs: Floats,
        size: int,
        steps: int = _STEPS,
    ) -> Self:
        """Pack n-grams that are in order, and whose symbols are below `size`."""
        return cls(
            sizes=compact(np.bincount(contexts, minlength=len(backoffs))),
            backoffs=Quantised.of(backoffs, steps),
            symbols=symbols.astype(np.min_scalar_type(size - 1)),
            probabilities=Quantised.of(probabilities, steps),
        )

    @cached_property
    def _milestones(self) -> Integers:
        """Where the n-grams of every few contexts begin: a start for each would take 20 MB."""
        whole = len(self.sizes) // _STRIDE * _STRIDE
        starts = np.zeros(whole // _STRIDE + 1, np.uint32)
        self.sizes[:whole].reshape(-1, _STRIDE).sum(axis=1, dtype=np.uint32, out=starts[1:])
        return starts.cumsum(out=starts)

    def span(self, context: int) -> slice:
        milestone, past = divmod(context, _STRIDE)
        start = self._milestones.item(milestone) + sum(self.sizes.data[context - past : context])
        return slice(start, start + self.sizes.item(context))

    def find(self, span: slice, symbol: int) -> int | None:
        position = bisect_left(self.symbols.data, symbol, span.start, span.stop)
        return position if position < span.stop and self.symbols.item(position) == symbol else None

    def find_all(self, contexts: Integers, symbols: Integers) -> Integers:
        """Do as `find` for many pairs at once, by one binary search. -1 stands for None."""
        milestones, past = np.divmod(contexts, _STRIDE)
        steps = np.arange(_STRIDE)
        passed = self.sizes.take((contexts - past)[:, None] + steps, mode="clip")
        passed *= steps < past[:, None]
        low = self._milestones[milestones] + passed.sum(axis=1, dtype=np.intp)
        left = (sizes := self.sizes[contexts]).astype(np.intp)
        for _ in range(int(left.max(initial=0)).bit_length()):
            half = left >> 1
            low += half * (self.symbols.take(low + half, mode="clip") <= symbols)
            left -= half
        return np.where((sizes > 0) & (self.symbols.take(low, mode="clip") == symbols), low, -1)


@dataclass(frozen=True)
class Table:
    unigrams: Floats
    levels: tuple[Level, ...]  # 2-grams first

    @classmethod
    def empty(cls, size: int, order: int) -> Self:
        """Make a table with no n-grams above its `size` unigrams."""
        even, none = np.full(size, 1 / size, np.float32), np.zeros(0, np.int32)
        backoffs = [np.ones(size if n == 2 else 0) for n in range(2, order + 1)]
        return cls(even, tuple(Level.of(none, none, even[:0], each, size) for each in backoffs))

    @property
    def order(self) -> int:
        return len(self.levels) + 1

    @property
    def sizes(self) -> list[int]:
        """The number of n-grams of each order."""
        return [len(self.unigrams), *(len(level.symbols) for level in self.levels)]

    def probabilities(self, history: Sequence[int], weight: float = 1.0) -> Floats:
        """Give every symbol's probability of following `history`, times `weight`."""
        found, weight = self._levels_for(history, weight)
        result = self.unigrams * weight
        for level, span, weight in reversed(found):
            values = level.probabilities.values * weight
            symbols = level.symbols[span].astype(np.intp)
            result[symbols] = values.take(level.probabilities.codes[span])
        return result

    def after(self, history: Sequence[int], symbol: int) -> float:
        """Do as `probabilities` for one symbol."""
        found, left = self._levels_for(history, 1.0)
        for level, span, weight in found:
            if (place := level.find(span, symbol)) is not None:
                chances = level.probabilities
                return weight * float(chances.values.item(chances.codes.item(place)))
        return left * float(self.unigrams.item(symbol))

    def along(self, rows: Integers) -> Floats:
        """Give each symbol's probability of following those before it in its row."""
        symbols = rows.ravel()
        result: Floats = self.unigrams[symbols].astype(np.float64)
        places, contexts = np.arange(len(symbols)), symbols
        for level in takewhile(lambda level: len(level.symbols), self.levels):
            goes_on = (contexts >= 0) & ((places + 1) % rows.shape[1] > 0)
            places, contexts = places[goes_on] + 1, contexts[goes_on]
            backoffs = level.backoffs.values[level.backoffs.codes[contexts]]
            contexts = level.find_all(contexts, symbols[places])
            listed = level.probabilities.values[level.probabilities.codes[contexts]]
            result[places] = np.where(contexts >= 0, listed, result[places] * backoffs)
        return result.reshape(rows.shape)

    def _levels_for(
        self, history: Sequence[int], weight: float
    ) -> tuple[list[tuple[Level, slice, float]], float]:
        """Give the n-grams after `history`, longest first and with weights; then the unigrams'."""
        found = []
        for length in range(min(len(history), len(self.levels)), 0, -1):
            if context := self._context(tuple(history[-length:])):
                span, backoff = context
                found.append((self.levels[length - 1], span, weight))
                weight *= backoff
                if not LEAST < weight < _MOST_WEIGHT:
                    weight = min(max(weight, LEAST), _MOST_WEIGHT)
        return found, weight

    @cached_property
    def _contexts(self) -> dict[tuple[int, ...], tuple[slice, float] | None]:
        return {}

    def _context(self, ngram: tuple[int, ...]) -> tuple[slice, float] | None:
        """Give where the n-grams that continue `ngram` lie, and its back-off weight.

        The contexts of one word are the beginnings of the next word's, so they are remembered.
        """
        contexts = self._contexts
        if ngram in contexts:
            return contexts[ngram]
        position: int | None = ngram[0]
        if len(ngram) > 1:
            shorter = self._context(ngram[:-1])
            position = shorter and self.levels[len(ngram) - 2].find(shorter[0], ngram[-1])
        found = None
        if position is not None:
            level = self.levels[len(ngram) - 1]
            backoff = level.backoffs.values.item(level.backoffs.codes.item(position))
            found = level.span(position), backoff
        if len(contexts) >= _MOST_CONTEXTS:
            contexts.clear()
        contexts[ngram] = found
        return found
