"""Work out the geometry of the reports' charts. The templates draw them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

_TICKS = 5
_BINS = 40
_WIDE_SPREAD = 12  # values that differ so many times over get a logarithmic axis
# In pixels: the smallest plot, and the room that a point's label takes.
_PLOT = np.array([230, 260])
_LABEL = 19


@dataclass(frozen=True)
class Axis:
    start: float
    end: float
    is_log: bool = False

    @classmethod
    def up_to(cls, end: float, is_log: bool = False) -> Self:
        """For counts."""
        return cls(1, max(end, 10), is_log) if is_log else cls(0, end or 1)

    @classmethod
    def round(cls, values: Iterable[float]) -> Self:
        """Take in the values, from one round number to another."""
        low, high = min(values := list(values)), max(values)
        step = _round_step((high - low or 1) / (_TICKS - 1))
        first = math.floor(low / step)
        return cls(first * step, max(math.ceil(high / step), first + 1) * step)

    @classmethod
    def of_sizes(cls, sizes: Sequence[float]) -> Self:
        if max(sizes) < _WIDE_SPREAD * min(sizes):
            return cls.round([0, *sizes])
        low, high = math.floor(math.log10(min(sizes))), math.ceil(math.log10(max(sizes)))
        return cls(10**low, 10**high, is_log=True)

    def place(self, value: float) -> float:
        """Give how far along the axis the value lies, in per cent."""
        scale = math.log if self.is_log else float
        start = scale(self.start)
        return round(100 * (scale(value) - start) / (scale(self.end) - start), 2)

    @property
    def ticks(self) -> list[float]:
        if self.is_log:
            return [self.start * 10**n for n in range(len(str(int(self.end / self.start))))]
        step = _round_step((self.end - self.start) / _TICKS)
        step = max(step, 1) if isinstance(self.end, int) else step
        first, last = math.ceil(self.start / step - 1e-9), math.floor(self.end / step + 1e-9)
        return [n * step for n in range(first, last + 1)]


@dataclass(frozen=True)
class Bins:
    """Ranges of line length. A last one, past the axis, takes the few very long lines."""

    width: int
    count: int

    @classmethod
    def covering(cls, lines_by_length: Mapping[int, int]) -> "Bins":
        lengths, lines = list(lines_by_length), list(lines_by_length.values())
        usual = int(np.quantile(lengths, 0.99, weights=lines, method="inverted_cdf")) + 1
        width = int(_round_step(max(1, usual / _BINS)))
        return cls(width, math.ceil(usual / width))

    def fill(self, lines_by_length: Mapping[int, int]) -> list[int]:
        bins = [0] * (self.count + 1)
        for length, lines in lines_by_length.items():
            bins[min(length // self.width, self.count)] += lines
        return bins


def label_offsets(points: Sequence[tuple[float, float]]) -> list[tuple[int, int]]:
    """For points in per cent, give how many pixels off each one's label covers nothing else."""
    places = np.array(points) * _PLOT / 100
    rings, turns = np.divmod(np.arange(12 * (len(points) + 1)), 12)
    angles = (turns - 1) * np.pi / 6
    offsets = (_LABEL * (1 + rings) * np.array([np.cos(angles), np.sin(angles)])).T.round()
    taken, chosen = list(places), []
    for place in places:
        spots = place + offsets
        is_free = np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1) > _LABEL - 1
        is_inside = ((spots > _LABEL / 2) & (spots < _PLOT)).all(axis=1)
        best = int((2 * is_free + is_inside).argmax())
        taken.append(spots[best])
        chosen.append((int(offsets[best, 0]), int(offsets[best, 1])))
    return chosen


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least * (1 - 1e-9))
