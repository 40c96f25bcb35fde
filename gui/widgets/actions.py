"""Put commands and switches in menus."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from wordpilot.gui.keys import for_this_system
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.turns import turns


def add_command(
    menu: QMenu, name: str, label: str, run: Callable[[], object], *keys: str
) -> QAction:
    """Add an item with the object name `name`. Help lists it if it has `keys`."""
    action = menu.addAction(label)
    action.setObjectName(name)
    action.setShortcuts([QKeySequence(for_this_system(key)) for key in keys])
    # A key that is held a little too long must act once.
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: turns.take(run))
    return action


def add_switch(menu: QMenu, settings: Settings, name: str, label: str, *keys: str) -> QAction:
    """Add an item that turns the setting `name` on and off."""
    action = add_command(
        menu, name, label, lambda: setattr(settings, name, action.isChecked()), *keys
    )
    action.setCheckable(True)
    settings.follow(lambda: action.setChecked(getattr(settings, name)))
    return action


def add_choice(menu: QMenu, name: str, label: str, run: Callable[[], object]) -> QAction:
    """Add an item that is ticked in place of the menu's other choices."""
    action = add_command(menu, name, label, run)
    action.setCheckable(True)
    action.setActionGroup(menu.findChild(QActionGroup) or QActionGroup(menu))
    return action


def plain_label(action: QAction) -> str:
    return action.text().partition("\t")[0].replace("&", "").removesuffix("…")


def literal(text: str) -> str:
    """Keep the user's text from making a shortcut or a column in a menu or on a button."""
    return " ".join(text.replace("&", "&&").split())
