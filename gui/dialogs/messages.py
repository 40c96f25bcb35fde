"""The Messages dialog: find a kept message or a repeated sentence, and insert it."""

from PySide6.QtCore import QEvent, QObject, QSize, QStringListModel, Qt, Signal, Slot
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QLabel,
    QListView,
    QListWidget,
    QPushButton,
    QWidget,
)

from wordpilot.engine.personal.messages import Message
from wordpilot.engine.personal.sentences import wording
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.dialogs.message_form import MessageForm
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.line_field import LineField
from wordpilot.gui.widgets.question import ask

_Key = Qt.Key
_ALL, _REPEATED = "All", "Often written"
_SEARCH = "Search, or type a new message"
_HELP = "Up and Down choose a message, and Enter inserts it. Left and Right change the group."
_EMPTY = "No messages yet. Choose New, or just write: a sentence that you write twice comes here."
_QUOTED = 200  # characters of a message, in a question


class MessagesDialog(Dialog):
    chosen = Signal(str)

    def __init__(self, tasks: Words, search: str, font: QFont, parent: QWidget) -> None:
        """The messages are shown in the `font` that the writer has chosen for their text."""
        super().__init__("messagesDialog", "Messages", QSize(760, 520), parent)
        self._tasks = tasks
        self._all: list[tuple[str, Message]] | None = None  # each after its wording
        self._shown: list[Message] = []
        self._names: list[str] = []  # of the groups
        self._wanted = ""  # the message to go to when the list is next read
        self._inserts_when_listed = False
        self._search = LineField(search, placeholderText=_SEARCH)
        self._search.setFont(font)
        self._groups, self._list, self._model = QListWidget(), QListView(), QStringListModel(self)
        self._list.setModel(self._model)
        self._list.setFont(font)
        self._list.setWordWrap(True)
        self._list.setLayoutMode(QListView.LayoutMode.Batched)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._help = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._help.setObjectName("messagesHelp")
        grid = QGridLayout()
        self.page.addLayout(grid)
        for part, name, label, place in (
            (self._search, "searchMessages", _SEARCH, (0, 1, 1, 1)),
            (self._list, "messageList", "Messages", (1, 1, 1, 1)),
            (self._groups, "messageGroups", "Groups", (0, 0, 2, 1)),
        ):
            part.setObjectName(name)
            part.setAccessibleName(label)
            part.installEventFilter(self)
            grid.addWidget(part, *place)
        for view in (self._list, self._groups):
            view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
            view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._groups.setMaximumWidth(22 * self.fontMetrics().averageCharWidth())
        grid.setColumnStretch(1, 1)
        self.page.addWidget(self._help)
        self._add_buttons()
        self._search.textChanged.connect(self._filter)
        self._groups.currentRowChanged.connect(self._filter)
        self._list.selectionModel().currentChanged.connect(self._enable)
        self._list.doubleClicked.connect(self._insert)
        tasks.listed_messages.connect(self._take)
        tasks.changed.connect(self._read_again)
        tasks.failed.connect(self._help.setText)
        tasks.list_messages()
        self._search.setFocus()

    def _add_buttons(self) -> None:
        self._inserting = self.add_button("insertMessage", "&Insert")
        self._adding = self.add_button("newMessage", "&New…")
        self._changing = self.add_button("changeMessage", "&Change…")
        self._removing = self.add_button("removeMessage", "&Remove")
        self.add_close_button()
        self._inserting.setDefault(True)
        self._inserting.clicked.connect(self._insert)
        self._adding.clicked.connect(self._add)
        self._changing.clicked.connect(self._change)
        self._removing.clicked.connect(self._remove)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The same few keys work wherever the focus is, so Tab is never needed."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key, is_search = event.key(), watched is self._search
        is_editing = is_search and bool(self._search.text())
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self._inserts_when_listed = self._all is None
            self._press(self._inserting if self._shown else self._adding, event)
        elif key in (_Key.Key_Left, _Key.Key_Right) and not is_editing:
            step = 1 if key == _Key.Key_Right else -1
            count = max(1, self._groups.count())
            self._groups.setCurrentRow((self._groups.currentRow() + step) % count)
        elif key == _Key.Key_Delete and not (is_search and self._has_text_to_delete()):
            self._press(self._removing, event)
        elif is_search and key in (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown):
            self._list.setFocus()  # A screen reader follows the focus.
            QApplication.sendEvent(self._list, event)
        elif not is_search and (key == _Key.Key_Backspace or event.text().strip().isalnum()):
            self._search.setFocus()
            QApplication.sendEvent(self._search, event)
        else:
            return False
        return True

    def _has_text_to_delete(self) -> bool:
        search = self._search
        return search.hasSelectedText() or bool(search.text()[search.cursorPosition() :])

    def _press(self, button: QPushButton, event: QKeyEvent) -> None:
        if self._all is not None and not event.isAutoRepeat():
            button.click()

    @property
    def _current(self) -> Message | None:
        row = self._list.currentIndex().row()
        return self._shown[row] if 0 <= row < len(self._shown) else None

    @property
    def _group(self) -> str:
        """Give the name of the chosen group, if it is one of the writer's."""
        row = self._groups.currentRow()
        return self._names[row - 1] if 0 < row <= len(self._names) else ""

    @Slot()
    def _read_again(self) -> None:
        self._tasks.list_messages()

    @Slot(object)
    def _take(self, messages: list[Message]) -> None:
        row, chosen = self._list.currentIndex().row(), self._groups.currentItem()
        label = chosen.text() if chosen else _ALL
        self._all = [(f" {wording(f'{each.text} {each.group}')}", each) for each in messages]
        self._names = [*dict.fromkeys(each.group for each in messages if each.group)]
        labels = [_ALL, *self._names, _REPEATED]
        self._groups.clear()
        self._groups.addItems(labels)
        self._groups.setCurrentRow(labels.index(label) if label in labels else 0)
        texts = [each.text for each in self._shown]
        if self._wanted and self._wanted not in texts:
            self._search.clear()
            self._groups.setCurrentRow(0)
            texts = [each.text for each in self._shown]
        row = texts.index(self._wanted) if self._wanted in texts else min(row, len(texts) - 1)
        self._list.setCurrentIndex(self._model.index(max(0, row)))
        self._wanted = ""
        if self._inserts_when_listed:
            self._insert()

    @Slot()
    def _filter(self) -> None:
        """Each word of the search must begin a word of the message."""
        search = wording(self._search.text())
        parts, row, group = search.split(), self._groups.currentRow(), self._group
        found = [
            (not key.startswith(f" {search}"), each)
            for key, each in self._all or ()
            if all(f" {part}" in key for part in parts)
            and (row < 1 or (each.group == group if group else not each.is_kept))
        ]
        self._shown = [each for _, each in sorted(found, key=lambda entry: entry[0])]
        self._model.setStringList([each.text for each in self._shown])
        self._list.setAccessibleName(f"Messages: {group or (_REPEATED if row > 0 else _ALL)}")
        self._list.setCurrentIndex(self._model.index(0))
        self._enable()

    @Slot()
    def _enable(self) -> None:
        current, may_add = self._current, self._tasks.may_add
        self._inserting.setEnabled(bool(current))
        self._removing.setEnabled(bool(current))
        self._adding.setEnabled(may_add)
        self._changing.setEnabled(bool(current) and may_add)
        self._changing.setText("&Keep…" if current and not current.is_kept else "&Change…")
        if current:
            self._help.setText(_HELP)
        elif not may_add:
            self._help.setText("No message is found. Private mode is on, so none can be added.")
        else:
            is_new = self._search.text().strip()
            self._help.setText("Enter keeps this as a new message." if is_new else _EMPTY)

    @Slot()
    def _insert(self) -> None:
        if current := self._current:
            self.accept()
            self.chosen.emit(current.text)

    @Slot()
    def _add(self) -> None:
        self._open_form(Message(self._search.text(), self._group, is_kept=False))

    @Slot()
    def _change(self) -> None:
        if current := self._current:
            self._open_form(current)

    def _open_form(self, message: Message) -> None:
        form = MessageForm(self._tasks, message, self._names, self)
        form.accepted.connect(lambda: setattr(self, "_wanted", form.text))
        form.open()

    @Slot()
    def _remove(self) -> None:
        current = self._current
        if current and ask(self, f"Remove “{current.text[:_QUOTED]}” for good?", "&Remove"):
            self._tasks.change(lambda it: it.remove_messages(current.text), "Removed the message.")
