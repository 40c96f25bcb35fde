"""The ARPA text format, in which KenLM, SRILM and others exchange back-off models."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
import polars as pl

from wordpilot.engine.base.arrays import Floats, Integers, Mask
from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.base.output import check_replaceable, write_output
from wordpilot.engine.corpus.chunks import Numbering
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.ngram.model import Model

SENTENCE_END = "</s>"
_DATA = "\\data\\"
_HEADING = re.compile(r"^[ \t]*\\(data\\|end\\|[1-9][0-9]?-grams:)[ \t]*$", re.MULTILINE)
_START = re.compile(r"^[ \t]*\\data\\[ \t]*$", re.MULTILINE)
_DECLARED = re.compile(r"ngram\s+([0-9]{1,2})\s*=\s*([0-9]{1,18})\b")
_NEVER = -99.0  # the format's logarithm of nothing
_ROUNDING = 1e-3  # by which a tool may write a certainty as a logarithm above 0


@dataclass(frozen=True)
class Section:
    """The n-grams of one order, as the file lists them."""

    tokens: Integers  # a row for each, of positions among the unigrams
    probabilities: Floats  # logarithms to base 10, like the next
    backoffs: Floats


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    check_replaceable(path, f"{_DATA}\nngram 1=".encode(), "an ARPA model", inputs)


def write_arpa(model: Model, path: Path) -> None:
    """Write the word table, in lower case. The format has no place for classes or capitals."""
    table, boundary = model.words, model.vocabulary.sentence_start
    # One symbol serves the tables for a sentence's start and for its end.
    ngrams = pl.Series(model.vocabulary.tokens)
    endings = ngrams.clone().scatter(boundary, SENTENCE_END)
    logs = np.log10(table.unigrams)
    end = pl.DataFrame({"log": logs[[boundary]], "ngram": [SENTENCE_END]})
    logs[boundary] = _NEVER
    sections = []
    for level in table.levels:
        if not len(level.symbols):
            break
        backoffs = np.log10(level.backoffs.numbers())
        backoffs[ngrams.str.ends_with(SENTENCE_END).to_numpy()] = 0
        sections.append([pl.DataFrame({"log": logs, "ngram": ngrams, "backoff": backoffs})])
        contexts = np.arange(len(level.sizes)).repeat(level.sizes)
        ngrams = ngrams.gather(contexts) + " " + endings.gather(level.symbols)
        logs = np.log10(level.probabilities.numbers()).clip(max=0)
    sections.append([pl.DataFrame({"log": logs, "ngram": ngrams})])
    sections[0].append(end)

    file = BytesIO()
    sizes = (f"ngram {n}={sum(map(len, parts))}\n" for n, parts in enumerate(sections, start=1))
    file.write(f"{_DATA}\n{''.join(sizes)}".encode())
    for order, parts in enumerate(sections, start=1):
        file.write(f"\n\\{order}-grams:\n".encode())
        for part in parts:
            part.write_csv(
                file, include_header=False, separator="\t", quote_style="never", float_precision=5
            )
    file.write(b"\n\\end\\\n")
    write_output(path, file.getvalue())


def read_arpa(source: TextSource) -> tuple[list[str], list[Section]]:
    """Give the file's tokens, as it spells them, and its sections."""
    heading = ""
    declared: dict[int, int] = {}
    names: list[pl.Series] = []
    unigrams: _Unigrams | None = None
    found: dict[int, list[Section]] = defaultdict(list)
    for block, _ in source.blocks():
        if not heading:
            # Whatever stands before \data\ is a comment, even if it looks like a heading.
            block = block[start.start() :] if (start := _START.search(block)) else ""
        parts = _HEADING.split(block)
        for heading, text in zip([heading, *parts[1::2]], parts[::2], strict=True):  # noqa: B020
            if heading == "data\\":
                declared |= {int(n): int(size) for n, size in _DECLARED.findall(text) if int(size)}
            elif heading.endswith(":") and text.strip():
                order = int(heading.partition("-")[0])
                words, probabilities, backoffs = _entries(text, order, source)
                if unigrams if order == 1 else not names:
                    raise malformed(source, "its 1-grams do not come first")
                if order == 1:
                    names += words
                    tokens: Integers = np.arange(len(probabilities))[:, None]
                else:
                    unigrams = unigrams or _Unigrams(names, source)
                    tokens = unigrams.places(pl.concat(words)).reshape(order, -1).T
                found[order].append(Section(tokens, probabilities, backoffs))
    if 1 not in declared:
        raise ModelError(f"{source.path} is neither a WordPilot model nor an ARPA file.")
    if heading != "end\\":
        raise malformed(source, "it is cut short")
    sections = []
    for order in range(1, max(*declared, *found, 1) + 1):
        size = sum(len(part.tokens) for part in found[order])
        if not size or size != declared.get(order):
            raise malformed(source, f"it has {size} {order}-grams, not {declared.get(order, 0)}")
        columns = zip(*(vars(part).values() for part in found.pop(order)), strict=True)
        sections.append(Section(*map(np.concatenate, columns)))
    return (unigrams or _Unigrams(names, source)).names.to_list(), sections


def malformed(source: TextSource, reason: str) -> ModelError:
    return ModelError(f"{source.path} is not a sound ARPA file: {reason}.")


def _entries(text: str, order: int, source: TextSource) -> tuple[list[pl.Series], Floats, Floats]:
    lines = pl.Series([text]).str.split("\n").explode().str.strip_chars(" \t")
    lines = lines.filter(lines != "")
    fields = lines.str.replace_all("[ \t]{2,}|\t", " ").str.split(" ")

    def check(is_sound: Mask) -> None:
        if not is_sound.all():
            raise malformed(
                source, f"{_quoted(lines[int(is_sound.argmin())])} is not a {order}-gram"
            )

    check(fields.list.len().is_between(order + 1, order + 2).to_numpy())
    first, *words, last = (fields.list.get(n, null_on_oob=True) for n in range(order + 2))
    logs, backoffs = (
        column.cast(pl.Float32, strict=False).to_numpy() for column in (first, last.fill_null("0"))
    )
    # What is no number has become NaN, which passes no comparison.
    check((logs <= _ROUNDING) & (backoffs < -_NEVER))
    return words, logs.clip(max=0), backoffs


class _Unigrams:
    """Gives tokens their places. polars' Enum would go through all of them again for each block."""

    def __init__(self, parts: list[pl.Series], source: TextSource) -> None:
        self.names = pl.concat(parts)
        if len(twice := self.names.filter(self.names.is_duplicated())):
            raise malformed(source, f"it lists {_quoted(twice[0])} twice")
        self._source = source
        self._numbering = Numbering(self.names[0])
        self._places = self._numbering.number(self.names).argsort().astype(np.int32)

    def places(self, tokens: pl.Series) -> Integers:
        numbers = self._numbering.number(tokens)
        if self._numbering.count > len(self.names):
            missing = _quoted(tokens[int((numbers >= len(self.names)).argmax())])
            raise malformed(self._source, f"{missing} is not among its 1-grams")
        return self._places.take(numbers)


def _quoted(text: str) -> str:
    return repr(text[:80])
