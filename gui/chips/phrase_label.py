"""Draw a phrase as its first word carried on: in lighter type, and on more lines if need be."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from wordpilot.gui.editor.document import qt_length

_LIGHTER = 0.72  # as an opacity, which suits every colour that a chip can have
_SMALLER = 0.85  # makes room for another line, since a chip should show all that it types


def draw_phrase(painter: QPainter, room: QRect, text: str, word: str) -> None:
    """Two phrases may differ only at their ends, so one that is still too long loses its middle."""
    if _laid_out(painter, text, word, room).boundingRect().height() > room.height():
        font = painter.font()
        font.setPointSizeF(_SMALLER * font.pointSizeF())
        painter.setFont(font)
    metrics = painter.fontMetrics()
    most_lines = max(1, room.height() // metrics.height())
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
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    layout.setTextOption(option)
    lighter, heavier, colour = QTextCharFormat(), QTextCharFormat(), painter.pen().color()
    colour.setAlphaF(_LIGHTER)
    lighter.setForeground(colour)
    # A last mark is small, and may be all that tells two chips apart.
    heavier.setFontWeight(QFont.Weight.Black)
    start, mark, end = map(qt_length, (word, text.rstrip(",.?!:"), text))
    layout.setFormats([_span(start, mark, lighter), _span(mark, end, heavier)])
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room.width())
        line.setPosition(QPointF(0, line.lineNumber() * painter.fontMetrics().height()))
    layout.endLayout()
    return layout


def _span(start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, max(0, end - start), style
    return span
