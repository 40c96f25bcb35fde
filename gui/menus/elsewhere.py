"""The menu for suggestions in other applications. Linux and Windows only."""

import sys
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.service.settings import PAUSE_KEYS
from wordpilot.gui.controllers.elsewhere import Elsewhere
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_choice, add_command, add_switch


def elsewhere_menu(elsewhere: Elsewhere, settings: Settings, window: QWidget) -> QMenu:
    menu = QMenu("&Other applications", window)
    switch = add_command(menu, "elsewhere", "&Suggest in other applications", elsewhere.turn)
    switch.setCheckable(True)
    elsewhere.found.connect(switch.setChecked)
    menu.aboutToShow.connect(elsewhere.look)
    add_switch(menu, settings, "learns_elsewhere", "&Learn from what I type there")
    if sys.platform == "win32":
        from wordpilot.desktop.windows import switch as tray

        login = add_command(
            menu, "login", "Start at lo&gin", lambda: tray.start_at_login(login.isChecked())
        )
        login.setCheckable(True)
        menu.aboutToShow.connect(lambda: login.setChecked(tray.starts_at_login()))
    menu.addSeparator()
    choices = {}
    for key, name in PAUSE_KEYS.items():
        choose = partial(setattr, settings, "pause_key", key)
        choices[key] = add_choice(menu, f"pauseKey-{key}", f"Pause with the {name} key", choose)
    settings.follow(lambda: choices[settings.pause_key].setChecked(True))
    return menu
