"""A button that can be chosen by resting the pointer on it."""

from PySide6.QtCore import QRect, Signal, Slot
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

_MARGIN, _BAR = 6, 4


class DwellButton(QPushButton):
    word_changed = Signal()
    _progress = 0.0

    @Slot(object)
    def set_progress(self, share: float) -> None:
        """Show how much of a dwell has passed."""
        self._progress = share
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._progress:
            with QPainter(self) as painter:
                self._draw_progress(painter)

    def _draw_progress(self, painter: QPainter, margin: int = _MARGIN, height: int = _BAR) -> None:
        if self._progress:
            length = round(self._progress * (self.width() - 2 * margin))
            bar = QRect(margin, self.height() - height - (height + 1) // 2, length, height)
            painter.fillRect(bar, self.palette().accent())
