"""Which words are sensitive anywhere, and which would do harm after certain others.

resources/harm.txt explains the notation of its rules.
"""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Self

from wordpilot.engine.text.blocklist import Blocklist, verb_forms
from wordpilot.engine.text.lists import bundled_list

# No cue reaches further back than so many tokens.
REACH = 16
_LONGEST_GAP = 4

_Cue = Sequence[frozenset[str] | None]  # the last step comes first; None is a gap


class Harm:
    def __init__(self, sensitive: Iterable[str] = (), rules: str = "") -> None:
        self.is_sensitive = Blocklist(sensitive).blocks
        self._sets: dict[str, frozenset[str]] = {}
        self._rules: list[tuple[frozenset[str], _Cue, frozenset[str]]] = []
        for line in re.sub(r"\n +", " ", re.sub("#.*", "", rules)).split("\n"):
            if " = " in line:
                name, _, *entries = line.split()
                self._sets[name] = self._words(entries)
            elif line:
                cue, words = (side.split() for side in line.split(" > "))
                steps = [None if step == "..." else self._words(step.split("|")) for step in cue]
                self._rules.append((steps[-1] or frozenset(), steps[-2::-1], self._words(words)))

    @classmethod
    def english(cls) -> Self:
        rules = files("wordpilot.resources").joinpath("harm.txt").read_text(encoding="utf-8")
        return cls(bundled_list("wordpilot.resources", "sensitive.txt"), rules)

    def after(self, tokens: Sequence[str]) -> list[frozenset[str]]:
        """Give the sets of words that would do harm after these folded tokens."""
        last, earlier = tokens[-1], tokens[-2::-1]
        return [words for end, cue, words in self._rules if last in end and _fits(cue, earlier)]

    def _words(self, entries: list[str]) -> frozenset[str]:
        words: set[str] = set()
        for entry in entries:
            if entry.startswith("@"):
                words |= self._sets[entry]
            else:
                words.update(verb_forms(entry[:-1]) if entry.endswith("~") else (entry,))
        return frozenset(words)


def _fits(cue: _Cue, tokens: Sequence[str]) -> bool:
    if not cue:
        return True
    if cue[0] is None:
        return any(_fits(cue[1:], tokens[gap:]) for gap in range(_LONGEST_GAP + 1))
    return bool(tokens) and tokens[0] in cue[0] and _fits(cue[1:], tokens[1:])
