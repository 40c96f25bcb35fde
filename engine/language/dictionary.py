"""A language's dictionary, which knows many words that its tables lack."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.text.words import fold, is_word


@dataclass(frozen=True)
class Dictionary:
    path: Path  # a line for each band
    frequencies: tuple[float, ...]  # by band, of a word that the tables lack

    def bands(self) -> Iterator[list[str]]:
        """Yield the words, in their usual case, in bands from the commonest to the rarest."""
        return map(str.split, self.path.read_text(encoding="utf-8").splitlines())

    def words(self) -> set[str]:
        """Give them all in lower case. They may take 15 MB, so no copy is kept here."""
        return {word.lower() for band in self.bands() for word in band}

    def count_known(self, words: Iterable[str]) -> int:
        """Count those of some words, in lower case, that it has. This keeps little in memory."""
        asked = np.fromiter(map(hash, words), np.int64)
        nearest = self._hashes.take(self._hashes.searchsorted(asked), mode="clip")
        return int(np.count_nonzero(nearest == asked))

    @cached_property
    def _hashes(self) -> Integers:
        words = (word.lower() for band in self.bands() for word in band)
        return np.sort(np.fromiter(map(hash, words), np.int64))

    def covers(
        self, uses: Iterable[tuple[str, float]], share: float, known: Container[str] | None = None
    ) -> bool:
        """Tell whether it has that share of a text's words. For many texts, pass `words()`."""
        words = [(fold(token).removesuffix("'s"), use) for token, use in uses if is_word(token)]
        if known is None:
            asked = {word for word, _ in words}
            known = set().union(*(asked.intersection(map(str.lower, b)) for b in self.bands()))
        return sum(use for word, use in words if word in known) >= share * sum(u for _, u in words)
