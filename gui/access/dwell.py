"""Choose a chip, a key or a button by resting the pointer on it."""

from PySide6.QtCore import QEvent, QObject, QVariantAnimation, Slot
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.dwell_button import DwellButton
from wordpilot.gui.widgets.turns import turns


class Dwell(QObject):
    """One visit picks once, and only the word that the pointer was moved to."""

    def __init__(self, button: DwellButton, settings: Settings) -> None:
        super().__init__(button)
        self._button, self._settings = button, settings
        self._spent = False
        self._wait = QVariantAnimation(self)
        self._wait.setStartValue(0.0)
        self._wait.setEndValue(1.0)
        self._wait.valueChanged.connect(button.set_progress)
        self._wait.finished.connect(self._pick)
        button.word_changed.connect(self._cancel)
        button.pressed.connect(self._cancel)
        settings.follow(self._follow_settings)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._cancel()
            self._spent = False
        elif event.type() == QEvent.Type.Show:
            # What turns up under the pointer was not gone to, and no pointer lies quite still.
            self._spent = self._button.rect().contains(self._button.mapFromGlobal(QCursor.pos()))
        elif event.type() == QEvent.Type.MouseMove:
            # Not on entering: a floating chip may come to a pointer that lies still.
            self._begin()
        return False

    @Slot()
    def _follow_settings(self) -> None:
        self._cancel()
        self._button.setMouseTracking(self._settings.dwells)
        if self._settings.dwells:
            self._button.installEventFilter(self)
        else:
            self._button.removeEventFilter(self)

    def _begin(self) -> None:
        if self._button.isEnabled() and not self._spent:
            self._spent = True
            self._wait.setDuration(self._settings.dwell_ms)
            self._wait.start()

    @Slot()
    def _cancel(self) -> None:
        self._wait.stop()
        self._button.set_progress(0)

    @Slot()
    def _pick(self) -> None:
        self._cancel()
        if not QApplication.activeModalWidget():
            turns.take(self._button.click)
