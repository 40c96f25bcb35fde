"""How a language's words sound, for a writer who spells by ear."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Sounds:
    keys: Callable[[list[str]], list[str]]  # gives words that sound much alike the same key
    # Rules such as "ph:f", in the order in which they apply. An underscore is the edge of a word.
    respellings: str

    def respelled(self, words: list[str]) -> list[str]:
        """Spell words plainly, vowels and all: "physics" and "fizix" both give "fisiks"."""
        text = "_".join(["", *words, ""])
        for spelling, plainest in self._rules:
            text = text.replace(spelling, plainest)
        return text.split("_")[1:-1]

    @cached_property
    def _rules(self) -> list[list[str]]:
        return [rule.split(":") for rule in self.respellings.split()]
