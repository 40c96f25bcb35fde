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
        self._is_resting = False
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
        self._change = position, removed, added

    @Slot()
    def _check(self) -> None:
        if self._is_resting or not self._may_exceed():
            return
        text = self._editor.toPlainText()
        if reason := limits.excess(text):
            self._take_back(Units(text))
            self._editor.refused.emit(f"That change cannot be made: {reason}.")

    def _may_exceed(self) -> bool:
        document, (position, _, added) = self._document, self._change
        length = document.characterCount() - 1
        if length <= limits.LONGEST_STRETCH:
            return False
        if length > limits.MAX_CHARACTERS or document.blockCount() > limits.MAX_LINES:
            return True
        # A stretch lies within one block.
        first, last = (document.findBlock(min(at, length)) for at in (position, position + added))
        return last.position() + last.length() - first.position() > limits.LONGEST_STRETCH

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
