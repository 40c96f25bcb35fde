"""Which words are sensitive anywhere, and which would do harm after certain others.

resources/harm.txt explains the notation of its rules.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from wordpilot.engine.language.blocklist import Blocklist, verb_forms

# No cue reaches further back than so many tokens.
REACH = 16
_LONGEST_GAP = 4

ANY = "*"  # in a set of words: all but the commonest wait for their first letters

_Step = tuple[frozenset[str], bool]  # some words, and whether it is a gap; no words are any


class Harm:
    def __init__(self, sensitive: Iterable[str] = (), rules: str = "") -> None:
        self.is_sensitive = lru_cache(maxsize=1 << 13)(Blocklist(sensitive).blocks)
        self._sets: dict[str, frozenset[str]] = {}
        self._rules: list[tuple[list[_Step], frozenset[str]]] = []  # a cue's last step comes first
        self._ending_in = cache(self._rules_ending_in)
        for line in re.sub(r"\n +", " ", re.sub("#.*", "", rules)).split("\n"):
            if " = " in line:
                name, _, *entries = line.split()
                self._sets[name] = self._words(entries)
            elif line:
                cue, words = (side.split() for side in line.split(" > "))
                self._rules.append(([*map(self._step, reversed(cue))], self._words(words)))
        self._ends = frozenset().union(*(step for cue, _ in self._rules for step, _ in cue))

    def after(self, tokens: Sequence[str]) -> set[str]:
        """Give the words that would do harm after these folded tokens."""
        harmful: set[str] = set()
        present = set(tokens)
        for cue, words in self._ending_in(tokens[-1] if tokens[-1] in self._ends else ""):
            if not present.isdisjoint(cue[-1][0]) and _fits(cue, tokens[::-1]):
                harmful |= words
        return harmful

    def _rules_ending_in(self, token: str) -> list[tuple[list[_Step], frozenset[str]]]:
        return [(cue, words) for cue, words in self._rules if _may_end_in(cue, token)]

    def _step(self, text: str) -> _Step:
        entries = text.removeprefix("...")
        return self._words(entries.split("|") if entries else []), entries != text

    def _words(self, entries: list[str]) -> frozenset[str]:
        words: set[str] = set()
        for entry in entries:
            if entry.startswith("@"):
                words |= self._sets[entry]
            else:
                words.update(verb_forms(entry[:-1]) if entry.endswith("~") else (entry,))
        return frozenset(words)


def _may_end_in(cue: Sequence[_Step], token: str) -> bool:
    (words, is_gap), *earlier = cue
    return not words or token in words or (is_gap and _may_end_in(earlier, token))


def _fits(cue: Sequence[_Step], tokens: Sequence[str], gap: int = 0) -> bool:
    """Match backwards. `gap` is how many tokens the first step has taken already."""
    if not cue:
        return True
    words, is_gap = cue[0]
    takes = bool(tokens) and (not words or tokens[0] in words)
    if not is_gap:
        return takes and _fits(cue[1:], tokens[1:])
    return _fits(cue[1:], tokens) or (
        takes and gap < _LONGEST_GAP and _fits(cue, tokens[1:], gap + 1)
    )
