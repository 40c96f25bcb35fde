"""Count the n-grams in a stream of symbols, in parts that each fit a processor's cache.

An n-gram belongs to the part of its last symbol but one. So do the longer n-grams that end with
it, and the others that follow its context, and those are all that smoothing needs to know of.
Each part goes to disk, and only the n-grams that are common enough to matter are read back.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers, Mask
from wordpilot.engine.base.sorting import begins_run, joined, numbered, positions_in, sort_with
from wordpilot.engine.corpus.parallel import mapped, together
from wordpilot.engine.corpus.spill import Columns, Spill

_PART_SYMBOLS = 1 << 18
_BLOCK_BITS = 16
MAX_MIN_COUNT = _TALLIED = 1000  # higher counts are tallied as this
_TYPES = {
    "suffixes": np.int32,
    "oldest": np.int32,
    "counts": np.int32,
    "masses": np.float32,
    "evidence": np.int32,
    "weighted": np.float32,  # the evidence
    "surplus": np.float32,  # of masses over weighted evidence, summed over the context
}


@dataclass(frozen=True)
class Stream:
    """Sentences end to end. One boundary symbol stands before, between and after them."""

    symbols: Integers
    size: int  # symbols are below this
    boundary: int
    # How much each stretch counts, with the last position of each. The mean is best kept at 1.
    weights: tuple[Floats, Integers] | None = None


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of one order."""

    contexts: Integers  # all but the last symbol, as a position in the order below
    suffixes: Integers  # all but the first symbol, likewise
    symbols: Integers  # the last
    counts: Integers
    masses: Floats  # the counts, weighted
    evidence: Integers  # what smoothing discounts: the count, or that of distinct symbols before
    shares: Floats  # of the context's weighted evidence
    seen: Integers  # how many n-grams have each amount of evidence, those left out included


def count_ngrams(
    stream: Stream,
    order: int,
    *,
    limit: int,
    continuations: bool = False,
    min_counts: Sequence[int] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[Counts]:
    """Yield the counts of each order from 1 up. No n-gram crosses a boundary.

    The rarest are left out, until there are at most `limit` above the unigrams. So are those
    under `min_counts`, which begins with that for bigrams; its last serves for all higher orders.
    With `continuations`, the evidence below the top order is Kneser and Ney's.
    """
    orders = range(max(1, order - 1))  # from bigrams up, whose counts give the unigrams' too
    floors = [
        max(*min_counts[: n + 1], 1, 2 if n * len(stream.symbols) > limit else 1) for n in orders
    ]
    parts, once = together(partial(_Parts, stream), partial(_occurrences, stream, len(orders)))
    spill = Spill()

    count = partial(_Part, stream, floors=floors, continuations=continuations)
    unigrams = np.zeros((5, stream.size))
    seen, supported = tallies = np.zeros((2, len(orders), _TALLIED + 1), int)
    for done, part in enumerate(mapped(count, map(parts.positions, range(parts.count))), start=1):
        unigrams += part.unigrams
        tallies += [_tally(table["evidence"]) for table in part.tables], part.supported
        once -= [table["counts"].sum() for table in part.tables]
        for table in part.tables:
            spill.append(table)
        progress(done, parts.count)
    seen[:, 1] += once
    del parts, count, stream
    yield _unigrams(unigrams, continuations and order > 1)
    if order > 1:
        tables = _read_back(spill, *_raised(floors, supported, limit))
        yield from _linked(tables, seen, unigrams[-1])


def translated(symbols: Integers, table: Integers) -> Integers:
    """Give `table[symbols]`, without numpy's copy of all `symbols` at eight bytes each."""
    result = np.empty(len(symbols), table.dtype)

    def fill(start: int) -> None:
        stretch = slice(start, start + _PART_SYMBOLS)
        result[stretch] = table.take(symbols[stretch])

    list(mapped(fill, range(0, len(symbols), _PART_SYMBOLS)))
    return result


class _Parts:
    """Shares out the positions. A part is a range of symbols, so the bigrams come out sorted."""

    def __init__(self, stream: Stream) -> None:
        symbols = stream.symbols[:-1]
        wanted = 1 + len(symbols) // _PART_SYMBOLS
        uses = np.bincount(stream.symbols[::wanted], minlength=stream.size)
        # By its middle, a very common symbol gets a part to itself.
        middles = (uses.cumsum() - uses / 2) * wanted // uses.sum()
        of_symbol = np.unique(middles, return_inverse=True)[1].astype(np.uint32) << _BLOCK_BITS
        self.count = int(of_symbol[-1] >> _BLOCK_BITS) + 1
        self._starts = np.arange(0, max(1, len(symbols)), 1 << _BLOCK_BITS)
        # Each block's positions, part by part. Counted from the block's start, they take two bytes.
        self._offsets = np.empty(len(symbols), np.uint16)
        offsets = np.arange(1 << _BLOCK_BITS, dtype=np.uint32)

        def arrange(start: int) -> Integers:
            block = slice(start, start + len(offsets))
            keys = of_symbol.take(symbols[block])
            keys |= offsets[: len(keys)]
            keys.sort()
            self._offsets[block] = keys
            return start + keys.searchsorted(offsets[: self.count + 1] << _BLOCK_BITS)

        self._bounds = np.array(list(mapped(arrange, self._starts.tolist())))

    def positions(self, part: int) -> Integers:
        bounds = self._bounds[:, part : part + 2]
        positions = self._starts.repeat(bounds[:, 1] - bounds[:, 0])
        positions += np.concatenate([self._offsets[start:end] for start, end in bounds.tolist()])
        return positions


def _occurrences(stream: Stream, orders: int) -> Integers:
    """Count the places where a bigram stands, a trigram, and so on."""
    lengths = np.diff(np.flatnonzero(stream.symbols == stream.boundary))
    return np.array([np.maximum(lengths - n, 0).sum() for n in range(orders)])


class _Ngrams:
    """Groups the occurrences of n-grams. Each is named by a parent and one symbol more."""

    def __init__(
        self, stream: Stream, parents: Integers, symbols: Integers, positions: Integers
    ) -> None:
        keys, self._positions = sort_with(joined(parents, symbols, stream.size), positions)
        firsts = np.flatnonzero(begins_run(keys))
        keys = keys.take(firsts)
        self.parents: Integers = keys // stream.size
        self.symbols: Integers = keys - self.parents * stream.size
        self.counts = np.diff(firsts, append=len(positions))
        self.masses: Floats | Integers = self.counts
        if stream.weights and len(firsts):
            weights, ends = stream.weights
            by_position = weights.take(ends.searchsorted(self._positions, "right"))
            self.masses = np.add.reduceat(by_position, firsts)

    def positions(self, chosen: Mask) -> Integers:
        """Give where the chosen n-grams stand, one n-gram after another."""
        return self._positions.take(np.flatnonzero(chosen.repeat(self.counts)))


class _Part:
    """The n-grams whose last symbol but one is at `positions`. Each order adds a symbol before.

    Most n-grams are seen once. Where those are not wanted, nor is any that ends with one.
    """

    def __init__(
        self, stream: Stream, positions: Integers, floors: list[int], continuations: bool
    ) -> None:
        self.tables: list[Columns] = []
        self.supported: list[Integers] = []
        text, size = stream.symbols, stream.size
        ngrams = _Ngrams(stream, text.take(positions), text[1:].take(positions), positions)
        oldest, suffixes = ngrams.parents, ngrams.symbols
        ways = ngrams.counts, ngrams.masses, None, ngrams.masses / ngrams.counts
        self.unigrams = np.array(
            [*(np.bincount(suffixes, by, size) for by in ways), np.bincount(oldest, ways[1], size)]
        )
        self._stream = stream
        self._contexts: Integers | None = None  # of the last table's n-grams
        for n, floor in enumerate(floors):
            support = _support(ngrams.counts, ngrams.masses)
            is_live = support >= min(floor, 2)
            live = np.flatnonzero(is_live)
            table: Columns = {"suffixes": suffixes.take(live), "oldest": oldest.take(live)}
            table["evidence"] = table["counts"] = ngrams.counts.take(live)
            table["weighted"] = table["masses"] = ngrams.masses.take(live)
            table["surplus"] = np.zeros(len(live), np.float32)
            if n + 1 < len(floors):
                opens = oldest == stream.boundary
                positions = ngrams.positions(is_live & ~opens)
                parents = np.arange(len(live)).repeat(table["counts"] * ~opens.take(live))
                ngrams = _Ngrams(stream, parents, text.take(positions - (n + 1)), positions)
                oldest, suffixes = ngrams.symbols, ngrams.parents
                if continuations:
                    table |= self._continuations(table, ngrams)
            self.tables.append({name: table[name].astype(kind) for name, kind in _TYPES.items()})
            self.supported.append(_tally(support.take(live)))

    def _continuations(self, table: Columns, longer: _Ngrams) -> Columns:
        """Count each n-gram once for each distinct symbol before it."""
        oldest, stream = table["oldest"], self._stream
        evidence = weighted = np.bincount(longer.parents, None, len(oldest))
        if stream.weights:
            weighted = np.bincount(longer.parents, longer.masses / longer.counts, len(oldest))
        # Nothing comes before a sentence's start, so there the plain count stays.
        opens = oldest == stream.boundary
        evidence, weighted = evidence + opens * table["counts"], weighted + opens * table["masses"]
        contexts = oldest
        if self._contexts is not None:
            shorter = self._contexts.take(table["suffixes"])
            contexts = numbered(joined(shorter, oldest, stream.size))
        self._contexts = contexts
        surplus = np.bincount(contexts, table["masses"] - weighted).take(contexts)
        return {"evidence": evidence, "weighted": weighted, "surplus": surplus}


def _support(counts: Integers, masses: Floats | Integers) -> Integers:
    """Give the count that is held against a minimum: a heavy source's n-grams count for more."""
    if masses is counts:
        return counts
    return np.maximum(counts, masses.astype(np.float32, copy=False).astype(counts.dtype))


def _tally(counts: Integers) -> Integers:
    return np.bincount(np.minimum(counts, _TALLIED, dtype=np.intp), minlength=_TALLIED + 1)


def _unigrams(sums: Floats, continuations: bool) -> Counts:
    counts, masses = sums[:2]
    evidence, weighted = sums[2:4] if continuations else sums[:2]
    nothing = np.zeros(len(counts), np.int32)
    return Counts(
        contexts=nothing,
        suffixes=nothing,
        symbols=np.arange(len(counts), dtype=np.int32),
        counts=counts.astype(np.int64),
        masses=masses,
        evidence=evidence.astype(np.int64),
        shares=weighted / (weighted.sum() or 1),
        seen=_tally(evidence.astype(np.int64)),
    )


def _raised(floors: list[int], supported: Integers, limit: int) -> tuple[list[int], list[int]]:
    """Raise the least counts, the highest order's first; give them and how many n-grams stay."""
    at_least = supported[:, ::-1].cumsum(axis=1)[:, ::-1]
    raised = np.array(floors).clip(max=_TALLIED)
    while (sizes := at_least[range(len(raised)), raised]).sum() > limit and raised[0] < _TALLIED:
        raised[np.flatnonzero(raised == raised[0])[-1]] += 1
    return raised.tolist(), sizes.tolist()


def _read_back(spill: Spill, floors: list[int], sizes: list[int]) -> list[Columns]:
    """Join the parts of each order, without the n-grams that are under its floor."""
    orders = [{name: np.empty(size, kind) for name, kind in _TYPES.items()} for size in sizes]
    filled = [0] * len(sizes)
    places = np.zeros(0, np.int32)  # of the part's n-grams of the order below
    for number, columns in enumerate(spill.drain()):
        n = number % len(sizes)
        is_kept = _support(columns["counts"], columns["masses"]) >= floors[n]
        kept = slice(None) if is_kept.all() else np.flatnonzero(is_kept)
        for name, column in columns.items():
            values = places.take(column[kept]) if n and name == "suffixes" else column[kept]
            orders[n][name][filled[n] : filled[n] + len(values)] = values
        places = is_kept.cumsum(dtype=np.int32) + (filled[n] - 1)
        filled[n] += len(values)
    return orders


def _linked(orders: list[Columns], seen: Integers, context_masses: Floats) -> Iterator[Counts]:
    """Find each n-gram's context: it is the suffix's context, with the oldest symbol before it."""
    size = len(context_masses)
    lower: Counts | None = None
    for n, (columns, tally) in enumerate(zip(orders, seen, strict=True)):
        oldest, suffixes = columns.pop("oldest"), columns["suffixes"]
        if lower is None:
            contexts, symbols = oldest, suffixes
            keys = joined(oldest, suffixes, size)
        else:
            shorter = lower.contexts.take(suffixes)
            wanted = joined(oldest, shorter, size) if n == 1 else joined(shorter, oldest, size)
            contexts, symbols = positions_in(keys, wanted), lower.symbols.take(suffixes)
            keys, context_masses = joined(suffixes, oldest, size), lower.masses
        # A context's evidence is its own count, less what its n-grams have above their evidence.
        totals, shares = context_masses.take(contexts), columns.pop("weighted")
        totals -= columns.pop("surplus")
        shares /= np.maximum(totals, shares, out=totals)
        lower = Counts(contexts=contexts, symbols=symbols, shares=shares, seen=tally, **columns)
        yield lower
