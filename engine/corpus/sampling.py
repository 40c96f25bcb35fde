"""Choose lines by chance. The choice depends on the seed and the text, not on how it was saved."""

import zlib
from dataclasses import dataclass
from itertools import compress
from typing import Literal, Self

import numpy as np

from wordpilot.engine.corpus.sources import Source
from wordpilot.engine.errors import CorpusError
from wordpilot.engine.ngram.table import Floats

HELD_OUT_SHARE = 0.1
Part = Literal["all", "training", "held-out"]


@dataclass(frozen=True)
class Sample:
    """How much of a source to take: a share of its lines, or a number of them."""

    share: float = 1.0
    lines: int | None = None

    def __post_init__(self) -> None:
        if not 0 < self.share <= 1 or (self.lines is not None and self.lines < 1):
            raise CorpusError("A sample is above 0% and at most 100%, or one line or more.")

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls(share=float(text[:-1]) / 100) if text.endswith("%") else cls(lines=int(text))
        except ValueError:
            raise CorpusError(f"A sample is like 10%, or like 5000 lines; not {text!r}.") from None


class Sampler:
    """Is shown each block of one source in turn."""

    def __init__(self, source: Source, sample: Sample, seed: int, part: Part = "all") -> None:
        self._seed, self._part, self._share = seed, part, sample.share
        self._chance: np.random.Generator | None = None
        if sample.lines:
            source.check_rereadable()
            # The lines with the lowest lots are taken, so a first reading finds the cut-off.
            lowest: Floats = np.zeros(0)
            for block, _ in source.blocks():
                lowest = np.append(lowest, self._lots(lines_of(block))[0])
                if len(lowest) > sample.lines:
                    lowest.partition(sample.lines)
                    lowest = lowest[: sample.lines + 1]
            self._share = lowest.max() if len(lowest) > sample.lines else 1.0
            self._chance = None

    def take(self, block: str) -> str:
        if self._share == 1 and self._part == "all":
            return block
        lines = lines_of(block)
        for_sample, for_split = self._lots(lines)
        taken = for_sample < self._share
        if self._part != "all":
            taken &= (for_split < HELD_OUT_SHARE) == (self._part == "held-out")
        return "".join(f"{line}\n" for line in compress(lines, taken.tolist()))

    def _lots(self, lines: list[str]) -> Floats:
        if not lines:
            return np.zeros((2, 0))
        if self._chance is None:
            # With one seed for all, a folder of short files would be taken whole or not at all.
            self._chance = np.random.default_rng([self._seed, zlib.crc32(lines[0].encode())])
        return self._chance.random((len(lines), 2)).T


def lines_of(block: str) -> list[str]:
    """Give the lines that are not blank, without the white space at their ends."""
    return list(filter(None, map(str.strip, block.split("\n"))))
