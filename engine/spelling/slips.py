"""What it costs, in nats, to have typed some letters while meaning a word."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Protocol

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordpilot.engine.base.arrays import Floats, Integers

START, END = "^", "$"
WINDOW = 3  # the most letters on each side of one slip
STEPS_PER_NAT = 8

_PLAIN_SLIP = 6.0
_IMPOSSIBLE = 255
_ALPHABET = START + END + ascii_lowercase
_BASE = len(_ALPHABET) + 2  # 0 is no letter, and the last is any other character
_CODES = bytes([0, *(_ALPHABET.find(chr(byte)) + 1 or _BASE - 1 for byte in range(1, 256))])


class Slips(Protocol):
    def costs(self, typed: str, words: Sequence[str]) -> tuple[Floats, Floats]:
        """Give the costs of `typed` as the whole of each word, and as its beginning."""


class PlainSlips:
    """For any language: each swapped, missing, extra or wrong letter costs the same."""

    def costs(self, typed: str, words: Sequence[str]) -> tuple[Floats, Floats]:
        ends = (None, len(typed) - 1, len(typed), len(typed) + 1)
        parts = [word[:end] for end in ends for word in words]
        slips = process.cdist([typed], parts, scorer=OSA.distance).reshape(len(ends), -1)
        # With every letter wrong, as in another script, any short word would do.
        costs = np.where(slips < max(len(typed), 2), _PLAIN_SLIP * slips, _IMPOSSIBLE)
        return costs[0], costs.min(axis=0)


class FittedSlips:
    """Costs fitted to real misspellings, by which "f" for "ph" is cheap and "x" for "m" is dear.

    Edit-distance libraries cannot weigh pieces of several letters, so the alignment is done here.
    """

    def __init__(self, table: str) -> None:
        fields = table.split()
        meant, typed = ([*fields[side::3], *_ALPHABET] for side in (0, 1))
        self._meant_pieces, columns = _number(meant)
        self._typed_pieces, rows = _number(typed)
        self._costs = np.full((rows.max() + 1, columns.max() + 1), _IMPOSSIBLE, np.uint8)
        self._costs[rows, columns] = [*map(int, fields[2::3]), *[0] * len(_ALPHABET)]

    def costs(self, typed: str, words: Sequence[str]) -> tuple[Floats, Floats]:
        lengths = [len(word) + 2 for word in words]
        meant = self._meant_pieces.take(_keys(words, max(lengths)))
        rows = self._typed_pieces.take(_keys([typed], len(typed) + 2)[:, :, 0].T)
        # By typed letter, size of typed piece, size of meant piece, meant letter, and word.
        steps = self._costs[rows].take(meant, axis=2)
        # best[i, j] is the cheapest way to type i letters for j of a word, past a margin.
        best = np.full((len(rows) + WINDOW, max(lengths) + WINDOW, len(words)), 9999, np.int16)
        best[WINDOW - 1, WINDOW - 1] = 0
        down, across, _ = best.strides
        earlier = np.ndarray(
            steps.shape, best.dtype, best, 0, (down, down, across, *best.strides[1:])
        )
        for row in range(len(rows)):
            (earlier[row] + steps[row]).min(axis=(0, 1), out=best[row + WINDOW, WINDOW:])
        whole = best[-1, np.array(lengths) + (WINDOW - 1), np.arange(len(words))]
        return whole / STEPS_PER_NAT, best[-2].min(axis=0) / STEPS_PER_NAT


def _number(pieces: list[str]) -> tuple[Integers, Integers]:
    """Give a number for each key, and those of the `pieces`. 0 stands for all that no rule has."""
    text = "".join([piece.rjust(WINDOW, "\0") for piece in pieces])
    keys = _codes(text).reshape(-1, WINDOW) @ _BASE ** np.arange(WINDOW)[::-1]
    used, numbers = np.unique(keys, return_inverse=True)
    by_key = np.zeros(_BASE**WINDOW, np.intp)
    by_key[used] = np.arange(1, len(used) + 1)
    return by_key, numbers + 1


def _keys(words: Sequence[str], width: int) -> Integers:
    """Give the pieces that end at each letter: by size (largest first), letter, word."""
    text = "".join([f"{START}{word}{END}".ljust(width) for word in words])
    letters = _codes(text).reshape(-1, width).T
    keys = np.zeros((WINDOW, *letters.shape), np.intp)
    keys[-1] = letters
    for size in range(2, WINDOW + 1):
        keys[-size, 1:] = keys[1 - size, :-1] * _BASE + letters[1:]
    return keys


def _codes(text: str) -> Integers:
    return np.frombuffer(text.encode("ascii", "replace").translate(_CODES), np.uint8)
