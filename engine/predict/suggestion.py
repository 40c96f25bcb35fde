"""One thing that is offered to the writer."""

from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    WORD = "word"  # the next word, or the rest of the one that is begun
    CORRECTION = "correction"  # changes letters that were typed
    SNIPPET = "snippet"


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str  # one word, cased for its place; or a snippet's whole text
    kind: Kind = Kind.WORD
    replaces: str = ""  # a snippet's short form as typed: a pick deletes these characters
