"""Another program's text field, as a `Writing` sees it."""

from collections.abc import Callable
from dataclasses import replace

from rapidfuzz.distance import Prefix

from wordpilot.desktop.reports import ReportedText
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.field import Change


class RemoteField:
    """Where a space could not be taken back for a comma, it is held here until the next key."""

    def __init__(self, send: Callable[[Edit], None], changed: Callable[[Change], None]) -> None:
        self.text = ReportedText()
        self.position = 0  # counted from where the writer began
        self.held = ""
        self._send, self._changed = send, changed

    @property
    def surroundings(self) -> Surroundings:
        around = self.text.surroundings
        return replace(around, before=around.before + self.held)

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
        sent = _narrowed(edit, self.surroundings.before)
        if self.held and sent.delete_before:
            sent = replace(sent, delete_before=sent.delete_before - 1)
        else:
            sent = replace(sent, insert=self.held + sent.insert)
        if not self.text.is_sure_of(sent):
            return False
        holds = edit.insert.endswith(" ") and not self.text.could_take_a_space_back
        self.held = " " if holds and sent.insert.endswith(" ") else ""
        self._make(replace(sent, insert=sent.insert.removesuffix(self.held)))
        self._report(edit, is_own)
        return True

    def follow(self, edit: Edit) -> None:
        """The program gets a key, and makes this edit itself."""
        self.text.apply(edit)
        self._report(edit, is_own=True)

    def release_space(self) -> None:
        held, self.held = self.held, ""
        self._make(Edit(0, held))

    def drop_space(self) -> None:
        held, self.held = self.held, ""
        if held:
            self._report(Edit(1, ""), is_own=True)

    def _make(self, edit: Edit) -> None:
        if edit != Edit(0, ""):
            self._send(edit)
            self.text.apply(edit)

    def _report(self, edit: Edit, is_own: bool) -> None:
        start = self.position - edit.delete_before
        self.position = start + len(edit.insert)
        removed = edit.delete_before + edit.delete_after
        self._changed(Change(start, removed, len(edit.insert), is_own))


def _narrowed(edit: Edit, before: str) -> Edit:
    """Leave the letters alone that the edit would only put back. A completion deletes nothing."""
    same = Prefix.similarity(before[len(before) - edit.delete_before :], edit.insert)
    return Edit(edit.delete_before - same, edit.insert[same:], edit.delete_after)
