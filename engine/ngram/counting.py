"""Count the n-grams in a stream of symbols by sorting integer keys, one order at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordpilot.engine.ngram.table import Floats, Integers


@dataclass(frozen=True)
class Stream:
    """Sentences end to end. One boundary symbol stands before, between and after them."""

    symbols: Integers
    weights: Floats  # how much each position counts
    size: int  # symbols are below this
    boundary: int


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of one order, sorted by context and then by last symbol."""

    contexts: Integers  # all but the last symbol, as a position in the order below
    suffixes: Integers  # all but the first symbol, likewise
    symbols: Integers
    counts: Integers
    masses: Floats  # the counts, weighted


def count_ngrams(stream: Stream, order: int) -> Iterator[Counts]:
    """Yield the counts of each order from 1 up. No n-gram crosses a boundary."""
    every = np.arange(stream.size, dtype=np.int32)
    nothing = np.zeros_like(every)
    yield Counts(
        contexts=nothing,
        suffixes=nothing,
        symbols=every,
        counts=np.bincount(stream.symbols[1:], minlength=stream.size),
        masses=np.bincount(stream.symbols[1:], stream.weights[1:], stream.size).astype(np.float64),
    )
    # For each position, the n-gram of the current order that ends there.
    ending = stream.symbols.astype(np.int32)
    positions = np.arange(1, len(ending), dtype=np.int32)
    for _ in range(1, order):
        yield _extend(stream, ending, positions)
        positions = positions[stream.symbols[positions] != stream.boundary] + 1


def _extend(stream: Stream, ending: Integers, positions: Integers) -> Counts:
    """Count the next order's n-grams that end at `positions`, and note them in `ending`."""
    keys = ending[positions - 1].astype(np.int64) * stream.size + stream.symbols[positions]
    by_key = keys.argsort()
    keys, positions = keys[by_key], positions[by_key]
    del by_key
    is_first = np.ones(len(keys), dtype=np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    firsts = np.flatnonzero(is_first)
    contexts = (keys[firsts] // stream.size).astype(np.int32)
    del keys
    examples = positions[firsts]
    suffixes = ending[examples]
    ngrams = np.cumsum(is_first, dtype=np.int32) - 1
    ending[positions] = ngrams
    return Counts(
        contexts=contexts,
        suffixes=suffixes,
        symbols=stream.symbols[examples],
        counts=np.diff(firsts, append=len(positions)).astype(np.int32),
        masses=np.bincount(ngrams, stream.weights[positions]).astype(np.float32),
    )
