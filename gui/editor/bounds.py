"""Take back any edit that would leave a text which cannot be opened again."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Slot

from wordpilot.engine.documents import limits
from wordpilot.engine.documents.draftfile import Units
from wordpilot.gui.editor.editor import Editor


class Bounds(QObject):
    """It looks at the result, so it holds for keys, picks, drops and deletions alike."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor, self._document = editor, editor.document()
        self._change = (0, 0, 0)  # the last: its position, and the units removed and added
        self._is_resting = self._was_mid_edit = False
        self._document.contentsChange.connect(self._note)
        editor.textChanged.connect(self._check)

    @contextmanager
    def loading(self, text: str) -> Iterator[None]:
        """Let a text in whole. An old draft may be past the limits, and must still be edited."""
        self._is_resting = True
        yield
        self._is_resting = bool(limits.excess(text))

    @Slot(int, int, int)
    def _note(self, position: int, removed: int, added: int) -> None:
        # The last part of a long edit stands for all of it.
        length = self._document.characterCount()
        self._change = (0, length, length) if self._was_mid_edit else (position, removed, added)
        self._was_mid_edit = self._editor.is_mid_edit

    @Slot()
    def _check(self) -> None:
        if not (self._is_resting or self._editor.is_mid_edit) and (reason := self._excess()):
            self._take_back(Units(self._editor.toPlainText()))
            self._editor.refused.emit(f"That change cannot be made: {reason}.")

    def _excess(self) -> str | None:
        document, (position, _, added) = self._document, self._change
        length = document.characterCount() - 1
        if length <= limits.LONGEST_STRETCH:
            return None
        if length > limits.MAX_CHARACTERS or document.blockCount() > limits.MAX_LINES:
            return limits.excess(self._editor.toPlainText())
        # A stretch lies within one block, and a block that is too long covers one of these places.
        end = min(position + added, length)
        places = [*range(position, end, limits.LONGEST_STRETCH), end]
        for block in map(document.findBlock, places):
            if block.length() > limits.LONGEST_STRETCH and (reason := limits.excess(block.text())):
                return reason
        return None

    def _take_back(self, refused: Units) -> None:
        position, removed, added = self._change
        self._is_resting = True
        self._editor.undo()
        self._document.clearUndoRedoStacks(self._document.Stacks.RedoStack)
        # Qt joins a key to the typing before it, which Undo has now taken too.
        start, undone, restored = self._change
        if not removed and undone > added:
            after = position + added
            typed = refused.text(start, position - start) + refused.text(
                after, max(0, start + undone - after)
            )
            self._editor.replace_spans([(start, start + restored)], typed)
        self._is_resting = False
