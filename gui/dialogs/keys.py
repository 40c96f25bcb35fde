"""The list of keys, made from the menus and the settings so that it is always true."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QMainWindow,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
)

from wordpilot.gui import keys
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import plain_label
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.line_field import LineField

Row = tuple[str, str]  # what is done, and its key

_ELSEWHERE: dict[str, list[Row]] = {
    "In the list of corrections": [
        ("Take a correction", "Its number, or Enter"),
        ("Keep the word as it is", "F12"),
        ("Go to the marked word before", "F7"),
        ("Hear what a correction means", keys.name(QKeySequence("Ctrl+D"))),
    ],
    "In Check my writing": [
        ("Take a correction", "Its number, or Enter"),
        ("Skip", "S"),
        ("Keep the word always", "K"),
        ("Hear the sentence", "H"),
        ("Go back", keys.name(QKeySequence.StandardKey.Undo)),
    ],
    "In Messages": [
        ("Choose a message", "Up, Down"),
        ("Change the group", "Left, Right"),
        ("Insert the message", "Enter"),
        ("Remove the message", "Delete"),
    ],
    "In Find": [("Next match", "Enter"), ("Previous match", "Shift+Enter")],
}


class KeysDialog(Dialog):
    def __init__(self, settings: Settings, window: QMainWindow) -> None:
        super().__init__("keysDialog", "Keys", QSize(540, 580), window)
        groups = {"While you write": list(_while_writing(settings))}
        groups |= {plain_label(each): list(_commands(each)) for each in window.menuBar().actions()}
        search = LineField(placeholderText="Search for a command or a key")
        search.setObjectName("searchKeys")
        search.setAccessibleName("Search for a command or a key")
        search.textChanged.connect(self._filter)
        self._groups: list[tuple[QTreeWidgetItem, list[QTreeWidgetItem]]] = []
        table = QTreeWidget()
        table.setRootIsDecorated(False)
        table.setItemsExpandable(False)
        table.setObjectName("keys")
        table.setAccessibleName("Keys")
        table.setHeaderLabels(["Command", "Key"])
        table.setHeaderHidden(True)
        table.setIndentation(12)
        table.header().setStretchLastSection(False)
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        bold = self.font()
        bold.setBold(True)
        for title, rows in (groups | _ELSEWHERE).items():
            group = QTreeWidgetItem(table, [title])
            group.setFont(0, bold)
            items = [QTreeWidgetItem(group, list(row)) for row in rows]
            self._groups.append((group, items))
            for item, row in zip(items, rows, strict=True):
                # A screen reader says only the cell that it is on.
                item.setData(0, Qt.ItemDataRole.AccessibleTextRole, ": ".join(row))
            group.setExpanded(True)
        self.page.addWidget(search)
        self.page.addWidget(table)
        self.add_close_button()
        search.setFocus()

    @Slot(str)
    def _filter(self, text: str) -> None:
        words = text.lower().split()
        for group, items in self._groups:
            for item in items:
                row = f"{group.text(0)} {item.text(0)} {item.text(1)}".lower()
                item.setHidden(not all(word in row for word in words))
            group.setHidden(all(item.isHidden() for item in items))


def _while_writing(settings: Settings) -> Iterator[Row]:
    picks = settings.picks
    for index in range(picks.count):
        yield f"Take suggestion {index + 1}", picks.label(index)
    if picks.tab:
        yield "Take the bold suggestion", "Tab"
    yield "Take the whole grey phrase", "F4"
    yield "Take its next word", "F5"
    if settings.scans:
        yield "Start the scan, and choose", settings.switch
        if settings.second_switch:
            yield "Move the scan on", settings.second_switch
    if settings.adds_capitals or settings.corrects_slips:
        yield "Take back an automatic change", "Backspace"
    yield "Type a tab", "Control+Tab" if sys.platform == "darwin" else "Ctrl+Tab"
    yield "Go to the buttons, or back to the text", "F6"
    yield "Go to the menus", "F10"
    yield "Close a notice, a meaning or Find", "Esc"


def _commands(action: QAction) -> Iterator[Row]:
    # A key that a widget handles follows a tab in the label.
    key = keys.name(action.shortcut()) or action.text().partition("\t")[2]
    if menu := QMenu.menuInAction(action):
        for each in menu.actions():
            yield from _commands(each)
    elif key and action.isVisible():
        yield action.whatsThis() or plain_label(action), key
