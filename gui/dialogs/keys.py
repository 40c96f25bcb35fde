"""The list of keys, made from the menus and the settings so that it is always true."""

from collections.abc import Iterator

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QMainWindow, QMenu, QTreeWidget, QTreeWidgetItem

from wordpilot.gui import keys
from wordpilot.gui.widgets.dialog import Dialog

_IN_THE_TEXT = [
    ("Take the whole grey phrase", "F4"),
    ("Take its next word", "F5"),
    ("Type a tab", "Ctrl+Tab"),
    ("Go to the chips and buttons, or back", "F6"),
    ("Go to the menus", "F10"),
    ("Close a message or Find; stop reading", "Esc"),
]


class KeysDialog(Dialog):
    def __init__(self, pick_keys: keys.PickKeys, window: QMainWindow) -> None:
        super().__init__("keysDialog", "Keys", QSize(520, 560), window)
        rows = [(f"Take word {n + 1}", pick_keys.label(n)) for n in range(pick_keys.count)]
        rows += [("Take the bold word", "Tab")] * pick_keys.tab + _IN_THE_TEXT
        rows += _commands(window.menuBar().actions())
        table = QTreeWidget()
        table.setRootIsDecorated(False)
        table.setObjectName("keys")
        table.setAccessibleName("Keys")
        table.setHeaderLabels(["Command", "Key"])
        table.addTopLevelItems([QTreeWidgetItem(list(row)) for row in rows])
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.page.addWidget(table)
        self.add_close_button()
        table.setFocus()


def _commands(actions: list[QAction]) -> Iterator[tuple[str, str]]:
    for action in actions:
        if menu := QMenu.menuInAction(action):
            yield from _commands(menu.actions())
        elif action.isVisible() and action.shortcuts():
            yield action.text().replace("&", "").removesuffix("…"), keys.name(action.shortcut())
