"""Scanning: a highlight goes over the choices, and a switch takes the one that it is on.

With the on-screen keyboard it goes down the rows, the chips first, and then along the row that is
taken. Without, there are only the chips. It moves by itself, or at each press of a second switch.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from wordpilot.gui import keys
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.theme import set_state

_ROUNDS = 3
# A first step lasts longer: the hand must recover, and the eye find its place.
_FIRST_STEP = 1.5


class Step(NamedTuple):
    buttons: Sequence[QAbstractButton]  # that light up
    name: str
    inside: "Sequence[Step] | None" = None  # for a row


class Scanner(QObject):
    prompted = Signal(str)  # the name of what the highlight has reached

    def __init__(self, editor: Editor, chips: ChipRow, settings: Settings) -> None:
        super().__init__(editor)
        self._editor, self._chips, self._settings = editor, chips, settings
        self._key_rows: Callable[[], list[Step]] = list
        self._ahead: list[Step] = []
        self._current: Step | None = None
        self._is_in_row = False
        self._rounds = 0  # that are left, with the present one
        self._resumes = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self._deaf = QTimer(self, singleShot=True)  # runs while a tremor may press again
        self._was_pressed_elsewhere = False  # whether the last key outside the text was a switch
        chips.changed.connect(self._follow_chips)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        settings.follow(self._follow_settings)

    def take_in(self, key_rows: Callable[[], list[Step]]) -> None:
        """Scan these rows after the chips."""
        self.stop()
        self._key_rows = key_rows

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.stop()
        if not (isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease):
            return False
        key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
        modified = keys.without(event.modifiers(), Qt.KeyboardModifier.KeypadModifier)
        takes = key == keys.SWITCHES[self._settings.switch]
        if not (takes or key == self._stepping_key) or modified or self._editor.is_composing:
            self._was_pressed_elsewhere = False
            return False
        if watched is not self._editor and not self._comes_back(event):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # A switch comes before any command that has its key.
        elif not (event.isAutoRepeat() or self._deaf.isActive()):
            if self._settings.switch_rest_ms:
                self._deaf.start(self._settings.switch_rest_ms)
            if self._current is None:
                self._start()
            elif takes:
                self._take(self._current)
            else:
                self._advance()
        return True

    @Slot()
    def stop(self) -> None:
        self._resumes = False
        self._go_through([])

    @Slot()
    def start_over(self) -> None:
        """The rows are new."""
        if self._current:
            self._start()

    @property
    def _stepping_key(self) -> Qt.Key | None:
        second = self._settings.second_switch
        return None if second == self._settings.switch else keys.SWITCHES.get(second)

    @Slot(QWidget, QWidget)
    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        self._was_pressed_elsewhere = False
        if old and old is not self._editor:
            old.removeEventFilter(self)
        if self._settings.scans and new and new is not self._editor and self._is_beside_text(new):
            new.installEventFilter(self)

    def _is_beside_text(self, widget: QWidget) -> bool:
        return widget.window() is self._editor.window()

    def _comes_back(self, event: QKeyEvent) -> bool:
        """A helper may leave the cursor in another field. One press there may be their space."""
        if event.type() != QEvent.Type.KeyPress or event.isAutoRepeat():
            return False
        if not self._was_pressed_elsewhere:
            self._was_pressed_elsewhere = True
            return False
        self._editor.setFocus()
        return True

    @Slot()
    def _follow_settings(self) -> None:
        self.stop()
        if self._settings.scans:
            self._editor.installEventFilter(self)
        else:
            self._editor.removeEventFilter(self)

    def _take(self, step: Step) -> None:
        if step.inside is not None:
            self._go_through(step.inside, is_in_row=True)
            return
        self.stop()
        self._resumes = True  # The next choice then needs no press to start it.
        step.buttons[0].click()
        if self._resumes and self._key_rows():
            self._start()

    @Slot()
    def _follow_chips(self) -> None:
        """A press that was meant for one word must not take another."""
        if self._resumes or (self._current and self._current.buttons[0] in self._chips.chips):
            self._start()

    def _start(self, rounds: int = _ROUNDS) -> None:
        self._resumes, self._rounds = False, rounds
        steps = [Step([chip], chip.word) for chip in self._chips.filled]
        if rows := self._key_rows():
            # The chips keep their turn when they are empty, so each key keeps its rhythm.
            steps = [Step(self._chips.chips, ", ".join(each.name for each in steps), steps), *rows]
        self._go_through(steps)

    def _go_through(self, steps: Sequence[Step], *, is_in_row: bool = False) -> None:
        self._ahead, self._is_in_row = list(steps), is_in_row
        if steps or is_in_row:
            self._advance(_FIRST_STEP)
        else:
            self._light(None)

    @Slot()
    def _advance(self, length: float = 1) -> None:
        if self._ahead:
            self._light(self._ahead.pop(0), length)
        elif self._is_in_row or self._stepping_key:
            self._start()  # The way out of a wrong row is to let it pass.
        elif self._rounds > 1:
            self._start(self._rounds - 1)
        else:
            self.stop()

    def _light(self, step: Step | None, length: float = 1) -> None:
        self._timer.stop()
        earlier, self._current = self._current, step
        lit = step.buttons if step else ()
        for button in (*(earlier.buttons if earlier else ()), *lit):
            set_state(button, "scanned", button in lit)
        if step:
            if not self._stepping_key:
                self._timer.start(round(self._settings.scan_ms * length))
            self.prompted.emit(step.name)
