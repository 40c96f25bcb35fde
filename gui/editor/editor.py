"""The text editor: turns keys, input methods, clicks and drops into edits and picks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QWidget

from wordpilot.engine.service.advisor import Advisor
from wordpilot.engine.text import bullets, edits
from wordpilot.engine.text.edits import Edit
from wordpilot.engine.writing.field import Change
from wordpilot.gui import keys
from wordpilot.gui.editor import document
from wordpilot.gui.editor.field import TextField
from wordpilot.gui.widgets.turns import turns


class Editor(TextField):
    chip_key_pressed = Signal(int)
    phrase_key_pressed = Signal(bool)  # whether it takes the whole phrase
    resized = Signal()
    menu_wanted = Signal(int, QPoint)  # where in the text, and where on the screen
    file_dropped = Signal(object)  # its Path

    def __init__(self, advisor: Advisor) -> None:
        super().__init__(advisor)
        self.setObjectName("editor")
        self.setAccessibleName("Your writing")
        self.setPlaceholderText("Start typing, or pick a word.")
        self.pick_keys = keys.PickKeys()
        self._is_mid_sequence = False  # after a dead key or the Compose key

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
        if self._puts_off(event):
            return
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
            self._enter(in_list=not event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        elif plain and event.key() == Qt.Key.Key_Backspace and not self.textCursor().hasSelection():
            self._backspace(event)
        elif event.matches(QKeySequence.StandardKey.Delete) and self._would_delete_half():
            self.apply(Edit(0, "", 1))
        elif not (keys.types_text(event) and event.text().isprintable() and event.text()):
            turns.take(partial(super().keyPressEvent, event))  # It may paste a long text.
            self._follow_silent_move()
        elif not self.writing.type(event.text()):
            with self._typing(event.text()):
                super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        # X11's compose handling swallows the presses of a sequence, but not their releases.
        self._is_mid_sequence |= keys.begins_composing(event)
        super().keyReleaseEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self._puts_off(event):
            return
        was_composing = self._composing
        self._composing = bool(event.preeditString())
        self._is_mid_sequence = False
        simple = not (was_composing or self._composing or event.replacementLength())
        if not (simple and self.writing.type(event.commitString())):
            with self._typing(event.commitString()):
                super().inputMethodEvent(event)

    def _puts_off(self, event: QKeyEvent | QInputMethodEvent) -> bool:
        """Input methods and the on-screen keyboard are not held back by the system."""
        if turns.is_waiting:
            turns.take(partial(QApplication.sendEvent, self, event.clone()))
        return turns.is_waiting

    @contextmanager
    def _typing(self, text: str) -> Iterator[None]:
        """Qt types `text` meanwhile, perhaps in place of something."""
        length, start = self.document().characterCount(), self.position
        with self._changes.known() as changes:
            yield
            added, growth = self.units(text), self.document().characterCount() - length
            if growth or self.position != start:
                changes.append(Change(self.position - added, added - growth, added, is_own=True))

    def _enter(self, *, in_list: bool) -> None:
        if in_list and (ending := bullets.end_of_list(self._surroundings)):
            self.apply(ending)
            return
        marker = bullets.next_marker(self._surroundings) if in_list else ""
        if not self.writing.type("\n"):
            self.apply(Edit(0, "\n"), is_own=True)
        if marker:
            self.apply(Edit(0, marker), is_own=True)  # a step of its own, for Undo to take back

    def _backspace(self, event: QKeyEvent) -> None:
        if self.writing.autocorrect.take_back():
            return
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


def dropped_file(event: QDropEvent) -> Path | None:
    """Accept a drag of files, and give the first."""
    files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
    if not files:
        return None
    # After a move, the file manager would delete the file.
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
    return Path(files[0])
