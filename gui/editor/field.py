"""The text as a `Writing` sees it: reports each move, and makes the edits that come back."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QMimeData, Qt, Signal, Slot
from PySide6.QtGui import (
    QGuiApplication,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit

from wordpilot.engine import Suggestion
from wordpilot.engine.documents import limits
from wordpilot.engine.service.advisor import Advisor
from wordpilot.engine.text.context import REACH, window_start
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.words import LONGEST_WORD
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.word_front import WordFront
from wordpilot.engine.writing.writing import Writing
from wordpilot.gui.editor import document
from wordpilot.gui.editor.changes import Changes
from wordpilot.gui.widgets.turns import turns

_READ_AT_ONCE = 100_000
_CHANGES_AT_ONCE = 1000


class TextField(QPlainTextEdit):
    moved = Signal()  # the text or the cursor changed
    offered = Signal()  # the chips or the phrase may be new
    picked = Signal(str, int)  # the words, and the keys that they saved
    reset = Signal()  # another text took this one's place, and Undo starts afresh
    refused = Signal(str)

    def __init__(self, advisor: Advisor) -> None:
        super().__init__()
        self.document().setDocumentMargin(14)
        self.document().clearUndoRedoStacks()  # Or Undo would take the margin away.
        self._composing = False
        self._applying = False
        self.is_mid_edit = False  # whether only some of a long edit is made
        self._front = WordFront()
        self._surroundings = Surroundings("")
        self._span = (0, 0)  # the selection that the surroundings are of
        self.writing = Writing(self, advisor, self.offered.emit)
        self._changes = Changes(self.document(), self.writing)
        self.textChanged.connect(self._look_round)
        self.textChanged.connect(self._follow_silent_move, Qt.ConnectionType.QueuedConnection)
        self.cursorPositionChanged.connect(self._look_round)
        self.selectionChanged.connect(self._look_round)

    @property
    def position(self) -> int:
        return self.textCursor().selectionStart()

    @property
    def typed_to(self) -> int | None:
        """Give where the last change ended, if the writer typed or picked it."""
        return self._changes.typed_to

    @property
    def surroundings(self) -> Surroundings:
        return self._surroundings

    @property
    def is_composing(self) -> bool:
        return self._composing

    def units(self, text: str) -> int:
        return document.qt_length(text)

    def read(self, start: int, end: int) -> str:
        return document.read(self.document(), start, end)

    def apply(self, edit: Edit, *, is_own: bool = False) -> bool:
        """Make the edit as one undo step."""
        if turns.is_waiting:
            return False
        before, after = self._surroundings.before, self._surroundings.after
        start = self.position - self.units(before[len(before) - edit.delete_before :])
        end = self.textCursor().selectionEnd() + self.units(after[: edit.delete_after])
        if edit.insert or start < end:
            self.replace_spans([(start, end)], edit.insert, is_own=is_own)
        return True

    def pick(self, words: str) -> None:
        if not self._composing:
            self.report_pick(words, self.writing.insert(Suggestion(words)))

    def report_pick(self, words: str, keys_saved: int | None) -> None:
        if keys_saved is not None:
            self.picked.emit(words, keys_saved)

    def selected_text(self) -> str:
        cursor = self.textCursor()
        return document.read(self.document(), cursor.selectionStart(), cursor.selectionEnd())

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(document.select(self.document(), start, end))

    def replace_spans(
        self, spans: Sequence[tuple[int, int]], text: str, *, is_own: bool = False
    ) -> None:
        """Put `text` in place of each span, as one undo step."""
        self._applying = True
        cursor, parts = self.textCursor(), list(document.parts(text))
        steps, left = product(reversed(spans), parts), len(spans) * len(parts)
        while left:
            with self._changes.known() as changes:
                (cursor.joinPreviousEditBlock if self.is_mid_edit else cursor.beginEditBlock)()
                for (start, end), part in steps:
                    if part is parts[0]:
                        cursor.setPosition(start)
                        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                    else:
                        start = end = cursor.position()
                    document.insert(cursor, part)
                    changes.append(Change(start, end - start, cursor.position() - start, is_own))
                    left -= 1
                    if turns.is_due or len(changes) == _CHANGES_AT_ONCE:
                        break
                self.is_mid_edit = bool(left)
                # Qt merges typing into an insertion that it follows, even one in an edit block.
                cursor.insertText(" ")
                cursor.deletePreviousChar()
                cursor.endEditBlock()
            if left:
                turns.breathe()
        self.setTextCursor(cursor)
        self._applying = False
        self.ensureCursorVisible()
        self._look_round()

    @Slot()
    def copy_all(self) -> None:
        QGuiApplication.clipboard().setText(self.whole_text())
        self.writing.finish(is_whole=True)

    @Slot()
    def clear_text(self) -> None:
        """Empty the editor in a way that Undo reverses."""
        self.writing.finish()
        self.selectAll()
        self.apply(Edit(0, ""))

    def toPlainText(self) -> str:
        return document.read(self.document(), 0, self.document().characterCount())

    def whole_text(self) -> str:
        """Do as `toPlainText`, but let the window breathe. Never call it from within an edit."""
        pieces, start, whole = [], 0, self.document()
        while start < whole.characterCount():
            end = start + _READ_AT_ONCE
            end += document.splits_character(whole, end)
            pieces.append(self.read(start, end))
            start = end
            turns.breathe()
        return "".join(pieces)

    def setPlainText(self, text: str) -> None:
        self.writing.finish()
        super().setPlainText("")
        self.apply(Edit(0, text))
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.document().clearUndoRedoStacks()
        self.document().setModified(bool(text))
        self.writing.drop_unlearned()
        self.reset.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        # Qt must make this object: one made in Python crashes the exit if the clipboard has it.
        data = QPlainTextEdit().createMimeDataFromSelection()
        data.setText(self.selected_text())
        self.writing.finish(is_whole=True)
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        text, cursor = source.text(), self.textCursor()
        selected = cursor.selectionEnd() - cursor.selectionStart()
        lines = self.blockCount() - 1 - cursor.selectedText().count("\u2029")
        if reason := limits.excess(text, self.document().characterCount() - 1 - selected, lines):
            self.refused.emit(f"That text cannot be added: {reason}.")
        elif text:
            self.apply(Edit(0, text))

    def _step_out_of_character(self, cursor: QTextCursor) -> None:
        """Go on the way that the cursor came."""
        position = cursor.position()
        anchor = cursor.anchor() if cursor.hasSelection() else None
        position += 1 if position - 1 in self._span else -1
        self.select(position if anchor is None else anchor, position)

    @Slot()
    def _follow_silent_move(self) -> None:
        """Undo and Redo place the cursor last, with no signal if it ends where it began."""
        cursor = self.textCursor()
        if self._span != (cursor.selectionStart(), cursor.selectionEnd()):
            self._look_round()

    @Slot()
    def _look_round(self) -> None:
        if self._applying:
            return
        cursor = self.textCursor()
        if document.splits_character(self.document(), cursor.position()):
            self._step_out_of_character(cursor)
            cursor = self.textCursor()
        start, end = self._span = cursor.selectionStart(), cursor.selectionEnd()
        first, last = window_start(start), end + REACH
        # Half of an emoji would be read as a mark, such as "?".
        before = self.read(first + document.splits_character(self.document(), first), start)
        after = self.read(end, last - document.splits_character(self.document(), last))
        behind = before[-LONGEST_WORD:] if start == end else self.read(end - LONGEST_WORD, end)
        next_word = self._front.follow(behind, after, end, self.document().characterCount())
        surroundings = Surroundings(before, after, next_word, has_selection=start != end)
        if surroundings != self._surroundings:
            self._surroundings = surroundings
            self.writing.moved()
            self.moved.emit()
