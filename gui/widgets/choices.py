"""A numbered list of corrections, each beside its meaning."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from wordpilot.engine.meanings.hints import Meaning

Choice = tuple[str, Meaning | None]

_MARGINS = 80  # of the dialog and the list, and a scroll bar


class Choices(QTreeWidget):
    def __init__(self, font: QFont) -> None:
        super().__init__()
        self.setObjectName("choices")
        self.setFont(font)
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self._choices: Sequence[Choice] = ()

    @property
    def current(self) -> Choice | None:
        row = self.currentIndex().row()
        return self._choices[row] if row >= 0 else None

    def has_room_for(self, meaning: str) -> bool:
        room = self.window().width() - self.sizeHintForColumn(0) - _MARGINS
        return self.fontMetrics().horizontalAdvance(meaning) <= room

    def offer(self, choices: Sequence[Choice]) -> None:
        """The first becomes the current one, with no signal."""
        self.blockSignals(True)
        self.clear()
        self._choices = choices
        bold = self.font()
        bold.setBold(True)
        for number, (word, meaning) in enumerate(choices, 1):
            text = meaning.text if meaning else ""
            item = QTreeWidgetItem(self, [f"{number}   {word}   ", text])
            item.setFont(0, bold)
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{word}, {text}".strip(", "))
        self.setCurrentIndex(self.model().index(0, 0))
        self.blockSignals(False)
        rows = sum(map(self.sizeHintForRow, range(len(choices))))
        self.setFixedHeight(rows + 2 * self.frameWidth() + 4)
