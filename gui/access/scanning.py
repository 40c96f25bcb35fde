"""One-switch scanning: a press starts a highlight moving over the chips, and the next picks."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeyEvent

from wordpilot.gui import keys
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.theme import set_state

_ROUNDS = 3


class Scanner(QObject):
    said = Signal(str)

    def __init__(self, editor: Editor, chips: ChipRow, settings: Settings) -> None:
        super().__init__(editor)
        self._editor, self._chips, self._settings = editor, chips, settings
        self._ahead: list[Chip] = []
        self._current: Chip | None = None
        self._resumes = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        chips.changed.connect(self._follow_chips)
        settings.follow(self._follow_settings)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.stop()
        if not (isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease):
            return False
        key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
        modified = keys.without(event.modifiers(), Qt.KeyboardModifier.KeypadModifier)
        if key != keys.SWITCHES[self._settings.switch] or modified or self._editor.is_composing:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # The switch comes before any command that has its key.
        elif not event.isAutoRepeat():
            self._press()
        return True

    @Slot()
    def stop(self) -> None:
        self._ahead, self._resumes = [], False
        self._step()

    @Slot()
    def _follow_settings(self) -> None:
        self.stop()
        if self._settings.scans:
            self._editor.installEventFilter(self)
        else:
            self._editor.removeEventFilter(self)

    def _press(self) -> None:
        if chip := self._current:
            self.stop()
            self._resumes = True  # The next word then costs one press, not two.
            chip.click()
        else:
            self._start()

    @Slot()
    def _follow_chips(self) -> None:
        if self._current or self._resumes:
            self._start()

    def _start(self) -> None:
        self._ahead, self._resumes = self._chips.filled * _ROUNDS, False
        self._timer.start(self._settings.scan_ms)
        self._step()

    @Slot()
    def _step(self) -> None:
        if self._current:
            set_state(self._current, "scanned", False)
        self._current = chip = self._ahead.pop(0) if self._ahead else None
        if chip is None:
            self._timer.stop()
            return
        set_state(chip, "scanned", True)
        chip.reached.emit(chip.word)
        self.said.emit(chip.word)
