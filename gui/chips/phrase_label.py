"""Draw a phrase as its first word carried on: in lighter type, and on two lines if need be."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QTextCharFormat, QTextLayout, QTextOption

from wordpilot.gui.editor.document import qt_length

_LIGHTER = 0.72  # as an opacity, which suits every colour that a chip can have


def draw_phrase(painter: QPainter, room: QRect, text: str, word: str) -> None:
    """Two phrases may differ only at their ends, so one that is too long loses its middle."""
    metrics = painter.fontMetrics()
    most_lines = max(1, min(2, room.height() // metrics.height()))
    for width in range(most_lines * room.width(), 0, -max(1, metrics.averageCharWidth())):
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width)
        layout = _laid_out(painter, shown, word, room)
        if layout.lineCount() <= most_lines:
            top = room.top() + (room.height() - layout.boundingRect().height()) / 2
            layout.draw(painter, QPointF(room.left(), top))
            return


def _laid_out(painter: QPainter, text: str, word: str, room: QRect) -> QTextLayout:
    layout, option = QTextLayout(text, painter.font()), QTextOption(Qt.AlignmentFlag.AlignHCenter)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    rest, colour = QTextLayout.FormatRange(), painter.pen().color()
    colour.setAlphaF(_LIGHTER)
    style = QTextCharFormat()
    style.setForeground(colour)
    rest.start, rest.length, rest.format = qt_length(word), qt_length(text), style
    layout.setFormats([rest])
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room.width())
        line.setPosition(QPointF(0, line.lineNumber() * painter.fontMetrics().height()))
    layout.endLayout()
    return layout
