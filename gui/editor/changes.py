"""Tell a `Writing` exactly how the document changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QTextDocument

from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.writing import Writing


class Changes(QObject):
    """Qt's own reports join the parts of an edit, and do not say who made it."""

    def __init__(self, document: QTextDocument, writing: Writing) -> None:
        super().__init__(document)
        self._document, self._writing = document, writing
        self.typed_to: int | None = None
        self._is_known = self._is_new_step = False
        self._length, self._step = document.characterCount(), document.availableUndoSteps()
        document.undoCommandAdded.connect(self._note_step)
        document.contentsChange.connect(self._follow)

    @contextmanager
    def known(self) -> Iterator[list[Change]]:
        """The caller lists the changes that it makes meanwhile, in their order."""
        changes: list[Change] = []
        was_known, self._is_known = self._is_known, True
        try:
            yield changes
        finally:
            self._is_known = was_known
        growth = sum(change.added - change.removed for change in changes)
        if self._length + growth != self._document.characterCount():
            # The edit passed a limit and was taken back, so the places are no longer known.
            changes = []
            self._writing.drop_unlearned()
        self._report(changes)

    @Slot()
    def _note_step(self) -> None:
        self._is_new_step = True

    @Slot(int, int, int)
    def _follow(self, position: int, removed: int, added: int) -> None:
        length = self._document.characterCount()
        is_other_step = self._document.availableUndoSteps() != self._step
        # A new layout is reported as a change too.
        if not self._is_known and (is_other_step or length != self._length):
            # Qt's counts may take in the end of the document, so only the lengths are trusted.
            added = min(added, length - 1 - position)
            change = Change(position, added + self._length - length, added)
            self._report([change], by_undo=is_other_step and not self._is_new_step)

    def _report(self, changes: list[Change], *, by_undo: bool = False) -> None:
        self._length = self._document.characterCount()
        self._step, self._is_new_step = self._document.availableUndoSteps(), False
        for change in changes:
            self.typed_to = change.start + change.added if change.is_own else None
            self._writing.changed(change, self._step, by_undo=by_undo)
