"""The list of the writer's words: search it, add to it and remove from it."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QLabel,
    QPushButton,
    QTreeView,
    QWidget,
)

from wordpilot.engine.base.messages import plural
from wordpilot.engine.personal.choices import Choice
from wordpilot.engine.personal.profile import OwnWord, Profile
from wordpilot.engine.text.words import bare
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.widgets.line_field import LineField

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_EMPTY = "No words yet. Your names and terms come here as you write them."
_COLUMNS = ("Word", "Status", "Recent uses")
_STATUS = {None: "Learned", Choice.ADDED: "Added", Choice.NEVER: "Never suggested"}


class WordPage(QWidget):
    def __init__(self, tasks: Words, may_add: bool) -> None:
        super().__init__()
        self._tasks, self._may_add = tasks, may_add
        self._all: list[tuple[str, OwnWord]] = []
        self._search = LineField(placeholderText="Search, or type a word to add")
        self._search.setObjectName("searchWords")
        self._search.setAccessibleName("Search, or type a word to add")
        self._add = QPushButton("&Add")
        self._add.setObjectName("addOwnWord")
        self._model = _Words(self)
        self._list = QTreeView(rootIsDecorated=False, uniformRowHeights=True)
        self._list.setObjectName("words")
        self._list.setAccessibleName("My words")
        self._list.setModel(self._model)
        self._list.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._remove = QPushButton("&Remove")
        self._remove.setObjectName("removeWords")
        self._empty = QLabel(_EMPTY, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self._empty.setObjectName("emptyList")
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 12, 0, 0)
        layout.addWidget(self._search, 0, 0)
        layout.addWidget(self._add, 0, 1)
        layout.addWidget(self._list, 1, 0)
        layout.addWidget(self._empty, 1, 0)
        self._empty.hide()
        layout.addWidget(self._remove, 1, 1, Qt.AlignmentFlag.AlignTop)
        self.setFocusProxy(self._search)
        tasks.listed_words.connect(self._take)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._add.click)
        self._add.clicked.connect(self._add_word)
        self._remove.clicked.connect(self._remove_words)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self._list, self._remove.click)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.setAutoRepeat(False)
        self._filter()

    @Slot(object)
    def _take(self, words: list[OwnWord]) -> None:
        row = self._list.currentIndex().row()
        self._all = [(bare(word.spelling), word) for word in words]
        self._empty.setVisible(not words)
        self._filter()
        self._list.setCurrentIndex(
            self._model.index(max(0, min(row, self._model.rowCount() - 1)), 0)
        )

    @Slot()
    def _filter(self) -> None:
        wanted = bare(self._search.text().strip())
        found = [entry for entry in self._all if wanted in entry[0]]
        found.sort(key=lambda entry: not entry[0].startswith(wanted))
        self._model.show([word for _, word in found])
        self._list.setCurrentIndex(self._model.index(0, 0))
        self._add.setEnabled(self._may_add and bool(wanted))
        self._remove.setEnabled(bool(found))

    @Slot()
    def _add_word(self) -> None:
        word = self._search.text().strip()
        self._search.selectAll()
        self._tasks.add(word)

    @Slot()
    def _remove_words(self) -> None:
        chosen = [
            self._model.words[row.row()] for row in self._list.selectionModel().selectedRows()
        ]

        def remove(profile: Profile) -> None:
            if hidden := [word.spelling for word in chosen if word.choice is Choice.NEVER]:
                profile.suggest_again(*hidden)
            if others := [word.spelling for word in chosen if word.choice is not Choice.NEVER]:
                profile.forget(*others)

        self._tasks.change(remove, f"Removed {plural(len(chosen), 'word')}.")


class _Words(QAbstractTableModel):
    """Tens of thousands of rows need a model: a widget item for each would take seconds."""

    words: Sequence[OwnWord] = ()

    def show(self, words: list[OwnWord]) -> None:
        self.beginResetModel()
        self.words = words
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.words)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return _COLUMNS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        word = self.words[index.row()]
        return (word.spelling, _STATUS[word.choice], f"{word.uses:,.0f}")[index.column()]
