"""Cut text at spaces, and tokenize each distinct chunk once: a corpus repeats nearly all."""

from collections.abc import Callable
from string import punctuation
from threading import Lock

import numpy as np
import polars as pl

from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.text.words import UNKNOWN, count_words, tokenize, tokenize_chunk

LINE_BREAK = 0  # its number as a chunk

_MARKS = punctuation + "“”‘’…—–"
# Most chunks are a word among marks. The tokenizer treats all words alike there, unless the marks
# may make a smiley of it, or an address, or an initial.
_WORD_AMONG_MARKS = (
    r"""^[!-.<-@\[\]^_`{-~“”‘’…—–]*[A-Za-z]+(?:['’-][A-Za-z]+)*[!-.:-@\[\]^_`{-~“”‘’…—–]*$"""
)
_INITIAL_OR_ADDRESS = r"(?:^|[^A-Za-z])(?:[A-Za-z]\.$|(?i:www\.|https?:|mailto:))"
_STAND_IN = "anyotherword"
_FIRST_SLOTS = 1 << 16
_NO_NUMBER = 2**32 - 1
# Two threads in the tokenizer pass the interpreter's lock back and forth at every match.
_IN_TURN = Lock()


class Numbering:
    """Numbers distinct strings from 0 up, in no fixed order. Threads may share it.

    A string is known by 63 bits of its hash: polars' own categories take several times as long.
    """

    def __init__(self, first: str) -> None:
        self._hashes = np.zeros(_FIRST_SLOTS, np.uint64)  # 0 in a free slot
        self._numbers = np.full(_FIRST_SLOTS, _NO_NUMBER, np.uint32)
        self._texts = pl.Series(dtype=pl.String)
        self._lock = Lock()
        self.number(pl.Series([first]))

    @property
    def count(self) -> int:
        return len(self._texts)

    def texts(self, start: int = 0) -> pl.Series:
        """Give the strings so far, by number."""
        return self._texts[start:].rechunk()

    def number(self, texts: pl.Series) -> Integers:
        hashes = texts.hash().to_numpy() | np.uint64(1 << 63)
        with self._lock:
            while 4 * (self.count + len(texts)) > 3 * len(self._hashes):
                self._grow()
            slots = self._slots(hashes)
            numbers = self._numbers.take(slots)
            new = np.flatnonzero(numbers == _NO_NUMBER)
            # Of a new string's places, one stays written.
            self._numbers[slots := slots[new]] = new
            is_first = self._numbers[slots] == new
            self._numbers[slots[is_first]] = self.count + np.arange(is_first.sum())
            numbers[new] = self._numbers[slots]
            # A copy, as a part of a series keeps all of its text in memory.
            self._texts = pl.concat([self._texts, texts.gather(new[is_first]) + ""])
        return numbers

    def _slots(self, hashes: Integers) -> Integers:
        """Give each hash the slot that has it, or else the next free one."""
        table, mask = self._hashes, len(self._hashes) - 1
        slots: Integers = hashes.view(np.int64) & mask
        left = np.flatnonzero(table.take(slots) != hashes)
        while len(left):
            tried, wanted = slots.take(left), hashes.take(left)
            free = np.flatnonzero(table.take(tried) == 0)
            table[tried.take(free)] = wanted.take(free)
            left = left[table.take(tried) != wanted]
            slots[left] = (slots.take(left) + 1) & mask
        return slots

    def _grow(self) -> None:
        used = np.flatnonzero(self._hashes)
        hashes, numbers = self._hashes[used], self._numbers[used]
        self._hashes = np.zeros(2 * len(self._hashes), np.uint64)
        self._numbers = np.full(len(self._hashes), _NO_NUMBER, np.uint32)
        self._numbers[self._slots(hashes)] = numbers


class Chunks(Numbering):
    def __init__(self) -> None:
        super().__init__("\n")

    def split(self, text: str) -> Integers:
        """Give the number of each chunk of the text."""
        chunks = pl.Series([text]).str.replace_all("\n", " \n ", literal=True)
        return self.number(chunks.str.split(" ").explode())


def tokenized(
    chunks: pl.Series, tokens_of: Callable[[str], list[str]]
) -> tuple[Integers, pl.Series]:
    """Give the number of tokens in each chunk, and all those tokens end to end."""
    chunk = pl.col("chunk")
    word = chunk.str.strip_chars(_MARKS)
    shape = chunk.str.replace("[A-Za-z](?:.*[A-Za-z])?", _STAND_IN)
    parts = (
        pl.LazyFrame({"chunk": chunks})
        .with_columns(is_simple=_is_simple(chunk))
        .select(
            "is_simple",
            word=word.str.replace_all("’", "'", literal=True),
            shape=pl.when("is_simple").then(shape).otherwise(chunk),
        )
        .collect()
    )
    shapes = parts["shape"].unique()
    # Tokens hold no spaces, and polars takes in strings far faster than lists.
    with _IN_TURN:
        spaced = [" ".join(tokens_of(shape)) for shape in shapes.to_list()]
    tokens = pl.col("shape").replace_strict(shapes, spaced, return_dtype=pl.String).str.split(" ")
    rows = parts.lazy().with_row_index().with_columns(token=tokens).explode("token")
    stands_in = pl.col("is_simple") & (pl.col("token") == _STAND_IN)
    found = (
        rows.filter(pl.col("token") != "")
        .select("index", token=pl.when(stands_in).then("word").otherwise("token"))
        .collect()
    )
    owners = found["index"].cast(pl.Int64).to_numpy()
    return np.bincount(owners, minlength=len(chunks)), found["token"]


def word_counts(chunks: pl.Series) -> Integers:
    """Count the words of each chunk as the editor's counter does."""
    counts = np.ones(len(chunks), np.int32)
    others = pl.select(~_is_simple(pl.lit(chunks))).to_series()
    counts[others.to_numpy()] = [count_words(chunk) for chunk in chunks.filter(others)]
    return counts


def repaired_tokens(chunk: str) -> list[str]:
    """Mend text that was once decoded wrongly ("donâ€™t"), and drop what is past mending."""
    if chunk.isascii() and chunk.isprintable():
        return tokenize_chunk(chunk)
    import ftfy.badness  # It is slow to load.

    if ftfy.badness.is_bad(chunk):
        chunk = ftfy.fix_encoding(chunk)
        if ftfy.badness.is_bad(chunk):
            return [UNKNOWN]
    return [UNKNOWN] if "\ufffd" in chunk else tokenize(chunk)


def _is_simple(chunk: pl.Expr) -> pl.Expr:
    return chunk.str.contains(_WORD_AMONG_MARKS) & ~chunk.str.contains(_INITIAL_OR_ADDRESS)
