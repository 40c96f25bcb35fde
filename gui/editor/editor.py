"""The text editor: passes keys to its `Writing`, and makes the edits that come back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal, Slot
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from wordpilot.engine import Suggestion
from wordpilot.engine.documents import limits
from wordpilot.engine.service.advisor import Advisor
from wordpilot.engine.text import edits
from wordpilot.engine.text.context import REACH, window_start
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.words import LONGEST_WORD
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.word_front import WordFront
from wordpilot.engine.writing.writing import Writing
from wordpilot.gui import keys
from wordpilot.gui.editor import document
from wordpilot.gui.editor.changes import Changes


class Editor(QPlainTextEdit):
    moved = Signal()  # the text or the cursor changed
    chip_key_pressed = Signal(int)
    phrase_key_pressed = Signal(bool)  # whether it takes the whole phrase
    offered = Signal()  # the chips or the phrase may be new
    picked = Signal(str, int)  # the words, and the keys that they saved
    resized = Signal()
    menu_wanted = Signal(int, QPoint)  # where in the text, and where on the screen
    reset = Signal()  # another text took this one's place, and Undo starts afresh
    file_dropped = Signal(object)  # its Path
    refused = Signal(str)

    def __init__(self, advisor: Advisor, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("editor")
        self.setAccessibleName("Your writing")
        self.setPlaceholderText("Start typing, or pick a word.")
        self.document().setDocumentMargin(14)
        self.document().clearUndoRedoStacks()  # Or Undo would take the margin away.
        self.pick_keys = keys.PickKeys()
        self._composing = False
        self._is_mid_sequence = False  # after a dead key or the Compose key
        self._applying = False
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
        cursor = self.textCursor()
        with self._changes.known() as changes:
            cursor.beginEditBlock()
            for start, end in reversed(spans):
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                document.insert(cursor, text)
                changes.append(Change(start, end - start, cursor.position() - start, is_own))
            # Qt merges typing into an insertion that it follows, even one in an edit block.
            cursor.insertText(" ")
            cursor.deletePreviousChar()
            cursor.endEditBlock()
        self.setTextCursor(cursor)
        self._applying = False
        self.ensureCursorVisible()
        self._look_round()

    @Slot()
    def copy_all(self) -> None:
        QGuiApplication.clipboard().setText(self.toPlainText())
        self.writing.finish(is_whole=True)

    @Slot()
    def clear_text(self) -> None:
        """Empty the editor in a way that Undo reverses."""
        self.writing.finish()
        self.selectAll()
        self.apply(Edit(0, ""))

    def toPlainText(self) -> str:
        return document.read(self.document(), 0, self.document().characterCount())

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

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            # Qt goes on drawing its drop cursor until the drag leaves.
            self.dragLeaveEvent(QDragLeaveEvent())
            self.file_dropped.emit(path)
        else:
            super().dropEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self.ensureCursorVisible()
        self.resized.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        cursor = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        self.menu_wanted.emit(cursor.position(), event.globalPos())

    def focusNextPrevChild(self, next: bool) -> bool:
        # Tab belongs to the first chip while the editor has the focus.
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A key that is held a little too long must not pick word after word.
        may_pick = not (self._composing or self._is_mid_sequence or event.isAutoRepeat())
        if not keys.is_modifier(event):
            self._is_mid_sequence = keys.begins_composing(event)
        chip = self.pick_keys.chip_for(event)
        plain = not keys.without(
            event.modifiers(),
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier,
        )
        if chip is not None:
            if may_pick:
                self.chip_key_pressed.emit(chip)
        elif (whole := keys.phrase_key(event)) is not None:
            if may_pick:
                self.phrase_key_pressed.emit(whole)
        elif keys.types_tab(event):
            self.apply(Edit(0, "\t"), is_own=True)
        elif keys.leaves_editor(event):
            QWidget.focusNextPrevChild(self, True)
        elif plain and (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.text() == "\n"
        ):
            if not self.writing.type("\n"):
                self.apply(Edit(0, "\n"), is_own=True)
        elif plain and event.key() == Qt.Key.Key_Backspace and not self.textCursor().hasSelection():
            self._backspace(event)
        elif event.matches(QKeySequence.StandardKey.Delete) and self._would_delete_half():
            self.apply(Edit(0, "", 1))
        elif not (keys.types_text(event) and event.text().isprintable() and event.text()):
            super().keyPressEvent(event)
            self._follow_silent_move()
        elif not self.writing.type(event.text()):
            with self._typing(event.text()):
                super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        # X11's compose handling swallows the presses of a sequence, but not their releases.
        self._is_mid_sequence |= keys.begins_composing(event)
        super().keyReleaseEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        was_composing = self._composing
        self._composing = bool(event.preeditString())
        self._is_mid_sequence = False
        simple = not (was_composing or self._composing or event.replacementLength())
        if not (simple and self.writing.type(event.commitString())):
            with self._typing(event.commitString()):
                super().inputMethodEvent(event)

    @contextmanager
    def _typing(self, text: str) -> Iterator[None]:
        """Qt types `text` meanwhile, perhaps in place of something."""
        length, start = self.document().characterCount(), self.position
        with self._changes.known() as changes:
            yield
            added, growth = self.units(text), self.document().characterCount() - length
            if growth or self.position != start:
                changes.append(Change(self.position - added, added - growth, added, is_own=True))

    def _backspace(self, event: QKeyEvent) -> None:
        edit = edits.backspace(self._surroundings.before)
        # Qt would leave a letter without its accent, or take half of a letter of two units.
        if edit.delete_before > 1 or document.qt_length(self._surroundings.before[-1:]) > 1:
            self.apply(edit)
        else:
            # Qt's own deletions merge into one undo step.
            super().keyPressEvent(event)

    def _would_delete_half(self) -> bool:
        """Beside Indic or Thai text, Qt takes a letter such as 𝐀 for two."""
        cursor = self.textCursor()
        return (
            not cursor.hasSelection()
            and cursor.movePosition(QTextCursor.MoveOperation.NextCharacter)
            and document.splits_character(self.document(), cursor.position())
        )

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
        before = document.read(self.document(), window_start(start), start)
        after = document.read(self.document(), end, end + REACH)
        behind = before[-LONGEST_WORD:] if start == end else self.read(end - LONGEST_WORD, end)
        next_word = self._front.follow(behind, after, end, self.document().characterCount())
        surroundings = Surroundings(before, after, next_word, has_selection=start != end)
        if surroundings != self._surroundings:
            self._surroundings = surroundings
            self.writing.moved()
            self.moved.emit()


def dropped_file(event: QDropEvent) -> Path | None:
    """Accept a drag of files, and give the first."""
    files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
    if not files:
        return None
    # After a move, the file manager would delete the file.
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
    return Path(files[0])
