"""The tray icon and its menu."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction, QCursor, QIcon
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from wordpilot.desktop.windows.view import View
from wordpilot.engine.service.settings import PAUSE_KEYS, Setting
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command, add_switch, literal
from wordpilot.gui.widgets.theme import icon

_MOST_RECENT = 8
_SIDE = 64


class TraySettings(Settings):
    programs_off = Setting[list[str]]([])  # the names of their files, in lower case


class Login(Protocol):
    def starts_at_login(self) -> bool: ...

    def start_at_login(self, is_wanted: bool) -> None: ...


class TrayIcon(QSystemTrayIcon):
    pause_toggled = Signal()
    window_wanted = Signal()
    turned_off = Signal()

    def __init__(self, settings: TraySettings, login: Login) -> None:
        super().__init__()
        self._settings, self._login = settings, login
        self._view = View()
        self._recent: list[str] = []  # programs; kept only in memory
        self.menu = menu = QMenu()
        menu.setDefaultAction(add_command(menu, "open", "&Open WordPilot", self.window_wanted.emit))
        self._pause = _add_tick(menu, "pause", "&Pause", self.pause_toggled.emit)
        self._programs = menu.addMenu("&Never suggest in")
        menu.addSeparator()
        add_switch(menu, settings, "learns_elsewhere", "&Learn from what I type")
        self._at_login = _add_tick(
            menu,
            "login",
            "&Start at login",
            lambda: login.start_at_login(self._at_login.isChecked()),
        )
        menu.addSeparator()
        add_command(menu, "off", "&Turn off", self.turned_off.emit)
        menu.aboutToShow.connect(self._refresh)
        self.setContextMenu(menu)
        self.activated.connect(self._open)
        self._draw()

    def follow(self, view: View) -> None:
        earlier, self._view = self._view, view
        if view.program and view.program != earlier.program:
            self._recent = list(dict.fromkeys([view.program, *self._recent]))[:_MOST_RECENT]
        if view.is_paused != earlier.is_paused:
            self._draw()
            self.showMessage("WordPilot", self.toolTip(), self.MessageIcon.NoIcon)
        if view.problem != earlier.problem:
            self.complain(view.problem)

    @Slot(str)
    def complain(self, problem: str) -> None:
        self.showMessage("WordPilot", problem, self.MessageIcon.Warning)

    def _draw(self) -> None:
        is_paused, key = self._view.is_paused, PAUSE_KEYS[self._settings.pause_key]
        self.setIcon(icon().pixmap(_SIDE, QIcon.Mode.Disabled if is_paused else QIcon.Mode.Normal))
        paused = f"WordPilot is paused. {key} starts it again."
        self.setToolTip(paused if is_paused else "WordPilot is on.")

    @Slot()
    def _refresh(self) -> None:
        self._pause.setChecked(self._view.is_paused)
        self._at_login.setChecked(self._login.starts_at_login())
        self._programs.clear()
        off = [name for name in self._settings.programs_off if isinstance(name, str)]
        for name in dict.fromkeys([*self._recent, *off]):
            turn = partial(self._turn_program, name)
            _add_tick(self._programs, name, literal(name), turn).setChecked(name in off)
        if self._programs.isEmpty():
            self._programs.addAction("Type in a program, and it is listed here").setEnabled(False)

    def _turn_program(self, name: str) -> None:
        off = self._settings.programs_off
        self._settings.programs_off = (
            [it for it in off if it != name] if name in off else [*off, name]
        )

    @Slot(QSystemTrayIcon.ActivationReason)
    def _open(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # One click shows the menu, so that neither the right button nor a double click is needed.
        if reason == self.ActivationReason.Trigger:
            self.menu.popup(QCursor.pos())
            self.menu.activateWindow()  # Or a click elsewhere would not close it.


def _add_tick(menu: QMenu, name: str, label: str, run: Callable[[], object]) -> QAction:
    action = add_command(menu, name, label, run)
    action.setCheckable(True)
    return action
