"""A key of the on-screen keyboard, and a panel of them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from wordpilot.gui.access.dwell import Dwell
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.dwell_button import DwellButton

GAP = 4
_MARGIN = 3
_LEAST_SIDE = 24  # that a pointer can be asked to hit
_LEAST_POINTS = 7
# Of a letter's size: a word's, and the least for a label that may be shortened instead.
_WORD_SIZE, _LEAST_SHARE = 0.85, 0.65
_TWO_LINES = 1.6  # widths of text, which leaves room for where the line breaks
_SMALL_MARKS = frozenset(".,':;")


class Key(DwellButton):
    """Its size never depends on its label. It leaves the focus in the text."""

    def __init__(self, name: str, label: str, run: Callable[[], object], width: int = 1) -> None:
        """`width` is its share of the row."""
        super().__init__()
        self.setObjectName(f"key:{name}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(QSize(_LEAST_SIDE, _LEAST_SIDE))
        self.share, self.word, self.may_shorten = width, "", False
        self.row: Sequence[Key] = [self]
        self.set_label(label)
        self.clicked.connect(lambda: run())

    def set_label(self, label: str, spoken: str = "") -> None:
        if label.lower() != self.word.lower():
            self.setDown(False)  # A press that began on another label must not end on this one.
            self.word_changed.emit()
        self.word = label
        self.setAccessibleName(spoken or label or "Empty")
        self.setEnabled(bool(label))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        room = self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0)
        font = painter.font()
        scale = min(1, (room.height() - _MARGIN) / self.fontMetrics().height())
        if self.may_shorten:
            scale = min(_WORD_SIZE * scale, max(self._fit(), _LEAST_SHARE * scale))
        elif len(self.word) > 1:
            # The words of a row are all of one size.
            words = (key for key in self.row if len(key.word) > 1 and not key.may_shorten)
            scale = min(_WORD_SIZE * scale, *(key._fit() for key in words))
        font.setPointSizeF(max(_LEAST_POINTS, font.pointSizeF() * scale))
        font.setBold(self.word in _SMALL_MARKS)
        painter.setFont(font)
        metrics, flags = painter.fontMetrics(), Qt.AlignmentFlag.AlignCenter.value
        length = room.width()
        if self.may_shorten and room.height() >= 2 * metrics.height():
            length, flags = round(_TWO_LINES * length), flags | Qt.TextFlag.TextWordWrap.value
        text = metrics.elidedText(self.word, Qt.TextElideMode.ElideRight, length)
        painter.drawText(room, flags, text)
        self._draw_progress(painter)

    def _fit(self) -> float:
        """Give the scale at which the label fills the key. Fonts round up to whole pixels."""
        needed = 1.1 * self.fontMetrics().horizontalAdvance(self.word) + 1
        return (self.width() - 2 * _MARGIN) / needed


class Panel(QWidget):
    def __init__(self, rows: Sequence[Sequence[Key]], settings: Settings) -> None:
        super().__init__()
        self.rows = rows
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        for keys in rows:
            row = QHBoxLayout()
            column.addLayout(row, 1)
            for key in keys:
                row.addWidget(key, key.share)
                key.row = keys
                Dwell(key, settings)
