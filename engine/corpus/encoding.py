"""Turn texts into token numbers, kept on disk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TypeVar

import numpy as np
import polars as pl

from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.base.sorting import begins_run
from wordpilot.engine.corpus.chunks import Chunks, Numbering, repaired_tokens, tokenized
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.options import Block, CorpusOptions
from wordpilot.engine.corpus.parallel import mapped
from wordpilot.engine.corpus.sampling import Draw
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.corpus.spill import Columns, Spill
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.packs import guess_pack
from wordpilot.engine.text.words import (
    LONGEST_WORD,
    SENTENCE_START,
    UNKNOWN,
    ends_in_abbreviation,
    lower,
)

_CHUNKS_AT_ONCE = 40_000
_SHORT_BATCH = 500_000  # characters
_CHUNKS_JUDGED = 2_000_000  # About so much of a larger text tells its language.
_MOST_FOREIGN = 0.25  # of the tokens, in a text that is meant to be English

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Corpus:
    """Batches of positions in `forms`. Each begins and ends with 0, for SENTENCE_START."""

    forms: list[str]  # the distinct tokens, in their own case
    counts: Integers  # of each form
    openings: Integers  # how often each form begins a sentence
    batch_sources: list[int]
    batch_sizes: list[int]  # without the first token, which the batch before ends with
    spill: Spill
    draws: list[Draw]  # of the sources that gave any line
    pack: LanguagePack

    def map(self, function: Callable[[Integers], _Result]) -> Iterator[_Result]:
        return mapped(function, (columns["forms"] for columns in self.spill))

    @cached_property
    def folded(self) -> list[str]:
        return lower(self.pack.case.lowered("\n".join(self.forms))).split("\n")

    @cached_property
    def has_capital(self) -> Integers:
        return np.fromiter(map(str.__ne__, self.forms, self.folded), np.bool_)

    def symbols(self, of_form: Integers) -> Integers:
        """Give the whole text, with each form's symbol in its place."""
        symbols = np.empty(1 + sum(self.batch_sizes), of_form.dtype)
        start = 0
        for batch in self.map(of_form.take):
            symbols[start : start + len(batch)] = batch
            start += len(batch) - 1
        return symbols

    def pair_counts(self, pairs_in: Callable[[Integers], Integers], keys: Integers) -> Integers:
        """Count each of the sorted `keys` among those that `pairs_in` makes of each batch."""

        def count(batch: Integers) -> tuple[Integers, Integers]:
            found = np.sort(pairs_in(batch))
            firsts = np.flatnonzero(begins_run(found))
            distinct = found.take(firsts)
            places = keys.searchsorted(distinct)
            hits = np.flatnonzero(keys.take(places, mode="clip") == distinct)
            return places.take(hits), np.diff(firsts, append=len(found)).take(hits)

        totals = np.zeros(len(keys), np.int64)
        for places, counts in self.map(count) if len(keys) else ():
            totals[places] += counts
        return totals


def encode(
    sources: Sequence[TextSource],
    options: CorpusOptions,
    progress: Progress,
    groups: Sequence[object] = (),
) -> Corpus:
    """Short sources that have equal `groups` may share a batch, which counts as the first one's."""
    chunks, numbered, batch_sources = Chunks(), Spill(), []
    draws: set[Draw] = set()
    total = 0

    def split(blocks: list[Block]) -> tuple[int, Integers]:
        draws.update(block.draw for block in blocks if block.sampled)
        texts = (options.cleaning.cleaned_sample(block.text, block.sampled) for block in blocks)
        return blocks[0].source, chunks.split("\n".join(["", *texts]))

    def new_chunks() -> Iterator[pl.Series]:
        """Read on while the chunks so far are tokenized."""
        nonlocal total
        given = 0
        batches = _batched(options.blocks(sources, progress), groups or range(len(sources)))
        for source, numbers in mapped(split, batches):
            total += len(numbers)
            batch_sources.append(source)
            numbered.append({"chunks": numbers})
            if chunks.count >= given + _CHUNKS_AT_ONCE:
                yield (new := chunks.texts(given))
                given += len(new)
        yield chunks.texts(given)

    forms, sizes, tokens = _forms(new_chunks(), options.cleaning)
    progress(1, 1, "Finding words")
    starts = (sizes.cumsum() - sizes).astype(np.int32)
    uses = np.zeros(len(sizes), np.int64)
    for columns in numbered:
        np.add.at(uses, columns["chunks"][:: 1 + total // _CHUNKS_JUDGED], 1)
    pack = guess_pack(forms, np.bincount(tokens, uses.repeat(sizes), len(forms)))
    # Only now is it known which full stops end no sentence.
    going_on = _abbreviated(chunks.texts(), pack.abbreviations)
    going_on = going_on[sizes[going_on] > 0]
    sizes[going_on] -= tokens[starts[going_on] + sizes[going_on] - 1] == 0

    def expand(columns: Columns) -> Integers:
        lengths = sizes.take(columns["chunks"])
        ends = lengths.cumsum(dtype=np.int32)
        places = np.repeat(starts.take(columns["chunks"]) - ends + lengths, lengths)
        places += np.arange(len(places), dtype=np.int32)
        batch = tokens.take(places)
        # One boundary is enough for a full stop, the line's end and any blank lines.
        return without_repeated_zeros(batch)

    counts, openings = np.zeros((2, len(forms)), np.int64)
    batch_sizes, spill = [], Spill()
    for batch in mapped(expand, numbered.drain()):
        np.add.at(counts, batch[1:], 1)
        np.add.at(openings, batch[np.flatnonzero(batch[:-1] == 0) + 1], 1)
        batch_sizes.append(len(batch) - 1)
        spill.append({"forms": batch})
    guesses = "foreign" in options.cleaning.drop and not options.cleaning.dictionaries
    if guesses and UNKNOWN in forms and counts[forms.index(UNKNOWN)] > _MOST_FOREIGN * counts.sum():
        raise CorpusError("The text is not mostly English. Foreign words need a --dictionary.")
    return Corpus(forms, counts, openings, batch_sources, batch_sizes, spill, sorted(draws), pack)


def _batched(blocks: Iterator[Block], groups: Sequence[object]) -> Iterator[list[Block]]:
    """Each batch costs a millisecond or two, however short it is."""
    for _, alike in groupby(blocks, lambda block: groups[block.source]):
        batch, size = [], 0
        for block in alike:
            batch.append(block)
            if (size := size + len(block.text)) >= _SHORT_BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch


def without_repeated_zeros(numbers: Integers) -> Integers:
    kept: Integers = numbers[np.append(True, (numbers[1:] | numbers[:-1]) != 0)]
    return kept


def _abbreviated(chunks: pl.Series, abbreviations: frozenset[str]) -> Integers:
    """Give the numbers of the chunks that end in an abbreviation."""
    endings = [f"{form}." for each in abbreviations for form in (each, each.capitalize())]
    if not endings:
        return np.zeros(0, np.intp)
    likely = np.flatnonzero(chunks.str.contains_any(endings, ascii_case_insensitive=True))
    found = (ends_in_abbreviation(chunk.strip(), abbreviations) for chunk in chunks.gather(likely))
    return likely[np.fromiter(found, np.bool_)]


def _forms(chunks: Iterator[pl.Series], cleaning: Cleaning) -> tuple[list[str], Integers, Integers]:
    """Give the forms, how many tokens each chunk has, and the forms of those end to end."""
    numbering = Numbering(SENTENCE_START)

    def tokens_of(chunk: str) -> list[str]:
        return cleaning.cleaned_chunk(chunk, repaired_tokens(chunk))

    def number(some: pl.Series) -> tuple[Integers, Integers]:
        sizes, tokens = tokenized(some, tokens_of)
        tokens = tokens.set(tokens.str.len_chars() > LONGEST_WORD, UNKNOWN)
        if cleaning.drop:
            distinct = tokens.unique()
            cleaned = pl.Series(map(cleaning.cleaned, distinct), dtype=pl.String)
            tokens = tokens.replace(distinct, cleaned)
            owners = np.repeat(np.arange(len(sizes)), sizes)[tokens.is_not_null().to_numpy()]
            sizes, tokens = np.bincount(owners, minlength=len(sizes)), tokens.drop_nulls()
        return sizes.astype(np.int32), numbering.number(tokens)

    sizes, numbers = map(np.concatenate, zip(*mapped(number, chunks), strict=True))
    # Sorted, because threads number things in no fixed order.
    forms = numbering.texts()
    order = np.append(0, 1 + forms[1:].arg_sort().cast(pl.Int64).to_numpy())
    return forms.gather(order).to_list(), sizes, order.argsort().astype(np.uint32).take(numbers)
