"""Choose lines by chance. The choice depends on the seed and the text, not on how it was saved."""

import math
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Literal, NamedTuple, Self, get_args
from unicodedata import normalize

import numpy as np

from wordpilot.engine.base.arrays import Floats, Mask
from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.corpus.sources import TextSource

HELD_OUT_SHARE = 0.1
Part = Literal["all", "training", "held-out"]
_PARTS = get_args(Part)
_LOT_STEPS = 2**53  # numpy draws multiples of its inverse
_FINGERPRINT_WORDS, _FINGERPRINT_CHARACTERS = 200, 4000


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


class Draw(NamedTuple):
    """Which lines of a text were taken. Tables keep it as a row of integers."""

    fingerprint: int
    seed: int
    cut_off: int  # the share, in steps of a lot
    part: int  # a position in _PARTS

    def takes(self, lots: Floats) -> Mask:
        for_sample, for_split = lots
        taken: Mask = for_sample < self.cut_off / _LOT_STEPS
        if (part := _PARTS[self.part % len(_PARTS)]) != "all":
            taken &= (for_split < HELD_OUT_SHARE) == (part == "held-out")
        return taken


class Sampler:
    """Is shown each block of one source in turn. It takes no line that the `earlier` draws took."""

    def __init__(
        self,
        source: TextSource,
        sample: Sample,
        seed: int,
        part: Part = "all",
        earlier: Mapping[int, Collection[Draw]] | None = None,  # by fingerprint
    ) -> None:
        self._seed, self._part, self._share = seed % 2**63, part, sample.share
        self._earlier = earlier or {}
        self._start()
        if sample.lines:
            source.check_rereadable()
            # The lines with the lowest lots are taken, so a first reading finds the cut-off.
            lowest: Floats = np.zeros(0)
            for block, _ in source.blocks():
                self._recognise(block)
                lowest = np.append(lowest, self._lots(lines_of(block))[0])
                if len(lowest) > sample.lines:
                    lowest.partition(sample.lines)
                    lowest = lowest[: sample.lines + 1]
            self._share = min(lowest.max(), 1.0) if len(lowest) > sample.lines else 1.0
            self._start()

    @property
    def draw(self) -> Draw:
        cut_off = math.ceil(self._share * _LOT_STEPS)
        return Draw(self._fingerprint, self._seed, cut_off, _PARTS.index(self._part))

    def take(self, block: str) -> str:
        self._recognise(block)
        if self._share == 1 and self._part == "all" and self._fingerprint not in self._earlier:
            return block
        lines = lines_of(block)
        taken = self.draw.takes(self._lots(lines))
        return "".join(f"{line}\n" for line in compress(lines, taken.tolist()))

    def _start(self) -> None:
        self.left_out = 0  # lines, for being in an earlier draw
        self._fingerprint = 0
        self._chances: list[np.random.Generator] = []

    def _recognise(self, block: str) -> None:
        """Go by the lengths of the first words, so that no password can be guessed from it."""
        if not self._fingerprint:
            words = normalize("NFC", block.lstrip()[:_FINGERPRINT_CHARACTERS]).split()
            lengths = " ".join(str(len(word)) for word in words[:_FINGERPRINT_WORDS])
            self._fingerprint = zlib.crc32(lengths.encode())

    def _lots(self, lines: list[str]) -> Floats:
        """Give each line's lots for the sample and for the split."""
        if not lines:
            return np.zeros((2, 0))
        earlier = list(self._earlier.get(self._fingerprint, ()))
        if not self._chances:
            # With one seed for all, a folder of short files would be taken whole or not at all.
            first_line = zlib.crc32(lines[0].encode())
            keys = [[seed, first_line] for seed in (self._seed, *(draw.seed for draw in earlier))]
            if earlier and self._part == "all":
                keys[0].append(1)  # The same seed would only draw the same lines again.
            self._chances = list(map(np.random.default_rng, keys))
        own, *theirs = (chance.random((len(lines), 2)).T for chance in self._chances)
        for draw, lots in zip(earlier, theirs, strict=True):
            own[0, draw.takes(lots)] = math.inf
        self.left_out += int(np.isinf(own[0]).sum())
        return own


def lines_of(block: str) -> list[str]:
    """Give the lines that are not blank, without the white space at their ends."""
    return list(filter(None, map(str.strip, block.split("\n"))))
