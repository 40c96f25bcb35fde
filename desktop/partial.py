"""What all fields of other programs share: only the text round the cursor is known."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.field import Change

# A lone word may be a password in a field that is not marked as one, so it is not learned.
FEWEST_WORDS = 2


class PartialField(ABC):
    def __init__(self, changed: Callable[[Change], None]) -> None:
        self.position = 0  # counted from where the writer began
        self._changed = changed

    @property
    @abstractmethod
    def surroundings(self) -> Surroundings: ...

    def units(self, text: str) -> int:
        return len(text)

    def read(self, start: int, end: int) -> str:
        around = self.surroundings
        offset = len(around.before) - self.position
        return (around.before + around.after)[max(0, start + offset) : max(0, end + offset)]

    def apply(self, edit: Edit, *, is_own: bool) -> bool:
        if is_own:
            # Enter may send a message, so the program must get the key itself.
            edit = replace(edit, insert=edit.insert.removesuffix("\n"))
        if is_made := self._try(edit):
            self._report(edit, is_own)
        return is_made

    @abstractmethod
    def _try(self, edit: Edit) -> bool:
        """Make the edit, or give False if that would not be safe."""

    def _report(self, edit: Edit, is_own: bool) -> None:
        start = self.position - edit.delete_before
        self.position = start + len(edit.insert)
        removed = edit.delete_before + edit.delete_after
        self._changed(Change(start, removed, len(edit.insert), is_own))
