"""The text editor: turns keys into the engine's edits, and applies them."""

from collections.abc import Sequence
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

from wordpilot.engine.documents import limits
from wordpilot.engine.text import edits
from wordpilot.engine.text.context import REACH, typed_word, window_start
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.gui import document, keys


class Editor(QPlainTextEdit):
    moved = Signal()  # the text or the cursor changed
    chip_key_pressed = Signal(int)
    phrase_key_pressed = Signal(bool)  # whether it takes the whole phrase
    # Text that the writer has just typed or picked; never pasted, opened, replaced or undone text.
    wrote = Signal(str)
    picked = Signal(str, int)  # the words, and the keys that they saved
    emptying = Signal()  # the whole text is about to go
    copied = Signal()
    resized = Signal()
    menu_wanted = Signal(int, QPoint)  # where in the text, and where on the screen
    reset = Signal()  # another text took this one's place, and Undo starts afresh
    file_dropped = Signal(object)  # its Path
    refused = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("editor")
        self.setAccessibleName("Your writing")
        self.setPlaceholderText("Start typing, or pick a word.")
        self.document().setDocumentMargin(14)
        self.document().clearUndoRedoStacks()  # Or Undo would take the margin away.
        self.pick_keys = keys.PickKeys()
        self.adds_spaces = True
        self._composing = False
        self._dead_key_waiting = False
        self._applying = False
        self._picked: Surroundings | None = None  # as the last pick left them, while it matters
        # Where the cursor last stood between words, counted from the end: typing leaves that alone.
        self._word_front: int | None = None
        self._surroundings = Surroundings("")
        self._span = (0, 0)  # the selection that the surroundings are of
        self.textChanged.connect(self._look_round)
        self.textChanged.connect(self._follow_silent_move, Qt.ConnectionType.QueuedConnection)
        self.cursorPositionChanged.connect(self._look_round)
        self.selectionChanged.connect(self._look_round)

    @property
    def surroundings(self) -> Surroundings:
        return self._surroundings

    @property
    def is_composing(self) -> bool:
        return self._composing

    @property
    def is_at_line_end(self) -> bool:
        rest = self._surroundings.after.partition("\n")[0]
        return not rest.strip() and not self.textCursor().hasSelection()

    def pick(self, word: str, *, is_snippet: bool = False) -> None:
        if self._composing:
            return
        edit = edits.pick(word, self._surroundings, spaced=self.adds_spaces)
        saved = edits.keys_saved(edit, self._surroundings)
        self._apply(edit)
        self._picked = self._surroundings if self.adds_spaces else None
        self.picked.emit(word, saved)
        if not is_snippet:
            self.wrote.emit(edit.insert)

    def selected_text(self) -> str:
        cursor = self.textCursor()
        return document.read(self.document(), cursor.selectionStart(), cursor.selectionEnd())

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(document.select(self.document(), start, end))

    def replace_spans(self, spans: Sequence[tuple[int, int]], text: str) -> None:
        """Put `text` in place of each span, as one undo step."""
        self._applying = True
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for start, end in reversed(spans):
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            document.insert(cursor, text)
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
        self.copied.emit()

    @Slot()
    def clear_text(self) -> None:
        """Empty the editor in a way that Undo reverses."""
        self.emptying.emit()
        self.selectAll()
        self._apply(Edit(0, ""))

    def toPlainText(self) -> str:
        return document.read(self.document(), 0, self.document().characterCount())

    def setPlainText(self, text: str) -> None:
        self.emptying.emit()
        super().setPlainText("")
        self._apply(Edit(0, text))
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.document().clearUndoRedoStacks()
        self.document().setModified(bool(text))
        self.reset.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        # Qt must make this object: one made in Python crashes the exit if the clipboard has it.
        data = QPlainTextEdit().createMimeDataFromSelection()
        data.setText(self.selected_text())
        self.copied.emit()
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        text, cursor = source.text(), self.textCursor()
        kept = self.document().characterCount() - (cursor.selectionEnd() - cursor.selectionStart())
        if reason := limits.excess(text, kept):
            self.refused.emit(f"That text cannot be added: {reason}.")
        elif text:
            self._apply(Edit(0, text))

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
        may_pick = not (self._composing or self._dead_key_waiting or event.isAutoRepeat())
        self._dead_key_waiting = keys.is_dead_key(event)
        chip = self.pick_keys.chip_for(event)
        revision = self.document().revision()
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
            self._apply(Edit(0, "\t"))
        elif keys.leaves_editor(event):
            QWidget.focusNextPrevChild(self, True)
        elif plain and (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.text() == "\n"
        ):
            if not self._type_after_pick("\n"):
                self._apply(Edit(0, "\n"))
        elif plain and event.key() == Qt.Key.Key_Backspace and not self.textCursor().hasSelection():
            self._backspace(event)
        elif event.matches(QKeySequence.StandardKey.Delete) and self._would_delete_half():
            self._apply(Edit(0, "", 1))
        elif not self._type_after_pick(event.text() if keys.types_text(event) else ""):
            super().keyPressEvent(event)
            self._follow_silent_move()
        typed = event.text().replace("\r", "\n")
        is_text = chip is None and (typed.isprintable() or (plain and typed.isspace()))
        if typed and is_text and keys.types_text(event) and self.document().revision() != revision:
            self.wrote.emit(typed)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        # X11's compose handling swallows a dead key's press, but not its release.
        self._dead_key_waiting |= keys.is_dead_key(event)
        super().keyReleaseEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        was_composing = self._composing
        self._composing = bool(event.preeditString())
        self._dead_key_waiting = False
        simple = not (was_composing or self._composing or event.replacementLength())
        if not (simple and self._type_after_pick(event.commitString())):
            super().inputMethodEvent(event)
        if event.commitString():
            self.wrote.emit(event.commitString())

    def _backspace(self, event: QKeyEvent) -> None:
        edit = edits.backspace(self._surroundings.before)
        # Qt would leave a letter without its accent, or take half of a letter of two units.
        if edit.delete_before > 1 or document.qt_length(self._surroundings.before[-1:]) > 1:
            self._apply(edit)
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

    def _type_after_pick(self, key: str) -> bool:
        if self._picked is None or len(key) != 1:
            return False
        picked = self._picked.before
        edit = edits.key_after_pick(key, picked, self._surroundings.before[len(picked) :])
        if edit:
            self._apply(edit)
            self._picked = self._surroundings if edits.pick_still_matters(edit, key) else None
        return edit is not None

    def _apply(self, edit: Edit) -> None:
        """Make the edit as one undo step."""
        before, after = self._surroundings.before, self._surroundings.after
        cursor = self.textCursor()
        start = cursor.selectionStart() - document.qt_length(
            before[len(before) - edit.delete_before :]
        )
        end = cursor.selectionEnd() + document.qt_length(after[: edit.delete_after])
        if edit.insert or start < end:
            self.replace_spans([(start, end)], edit.insert)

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
        from_end = self.document().characterCount() - end
        if not typed_word(before) and start == end:
            self._word_front = from_end
        elif from_end != self._word_front:
            self._word_front = None
        surroundings = Surroundings(before, after, in_front_of_word=from_end == self._word_front)
        picked = self._picked
        if picked and not (
            start == end and after == picked.after and before.startswith(picked.before)
        ):
            self._picked = None
        if surroundings != self._surroundings:
            self._surroundings = surroundings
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
