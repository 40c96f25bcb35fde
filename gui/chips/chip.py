"""A suggestion chip. It shows a word and reports that it was chosen."""

from html import escape

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt, Signal, Slot
from PySide6.QtGui import (
    QEnterEvent,
    QFocusEvent,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from wordpilot.engine import Kind, Suggestion
from wordpilot.gui.chips.phrase_label import draw_phrase
from wordpilot.gui.widgets.actions import literal
from wordpilot.gui.widgets.dwell_button import DwellButton
from wordpilot.gui.widgets.theme import set_state

_MARGIN = 10
_SMALLEST = 0.7  # of the usual size of a word
_LETTERS_BESIDE_KEY = 8  # With room for fewer, the key moves to the corner.
_BAR = 5
_TICK = ((0.1, 0.55), (0.35, 0.8), (0.85, 0.2))
_LONGEST_LABEL = 80  # of a snippet's text
_MARK_NAMES = {
    ".": "full stop",
    ",": "comma",
    "?": "question mark",
    "!": "exclamation mark",
    ":": "colon",
}


class Chip(DwellButton):
    chosen = Signal(object)  # its Suggestion
    reached = Signal(str)  # by the pointer, the focus or the scan; with its word

    def __init__(self, number: int, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(f"chip{number}")
        # A click leaves the caret in the editor.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # Enter presses it, as Space does.
        # A chip's size never depends on its word.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._number = number
        self._key = QLabel(self)
        self._key.setObjectName("key")
        self._key.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._room = QRect()  # for the word
        self.is_best = False
        self.has_caption = False  # under the word, which then stands higher
        self.suggestion: Suggestion | None = None
        self.set_suggestion(None, is_best=False)
        self.clicked.connect(self._choose)

    @property
    def word(self) -> str:
        return self.suggestion.text if self.suggestion else ""

    @property
    def spoken(self) -> str:
        if self._kind is Kind.PHRASE:
            # A voice passes over a last mark, which may be all that tells two chips apart.
            mark = _MARK_NAMES.get(self.word[-1])
            return f"{self.word[:-1]}, {mark}" if mark else self.word
        return self._label if self._kind is Kind.WORD else f"{self._label} ({self._kind.value})"

    @property
    def _kind(self) -> Kind:
        return self.suggestion.kind if self.suggestion else Kind.WORD

    @property
    def _label(self) -> str:
        end = None if self._kind is Kind.PHRASE else _LONGEST_LABEL
        return " ↵ ".join(self.word[:end].splitlines())

    @property
    def key(self) -> str:
        return self._key.text()

    def set_key(self, key: str, count: int) -> None:
        self._key.setText(key)
        self.setAccessibleDescription(f"Suggestion {self._number} of {count}, {key}")
        self._arrange()

    def set_suggestion(self, suggestion: Suggestion | None, is_best: bool) -> None:
        earlier = self.word
        self.suggestion, self.is_best = suggestion, is_best
        self.update()
        for kind in (Kind.CORRECTION, Kind.SNIPPET):
            set_state(self, kind.value, self._kind is kind)
        self.setText(literal(self._label))
        self.setToolTip(f"<p>{escape(self.word)}</p>" if self._kind is Kind.PHRASE else "")
        self.setAccessibleName(self.spoken or "No suggestion")
        self.setEnabled(bool(self.word))
        if self.word != earlier:
            # A press that began on another word must not end as a click on this one.
            self.setDown(False)
            self.word_changed.emit()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        letters = metrics.averageCharWidth() * (_LETTERS_BESIDE_KEY + 3)
        return QSize(letters + 6 * _MARGIN, metrics.height() + 3 * _MARGIN)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.reached.emit(self.word)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.reached.emit(self.word)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Centre the word beside the key, and shrink, then shorten, one that does not fit."""
        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        room = self._room.adjusted(0, 0, 0, -self.height() // 4 * self.has_caption)
        if self._kind is Kind.CORRECTION:
            room.setRight(min(room.right(), self._draw_tick(painter)))
        font = painter.font()
        font.setBold(self.is_best)
        # Fonts come in whole pixels, so leave room for one that rounds up.
        width = 1.1 * QFontMetrics(font).horizontalAdvance(self._label) + 1
        font.setPointSizeF(font.pointSizeF() * min(1, max(_SMALLEST, room.width() / width)))
        painter.setFont(font)
        if self.suggestion and self._kind is Kind.PHRASE:
            draw_phrase(painter, room, self._label, self.suggestion.word)
        else:
            # The writer has typed the beginning of a word, so its end tells more.
            modes = Qt.TextElideMode
            cut = modes.ElideRight if self._kind is Kind.SNIPPET else modes.ElideLeft
            text = painter.fontMetrics().elidedText(self._label, cut, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
        self._draw_progress(painter, _MARGIN, _BAR)

    def _draw_tick(self, painter: QPainter) -> int:
        """Mark a correction by more than its colour. Give where the room for the word ends."""
        side = min(self._key.height(), self.height() // 3)
        is_in_corner = self._key.property("corner")
        left, top = self.width() - _MARGIN - side, 3 if is_in_corner else (self.height() - side) / 2
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(painter.pen().color(), side / 9, c=Qt.PenCapStyle.RoundCap))
        painter.setOpacity(0.7)
        painter.drawPolyline([QPointF(left + x * side, top + y * side) for x, y in _TICK])
        painter.restore()
        return self.width() if is_in_corner else left

    def _arrange(self) -> None:
        narrow = self.width() < self.fontMetrics().averageCharWidth() * _LETTERS_BESIDE_KEY + 70
        set_state(self._key, "corner", narrow)
        self._key.adjustSize()
        if narrow:
            self._key.move(_MARGIN - 2, 3)
            self._room = self.rect().adjusted(_MARGIN // 2, _MARGIN, -_MARGIN // 2, 0)
        else:
            self._key.move(_MARGIN, (self.height() - self._key.height()) // 2)
            left = self._key.geometry().right() + _MARGIN // 2
            self._room = self.rect().adjusted(left, 0, -_MARGIN, 0)

    @Slot()
    def _choose(self) -> None:
        self.chosen.emit(self.suggestion)
