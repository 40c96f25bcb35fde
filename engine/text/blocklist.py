"""Words that are never suggested. resources/blocklist.txt explains its own notation."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Self

from wordpilot.engine.text.lists import bundled_list
from wordpilot.engine.text.words import bare, fold, unstretched

_DOUBLES = re.compile(r"^[^aeiou]*[aeiou][bdgmnptz]$")


class Blocklist:
    def __init__(self, entries: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._pairs: set[tuple[str, str]] = set()
        roots, harmless = [], []
        for entry in entries:
            if entry.startswith("!"):
                harmless.append(_pattern(entry[1:]))
            elif "*" in entry:
                roots.append(_pattern(entry))
            elif "+" in entry:
                first, second = entry.split("+")
                self._pairs.update((first, form) for form in _inflections(second))
            else:
                self._words.update(_inflections(entry))
        self._roots = re.compile("|".join(roots) or "(?!)")
        self._harmless = re.compile("|".join(harmless) or "(?!)")
        self._firsts = {first for first, _ in self._pairs}
        self._judge = lru_cache(maxsize=1 << 13)(self._blocks)

    @classmethod
    def bundled(cls) -> Self:
        return cls(bundled_list("wordpilot.resources", "blocklist.txt"))

    def blocks(self, word: str, previous: str = "") -> bool:
        """Tell whether `word`, or any part of it, is offensive alone or after `previous`."""
        return self._judge(word, first if (first := fold(previous)) in self._firsts else "")

    def _blocks(self, word: str, previous: str) -> bool:
        parts = [bare(part.partition("'")[0]) for part in fold(word).split("-")]
        whole = bare(word).replace("-", "")
        if self._harmless.search(whole):
            return False
        return (
            any(pair in self._pairs for pair in zip([previous, *parts], parts, strict=False))
            or any(map(self._is_listed, parts))
            # Joining parts makes accidents ("who're", "push-it"), so only whole entries count.
            or (len(parts) > 1 and whole in self._words)
        )

    def _is_listed(self, word: str) -> bool:
        return any(
            form in self._words or self._roots.search(form) for form in {word, *unstretched(word)}
        )


def _pattern(entry: str) -> str:
    return f"^{entry}$".replace("^*", "").replace("*$", "")


def verb_forms(word: str) -> tuple[str, ...]:
    return word, _plural(word), _stem(word) + "ed", _stem(word) + "ing"


def _plural(word: str) -> str:
    return word + "es" if word.endswith(("s", "x", "z", "ch", "sh")) else word + "s"


def _stem(word: str) -> str:
    return word + word[-1] if _DOUBLES.search(word) else word.removesuffix("e")


def _inflections(entry: str) -> Iterator[str]:
    word = entry.removesuffix("~")
    yield from (word, word + "z", _plural(word))
    if word.endswith("o"):
        yield word + "es"
    if word.endswith("y"):
        yield word[:-1] + "ies"
    if entry.endswith("~"):
        stem = _stem(word)
        for ending in ("ed", "er", "ers", "ing", "ings", "in", "y", "ier", "iest", "ish"):
            yield stem + ending
