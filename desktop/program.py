"""What a session needs of the program that is typed into. Each platform's front end provides it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from wordpilot.engine.predict.suggestion import Kind
from wordpilot.engine.text.edits import Edit
from wordpilot.engine.writing.offer import Chips

PICK_KEYS = ("F1", "F2", "F3")
_LONGEST_CAPTION = 40


class Choice(NamedTuple):
    """One place in the list."""

    caption: str = ""  # one short line; "" if the place is empty
    is_best: bool = False
    is_correction: bool = False


class Program(Protocol):
    def apply(self, edit: Edit) -> None:
        """Change the text at the cursor. What it inserts takes the place of any held text."""

    def can_hold(self) -> bool:
        """Tell whether it would now show pre-edit, and keep that at a click or a crash."""

    def hold(self, text: str) -> None:
        """Show `text` at the cursor as pre-edit, which is not yet part of the field's own."""

    def show(self, choices: Sequence[Choice]) -> None:
        """Show the list at the cursor, or hide it if there are no choices."""


def choices(chips: Chips) -> list[Choice]:
    return [
        Choice(_caption(it.text), it == chips.best, it.kind is Kind.CORRECTION) if it else Choice()
        for it in (chips.places if any(chips.places) else ())
    ]


def _caption(text: str) -> str:
    """A snippet may run to pages."""
    line = " ".join(text[:200].split())
    return line if len(line) <= _LONGEST_CAPTION else f"{line[: _LONGEST_CAPTION - 1]}…"
