"""Pick a chip by resting the pointer on it."""

from PySide6.QtCore import QEvent, QObject, QVariantAnimation, Slot
from PySide6.QtWidgets import QApplication

from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.settings import Settings


class Dwell(QObject):
    """One visit picks once, and only the word that the pointer was moved to."""

    def __init__(self, chip: Chip, settings: Settings) -> None:
        super().__init__(chip)
        self._chip, self._settings = chip, settings
        self._spent = False
        self._wait = QVariantAnimation(self)
        self._wait.setStartValue(0.0)
        self._wait.setEndValue(1.0)
        self._wait.valueChanged.connect(chip.set_progress)
        self._wait.finished.connect(self._pick)
        chip.word_changed.connect(self._cancel)
        chip.pressed.connect(self._cancel)
        settings.follow(self._follow_settings)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._cancel()
            self._spent = False
        elif event.type() == QEvent.Type.MouseMove:
            # Not on entering: a floating chip may come to a pointer that lies still.
            self._begin()
        return False

    @Slot()
    def _follow_settings(self) -> None:
        self._cancel()
        self._chip.setMouseTracking(self._settings.dwells)
        if self._settings.dwells:
            self._chip.installEventFilter(self)
        else:
            self._chip.removeEventFilter(self)

    def _begin(self) -> None:
        if self._chip.word and not self._spent:
            self._spent = True
            self._wait.setDuration(self._settings.dwell_ms)
            self._wait.start()

    @Slot()
    def _cancel(self) -> None:
        self._wait.stop()
        self._chip.set_progress(0)

    @Slot()
    def _pick(self) -> None:
        self._cancel()
        if not QApplication.activeModalWidget():
            self._chip.click()
