"""The chips together: in rows under the editor, or floating beside its cursor."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from PySide6.QtCore import QPoint, Qt, Signal, Slot
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from wordpilot.engine import Suggestion
from wordpilot.engine.service.settings import MOST_CHIPS
from wordpilot.engine.text.context import typed_word
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.keys import PickKeys
from wordpilot.gui.widgets.theme import set_state

_GAP = 8
_FEWEST_COLUMNS = 3


class ChipRow(QWidget):
    chosen = Signal(object)  # a Suggestion
    changed = Signal()  # the words are new

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._editor = editor
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._shape = (0, 0)  # how many chips, in how many columns
        self._floating = False
        self.all_chips = [Chip(number, self) for number in range(1, MOST_CHIPS + 1)]
        self.chips: list[Chip] = []  # those in use
        for chip in self.all_chips:
            chip.chosen.connect(self.chosen)
        editor.updateRequest.connect(self._follow_cursor)

    @property
    def suggestions(self) -> list[Suggestion | None]:
        return [chip.suggestion for chip in self.chips]

    @property
    def filled(self) -> list[Chip]:
        return [chip for chip in self.chips if chip.word]

    @property
    def spoken(self) -> str:
        return ", ".join(f"{chip.key} {chip.spoken}" for chip in self.filled)

    def configure(self, keys: PickKeys, font: QFont) -> None:
        self.chips = self.all_chips[: keys.count]
        for index, chip in enumerate(self.all_chips):
            chip.setVisible(index < keys.count)
            if index < keys.count:
                chip.setFont(font)
                chip.set_key(keys.label(index), keys.count)
            else:
                chip.set_suggestion(None, is_best=False)
        self._arrange()

    def place(self, page: QBoxLayout, *, floating: bool) -> None:
        """Take a place in `page` under the editor, or leave it to float."""
        self._floating = floating
        set_state(self, "floating", floating)
        page.removeWidget(self)
        if not floating:
            page.insertWidget(page.indexOf(self._editor) + 1, self)
            self.show()
        self.raise_()
        self._follow_cursor()

    def show_suggestions(
        self, suggestions: Sequence[Suggestion | None], best: Suggestion | None = None
    ) -> None:
        """Words keep their chips as letters are typed, so the `best` one is marked."""
        for chip, suggestion in zip_longest(self.chips, suggestions[: len(self.chips)]):
            chip.set_suggestion(suggestion, suggestion is not None and suggestion == best)
        self._follow_cursor()
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = len(self.chips)
        fitting = max(_FEWEST_COLUMNS, self.width() // self.all_chips[0].sizeHint().width())
        shape = count, ceil(count / ceil(count / fitting))
        if shape == self._shape:
            return
        self._shape = _, columns = shape
        for index, chip in enumerate(self.all_chips):
            self._grid.removeWidget(chip)
            self._grid.setColumnStretch(index, int(index < columns))
        for index, chip in enumerate(self.chips):
            self._grid.addWidget(chip, *divmod(index, columns))

    @Slot()
    def _follow_cursor(self) -> None:
        if not self._floating:
            return
        editor, view = self._editor, self._editor.viewport()
        caret = editor.cursorRect()
        self.setVisible(bool(self.filled) and view.rect().intersects(caret))
        wanted = len(self.chips) * (self.chips[0].sizeHint().width() + _GAP)
        self.resize(min(wanted, view.width() - 2 * _GAP), self.height())
        self.resize(self.width(), self._grid.sizeHint().height())
        # The chips stand at the start of the word, so they keep still while it is typed.
        typed = typed_word(editor.surroundings.before) or ""
        start = editor.textCursor().selectionStart() - document.qt_length(typed)
        left = editor.cursorRect(document.select(editor.document(), start, start)).left()
        top = caret.bottom() + _GAP
        if top + self.height() > view.height() and caret.top() >= self.height() + _GAP:
            top = caret.top() - self.height() - _GAP
        left = max(_GAP, min(left, view.width() - self.width() - _GAP))
        self.move(editor.pos() + view.pos() + QPoint(left, top))
