"""Start Qt, and join the tray icon and the list to the server."""

import os
import sys
import threading

assert sys.platform == "win32"

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QApplication

from wordpilot.desktop.windows import switch
from wordpilot.desktop.windows.server import Server
from wordpilot.desktop.windows.view import View
from wordpilot.gui.tray.icon import TrayIcon, TraySettings
from wordpilot.gui.tray.popup import Popup


def run() -> None:
    if not (wait_for_stop := switch.become_tray()):
        return
    application = QApplication(["wordpilot"])
    application.setApplicationName("WordPilot")
    application.setStyle("Fusion")
    application.setQuitOnLastWindowClosed(False)
    tray = _Tray()

    def obey() -> None:
        wait_for_stop()
        tray.ended.emit()

    threading.Thread(target=obey, daemon=True).start()
    application.exec()
    tray.icon.hide()
    tray.server.stop()
    # A call into a program that has hung must not keep the tray alive.
    os._exit(0)


class _Tray(QObject):
    shown = Signal(object)  # a View, from the server's thread
    ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._settings = settings = TraySettings(self)
        settings.load()
        self._popup, self.icon = Popup(settings), TrayIcon(settings, switch)
        self.shown.connect(self._show)
        self.ended.connect(self._end)
        self.server = server = Server(self.shown.emit, self.ended.emit)
        settings.follow(self._choose)
        settings.failed.connect(self.icon.complain)
        self._popup.chosen.connect(server.click)
        self.icon.pause_toggled.connect(server.toggle_pause)
        self.icon.window_wanted.connect(switch.start)
        self.icon.turned_off.connect(self._turn_off)
        self.icon.show()

    @Slot()
    def _choose(self) -> None:
        settings = self._settings
        self.server.choose(settings.pick_keys, settings.tab_picks, settings.programs_off)

    @Slot(object)
    def _show(self, view: View) -> None:
        self._popup.offer(view.chips, view.caret)
        self.icon.follow(view)

    @Slot()
    def _turn_off(self) -> None:
        switch.start_at_login(False)
        self._end()

    @Slot()
    def _end(self) -> None:
        QApplication.exit()
