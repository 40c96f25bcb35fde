"""How long the lines of each source are, before any cleaning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np

from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.corpus.chunks import LINE_BREAK, Chunks, word_counts
from wordpilot.engine.corpus.options import Block, CorpusOptions
from wordpilot.engine.corpus.parallel import mapped
from wordpilot.engine.corpus.sampling import lines_of
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.corpus.spill import Spill
from wordpilot.engine.reporting.sizes import compressed_bytes, compression

_ALL = "All"


@dataclass(frozen=True)
class Lengths:
    """Of lines, in characters or in words."""

    minimum: int
    mean: float
    median: float
    maximum: int
    lines_by_length: dict[int, int]


@dataclass(frozen=True)
class TextFigures:
    """Blank lines do not count, and nor does the white space at a line's ends."""

    lines: int
    words: int
    characters: int
    characters_a_line: Lengths
    words_a_line: Lengths


@dataclass(frozen=True)
class SourceFigures:
    name: str
    file_bytes: int
    compression: str  # of that size: uncompressed, compressed, or partly compressed
    whole: TextFigures
    sample: TextFigures | None


@dataclass
class _Tally:
    characters: Counter[int] = field(default_factory=Counter)  # lines, by length
    words: Counter[int] = field(default_factory=Counter)

    def figures(self) -> TextFigures:
        return TextFigures(
            lines=self.words.total(),
            words=_sum(self.words),
            characters=_sum(self.characters),
            characters_a_line=_lengths(self.characters),
            words_a_line=_lengths(self.words),
        )


def measure_lines(
    sources: Sequence[TextSource], options: CorpusOptions, progress: Progress
) -> list[SourceFigures]:
    """Give the figures of each source, and last those of all together."""
    chunks, spill = Chunks(), Spill()
    # For each source and for all: the whole's tally, and the sample's.
    tallies = [(_Tally(), _Tally()) for _ in range(len(sources) + 1)]
    owners: list[list[_Tally]] = []

    def number(block: Block) -> list[tuple[list[_Tally], list[str], Integers]]:
        texts = [block.text, block.sampled] if options.samples else [block.text]
        return [
            ([tallies[block.source][n], tallies[-1][n]], lines, chunks.split("\n".join(lines)))
            for n, lines in enumerate(map(lines_of, texts))
            if lines
        ]

    for parts in mapped(number, options.blocks(sources, progress)):
        for owner, lines, numbers in parts:
            owners.append(owner)
            spill.append({"chunks": numbers})
            lengths = Counter(len(normalize("NFC", line)) for line in lines)
            for tally in owner:
                tally.characters.update(lengths)
    words = word_counts(chunks.texts())
    for owner, columns in zip(owners, spill.drain(), strict=True):
        starts = np.append(0, np.flatnonzero(columns["chunks"] == LINE_BREAK))
        lengths = Counter(np.add.reduceat(words.take(columns["chunks"]), starts).tolist())
        for tally in owner:
            tally.words.update(lengths)
    sizes = [(source.size, compressed_bytes(source)) for source in sources]
    sizes.append((sum(size for size, _ in sizes), sum(packed for _, packed in sizes)))
    names = [*(source.name for source in sources), _ALL]
    return [
        SourceFigures(
            name,
            size[0],
            compression(*size),
            whole.figures(),
            sample.figures() if options.samples else None,
        )
        for name, size, (whole, sample) in zip(names, sizes, tallies, strict=True)
    ]


def _sum(lines: Counter[int]) -> int:
    return sum(length * count for length, count in lines.items())


def _lengths(lines: Counter[int]) -> Lengths:
    if not (total := lines.total()):
        return Lengths(0, 0, 0, 0, {})
    ordered = dict(sorted(lines.items()))
    middle = np.cumsum(list(ordered.values())).searchsorted([(total + 1) // 2, total // 2 + 1])
    median = float(np.array(list(ordered))[middle].mean())
    return Lengths(min(lines), _sum(lines) / total, median, max(lines), ordered)
