"""Line spacing and right alignment, which QPlainTextEdit lacks. QTextEdit lags in a long text."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QTextBlock
from PySide6.QtWidgets import QApplication, QPlainTextDocumentLayout, QPlainTextEdit


def set_line_spacing(editor: QPlainTextEdit, factor: float) -> None:
    layout = editor.document().documentLayout()
    # Single spacing keeps Qt's own layout, which makes no calls into Python.
    if factor != 1 or isinstance(layout, _SpacedLayout):
        layout = _own_layout(editor)
        layout.factor = factor
        layout.requestUpdate()


def align_by_direction(editor: QPlainTextEdit) -> None:
    """From now on, a paragraph that runs from right to left stands at the right."""
    _own_layout(editor).requestUpdate()


def _own_layout(editor: QPlainTextEdit) -> "_SpacedLayout":
    document = editor.document()
    if not isinstance(layout := document.documentLayout(), _SpacedLayout):
        document.setDocumentLayout(layout := _SpacedLayout(editor))
        editor.setDocument(document)
    return layout


class _SpacedLayout(QPlainTextDocumentLayout):
    """Moves a block's lines apart, and to their side, after Qt has laid them out."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor.document())
        self.factor = 1.0
        self._editor = editor
        editor.viewport().installEventFilter(self)

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        rect = super().blockBoundingRect(block)
        if not block.isValid():
            return rect
        layout = block.layout()
        if block.textDirection() == Qt.LayoutDirection.RightToLeft:
            option = layout.textOption()
            option.setAlignment(Qt.AlignmentFlag.AlignRight)
            layout.setTextOption(option)
        first = layout.lineAt(0)
        gap = round((self.factor - 1) * first.height())
        if layout.lineCount() > 1 and abs(layout.lineAt(1).y() - first.height() - gap) > 1:
            top = 0.0
            for line in map(layout.lineAt, range(layout.lineCount())):
                line.setPosition(QPointF(line.x(), top))
                top += line.height() + gap
            rect = super().blockBoundingRect(block)
        return rect.adjusted(0, 0, 0, gap)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt takes a click between two lines for the start of the second. Move it onto a line."""
        if self.factor == 1 or not (isinstance(event, QMouseEvent) and event.spontaneous()):
            return False
        point = event.position()
        line = self._editor.cursorRect(self._editor.cursorForPosition(point.toPoint()))
        if line.top() <= point.y() <= line.bottom() or not 0 <= point.y() < self._editor.height():
            return False
        # Qt has chosen the line below, or the end of a paragraph's last line.
        above = line.top() - round((self.factor - 1) * line.height()) - 2
        y = above if 0 <= above < point.y() < (above + line.top()) / 2 else line.center().y()
        moved = QMouseEvent(
            event.type(),
            QPointF(point.x(), y),
            event.globalPosition(),
            event.button(),
            event.buttons(),
            event.modifiers(),
        )
        return QApplication.sendEvent(watched, moved)
