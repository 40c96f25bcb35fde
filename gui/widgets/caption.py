"""A few small words along the foot of a button."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

_SHARE = 0.6  # of the button's size of text
_SMALLEST_POINTS = 9.0
_MARGIN = 5


class Caption(QLabel):
    def __init__(self, button: QWidget, badge: QWidget | None) -> None:
        """The words are centred in the room beside the button's `badge`."""
        super().__init__(button)
        self.setObjectName("caption")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._button, self._badge = button, badge
        self.fit()

    def fit(self) -> None:
        """Follow the button's size and font."""
        font, room = self._button.font(), self._button.rect()
        font.setPointSizeF(max(_SMALLEST_POINTS, _SHARE * font.pointSizeF()))
        self.setFont(font)
        height = self.fontMetrics().height()
        self.setGeometry(_MARGIN, room.height() - height - 4, room.width() - 2 * _MARGIN, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        room, metrics = self.rect(), self.fontMetrics()
        if self._badge and not self._badge.property("corner"):
            spare = max(0, room.width() - metrics.horizontalAdvance(self.text()) - _MARGIN)
            room.setLeft(min(spare, self._badge.geometry().right() - _MARGIN))
        text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        painter = QPainter(self)
        if self._button.property("scanned"):
            painter.setPen(self.palette().highlightedText().color())
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
