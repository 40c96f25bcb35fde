"""One thing that is offered to the writer."""

from dataclasses import dataclass, field
from enum import Enum

from wordpilot.engine.text.words import WORD


class Kind(Enum):
    WORD = "word"  # the next word, or the rest of the one that is begun
    CORRECTION = "correction"  # changes letters that were typed
    PHRASE = "phrase"  # such a word, carried on by more words or a mark
    SNIPPET = "snippet"


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str  # a word or a phrase, cased for its place; or a snippet's whole text
    kind: Kind = Kind.WORD
    replaces: str = ""  # a snippet's short form as typed: a pick deletes these characters
    language: str = field(default="", compare=False)  # the tag whose rules its pick follows

    @property
    def word(self) -> str:
        """Give the text without what carries a phrase on."""
        first = WORD.match(self.text) if self.kind is Kind.PHRASE else None
        return first[0] if first else self.text
