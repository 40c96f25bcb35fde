"""Words that are never suggested. resources/blocklist.txt explains its own notation."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from wordpilot.engine.text.words import bare, fold, unstretched

_DOUBLES = re.compile(r"^[^aeiou]*[aeiou][bdgmnptz]$")


class Blocklist:
    def __init__(self, entries: Iterable[str], *, as_written: bool = False) -> None:
        """Entries `as_written` keep their accents, and get no English endings."""
        inflections = (lambda entry: iter([entry])) if as_written else _inflections
        self._as_written = as_written
        self._words: set[str] = set()
        self._pairs: set[tuple[str, str]] = set()
        roots, harmless = [], []
        for entry in entries:
            if entry.startswith("!"):
                harmless.append(entry[1:])
            elif "*" in entry:
                roots.append(entry)
            elif "+" in entry:
                first, second = entry.split("+")
                self._pairs.update((first, form) for form in inflections(second))
            else:
                self._words.update(inflections(entry))
        self._has_root, self._is_harmless = _matcher(roots), _matcher(harmless)
        self._firsts = {first for first, _ in self._pairs}
        self._judge = lru_cache(maxsize=1 << 13)(self._blocks)

    def blocks(self, word: str, previous: str = "") -> bool:
        """Tell whether `word`, or any part of it, is offensive alone or after `previous`."""
        return self._judge(word, first if (first := fold(previous)) in self._firsts else "")

    def _blocks(self, word: str, previous: str) -> bool:
        if word.isascii() and word.isalpha():
            parts = [whole := word.lower()]
        elif self._as_written:
            parts = re.split("['-]", whole := fold(word))
        else:
            parts = [bare(part.partition("'")[0]) for part in fold(word).split("-")]
            whole = bare(word).replace("-", "")
        return (
            any(map(self._is_listed, parts))
            or not self._pairs.isdisjoint(pairwise([previous, *parts]))
            # Joining parts makes accidents ("who're", "push-it"), so only whole entries count.
            or (len(parts) > 1 and whole in self._words)
        ) and not self._is_harmless(whole)

    def _is_listed(self, word: str) -> bool:
        if word in self._words or self._has_root(word):
            return True
        return any(form in self._words or self._has_root(form) for form in unstretched(word))


def _matcher(entries: list[str]) -> Callable[[str], bool]:
    """Match entries in which * stands for any letters. One pattern for all would be far slower."""
    starts = tuple(f"{entry}$".removesuffix("*$") for entry in entries if entry[0] != "*")
    others = (f"{entry[1:]}$".removesuffix("*$") for entry in entries if entry[0] == "*")
    inside = re.compile("|".join(others) or "(?!)")
    return lambda word: f"{word}$".startswith(starts) or bool(inside.search(word))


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
