"""The row of suggestion chips. It shows words and reports which one was chosen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

CHIP_COUNT = 3
_MARGIN = 10
_SMALLEST = 0.7  # of the usual size of a word


class Chip(QPushButton):
    chosen = Signal(str)

    def __init__(self, number: int, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(f"chip{number}")
        # A click leaves the caret in the editor.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # A chip's size never depends on its word.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        shortcuts = f"F{number}, Alt+{number}" + (" or Tab" if number == 1 else "")
        self.setToolTip(shortcuts)
        self.setAccessibleDescription(f"Suggestion {number}: {shortcuts}")
        self._key = QLabel(f"F{number}")
        self._key.setObjectName("key")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        layout.addWidget(self._key, 0, Qt.AlignmentFlag.AlignVCenter)
        layout.addStretch()
        self.word = ""
        self._is_best = False
        self.setEnabled(False)
        self.clicked.connect(self._choose)

    def set_word(self, word: str, is_best: bool) -> None:
        if word != self.word:
            # A press that began on another word must not end as a click on this one.
            self.setDown(False)
        self.word, self._is_best = word, is_best
        self.update()
        self.setText(word.replace("&", "&&"))  # A lone & makes a shortcut.
        self.setEnabled(bool(word))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Centre the word beside the key, and shrink, then shorten, one that does not fit."""
        option = QStyleOptionButton()
        self.initStyleOption(option)
        painter = QStylePainter(self)
        painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
        room = self.rect().adjusted(self._key.geometry().right() + _MARGIN // 2, 0, -_MARGIN, 0)
        font = painter.font()
        font.setBold(self._is_best)
        # Fonts come in whole pixels, so leave room for one that rounds up.
        width = 1.1 * QFontMetrics(font).horizontalAdvance(self.word) + 1
        font.setPointSizeF(font.pointSizeF() * min(1, max(_SMALLEST, room.width() / width)))
        painter.setFont(font)
        # The writer has typed the beginning, so the end tells more.
        text = painter.fontMetrics().elidedText(self.word, Qt.TextElideMode.ElideLeft, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)

    @Slot()
    def _choose(self) -> None:
        self.chosen.emit(self.word)


class ChipRow(QWidget):
    chosen = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)
        self._chips = [Chip(number) for number in range(1, CHIP_COUNT + 1)]
        for chip in self._chips:
            layout.addWidget(chip, 1)
            chip.chosen.connect(self.chosen)

    @property
    def words(self) -> list[str]:
        return [chip.word for chip in self._chips]

    def show_words(self, words: Sequence[str], best: str = "") -> None:
        """Words keep their chips as letters are typed, so the `best` one is marked."""
        for chip, word in zip(self._chips, words, strict=True):
            chip.set_word(word, word == best)
