"""Lay out a cloud of words."""

import unicodedata
from dataclasses import dataclass

import numpy as np

CLOUD_WIDTH, CLOUD_HEIGHT = 900, 380
_FONT_SIZES = 14, 66
# A monospaced font's letters are this wide, so words can be placed without the font at hand.
_LETTER_WIDTH = 0.61
_LINE_HEIGHT = 1.05
_GAP = 7


@dataclass(frozen=True)
class CloudWord:
    text: str
    count: int
    size: float
    x: float  # of its middle, like y
    y: float
    width: float


def lay_out_cloud(words: list[tuple[str, int]]) -> list[CloudWord]:
    """Put each word at the first free place on a spiral. One that finds none is left out."""
    turns = np.arange(6000) * 0.17
    reach = np.sqrt(turns / turns[-1]) * 0.62
    xs = CLOUD_WIDTH * (0.5 + reach * np.cos(turns))
    ys = CLOUD_HEIGHT * (0.5 + reach * np.sin(turns))
    placed: list[CloudWord] = []
    for text, uses in words:
        weight = (uses - words[-1][1]) / ((words[0][1] - words[-1][1]) or 1)
        size = float(np.interp(weight**0.7, (0, 1), _FONT_SIZES))
        width = size * _LETTER_WIDTH * sum(map(_columns, text))
        is_free = (abs(2 * xs - CLOUD_WIDTH) + width < CLOUD_WIDTH) & (
            abs(2 * ys - CLOUD_HEIGHT) + size * _LINE_HEIGHT < CLOUD_HEIGHT
        )
        for other in placed:
            is_free &= (2 * abs(xs - other.x) > width + other.width + 2 * _GAP) | (
                2 * abs(ys - other.y) > (size + other.size) * _LINE_HEIGHT
            )
        if is_free.any():
            place = is_free.argmax()
            figures = (round(float(each), 1) for each in (size, xs[place], ys[place], width))
            placed.append(CloudWord(text, uses, *figures))
    return placed


def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) == "W" else 1
