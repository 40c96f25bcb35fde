"""How much some letters look like a word, by the runs of letters in the words that are known."""

import math

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers

_ORDER = 3
_BITS = 5  # enough for a to z. The space that ends a word is 0.
_PRIOR = 20


def count_runs(words: list[str]) -> Integers:
    return np.bincount(_runs(words), minlength=2 ** (_BITS * _ORDER))


class Shapes:
    def __init__(self, counts: Floats) -> None:
        levels = [counts.reshape((2**_BITS,) * _ORDER)]
        while levels[0].ndim > 1:
            levels.insert(0, levels[0].sum(axis=0))
        self._chances = np.full(1, 2**-_BITS, np.float32)
        for level in levels:
            totals = level.sum(axis=-1, keepdims=True)
            self._chances = (level + _PRIOR * self._chances) / (totals + _PRIOR)

    def surprise(self, word: str) -> float:
        """Give the cost of spelling out the word, in nats."""
        return -math.fsum(np.log(self._chances.take(_runs([word]))))


def _runs(words: list[str]) -> Integers:
    """Number each letter, and each word's end, together with the letters before it."""
    gap = " " * (_ORDER - 1)
    text = f"{gap}{gap.join(words)} ".encode("ascii", "replace")
    codes = np.frombuffer(text, np.uint8).astype(np.int32) % 2**_BITS
    runs = np.zeros(len(codes) - _ORDER + 1, np.int32)
    for offset in range(_ORDER):
        runs = runs << _BITS | codes[offset : offset + len(runs)]
    # Two spaces running are only the gap between words.
    in_words: Integers = runs[runs % 2 ** (2 * _BITS) > 0]
    return in_words
