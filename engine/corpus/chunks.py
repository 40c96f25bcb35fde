"""Cut text at spaces, and tokenize each distinct chunk once: a corpus repeats nearly all."""

from collections.abc import Callable
from string import punctuation
from threading import Lock

import ftfy
import numpy as np
import polars as pl
from ftfy.badness import is_bad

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
_NUMBER_PART = np.uint64((1 << 22) - 1)
_HASH_PART = ~_NUMBER_PART
# Two threads in the tokenizer pass the interpreter's lock back and forth at every match.
_IN_TURN = Lock()


class Numbering:
    """Numbers distinct strings from 0 up, in no fixed order. Threads may share it."""

    def __init__(self, first: str) -> None:
        # polars forgets the categories once no series has them.
        self._anchor = pl.Series([first], dtype=pl.Categorical(pl.Categories.random()))
        self._lock = Lock()
        self.count = 1

    def number(self, texts: pl.Series) -> Integers:
        with self._lock:
            numbers = texts.cast(self._anchor.dtype).to_physical().to_numpy()
            self.count = max(self.count, int(numbers.max(initial=0)) + 1)
        return numbers

    def texts(self, start: int = 0) -> pl.Series:
        """Give the strings so far, by number."""
        numbers = pl.int_range(start, self.count, dtype=pl.UInt32, eager=True)
        return numbers.cat.to(self._anchor.dtype).cast(pl.String)


class Chunks(Numbering):
    def __init__(self) -> None:
        super().__init__("\n")
        # Nine chunks in ten are found here, several times as fast. An entry holds a hash's high
        # bits with the number, so that a thread never sees one without the other.
        self._recent = np.zeros(1 << 19, np.uint64)

    def split(self, text: str) -> Integers:
        """Give the number of each chunk of the text."""
        chunks = pl.Series([text]).str.replace_all("\n", " \n ", literal=True)
        chunks = chunks.str.split(" ").explode()
        hashes = chunks.hash().to_numpy()
        slots = (hashes & (len(self._recent) - 1)).view(np.int64)
        marks = hashes & _HASH_PART
        numbers: Integers = self._recent.take(slots) ^ marks
        missed = np.flatnonzero(numbers > _NUMBER_PART)
        numbers[missed] = self.number(chunks.gather(missed))
        missed = missed[numbers[missed] <= _NUMBER_PART]
        self._recent[slots[missed]] = marks[missed] | numbers[missed]
        return numbers.astype(np.uint32)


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
    if is_bad(chunk):
        chunk = ftfy.fix_encoding(chunk)
        if is_bad(chunk):
            return [UNKNOWN]
    return [UNKNOWN] if "\ufffd" in chunk else tokenize(chunk)


def _is_simple(chunk: pl.Expr) -> pl.Expr:
    return chunk.str.contains(_WORD_AMONG_MARKS) & ~chunk.str.contains(_INITIAL_OR_ADDRESS)
