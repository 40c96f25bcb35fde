"""The menu for suggestions in other applications. Linux only."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.errors import explain
from wordpilot.gui.actions import add_command, add_switch
from wordpilot.gui.ibus.own_window import Claim
from wordpilot.gui.settings import Settings
from wordpilot.gui.shared_settings import PAUSE_KEYS


class ElsewhereMenu(QMenu):
    said = Signal(str)
    failed = Signal(str)

    def __init__(self, settings: Settings, window: QWidget) -> None:
        super().__init__("&Other applications", window)
        self._settings = settings
        self._claim = Claim()
        self._thread = ThreadPoolExecutor(1, "input-method")
        self._switch = add_command(self, "elsewhere", "&Suggest in other applications", self._turn)
        self._switch.setCheckable(True)
        self._learns = add_switch(
            self, settings, "learns_elsewhere", "&Learn from what I type there"
        )
        self.addSeparator()
        keys = QActionGroup(self)
        for key, name in PAUSE_KEYS.items():
            choose = partial(setattr, settings, "pause_key", key)
            action = add_command(self, f"pauseKey-{key}", f"Pause with the {name} key", choose)
            action.setCheckable(True)
            action.setChecked(key == settings.pause_key)
            keys.addAction(action)
        self.aboutToShow.connect(self._describe)

    @Slot(bool)
    def stand_aside(self, window_is_active: bool) -> None:
        self._claim.hold(window_is_active)

    @Slot()
    def _describe(self) -> None:
        from wordpilot.gui.ibus import switch

        self._switch.setChecked(switch.is_on())
        # The command line may have changed it.
        self._settings.load()
        self._learns.setChecked(self._settings.learns_elsewhere)

    def _turn(self) -> None:
        from wordpilot.gui.ibus import switch

        on = not switch.is_on()
        turned = self._thread.submit(switch.turn_on if on else switch.turn_off)
        turned.add_done_callback(partial(self._report, on))

    def _report(self, on: bool, turned: Future[None]) -> None:
        if isinstance(error := turned.exception(), Exception):
            self.failed.emit(explain(error))
        else:
            self.said.emit(f"WordPilot is {'on' if on else 'off'} in other applications.")
