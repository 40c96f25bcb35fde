"""What `Writing` needs of a text field. Positions are in the field's own units."""

from dataclasses import dataclass
from typing import Protocol

from wordpilot.engine.text.edits import Edit, Surroundings

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Change:
    start: int
    removed: int
    added: int
    is_own: bool = False  # typed or picked; never pasted, opened or put in by Replace


class Field(Protocol):
    @property
    def surroundings(self) -> Surroundings: ...

    @property
    def position(self) -> int:
        """Give where the cursor is, or the selection starts."""

    def units(self, text: str) -> int:
        """Give the length of `text` as the field counts it."""

    def read(self, start: int, end: int) -> str:
        """Give what is known of the text between two positions, which may lie outside it."""

    def apply(self, edit: Edit, *, is_own: bool) -> bool:
        """Make the edit and report it as any other, or give False if that would not be safe."""
