"""The menu for suggestions in other applications. Linux only."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.desktop.ibus.own_window import Claim
from wordpilot.engine.base.errors import explain
from wordpilot.engine.service.settings import PAUSE_KEYS
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command, add_switch


class ElsewhereMenu(QMenu):
    said = Signal(str)
    failed = Signal(str)
    _found = Signal(bool)  # whether the input method is on

    def __init__(self, settings: Settings, window: QWidget) -> None:
        super().__init__("&Other applications", window)
        self._settings = settings
        self._claim = Claim()
        self._thread = ThreadPoolExecutor(1, "input-method")
        self._switch = add_command(self, "elsewhere", "&Suggest in other applications", self._turn)
        self._switch.setCheckable(True)
        self._found.connect(self._switch.setChecked)
        add_switch(self, settings, "learns_elsewhere", "&Learn from what I type there")
        self.addSeparator()
        self._pause_keys = QActionGroup(self)
        for key, name in PAUSE_KEYS.items():
            choose = partial(setattr, settings, "pause_key", key)
            action = add_command(self, f"pauseKey-{key}", f"Pause with the {name} key", choose)
            action.setCheckable(True)
            self._pause_keys.addAction(action)
        self._tick_pause_key()
        settings.changed.connect(self._tick_pause_key)
        self.aboutToShow.connect(self._describe)

    @Slot(bool)
    def stand_aside(self, window_is_active: bool) -> None:
        self._claim.hold(window_is_active)

    @Slot()
    def _tick_pause_key(self) -> None:
        index = list(PAUSE_KEYS).index(self._settings.pause_key)
        self._pause_keys.actions()[index].setChecked(True)

    @Slot()
    def _describe(self) -> None:
        self._thread.submit(self._ask_ibus)

    def _turn(self) -> None:
        self._thread.submit(self._turn_over)

    # These two run on the thread, since IBus may be slow to answer.
    def _ask_ibus(self) -> None:
        from wordpilot.desktop.ibus import switch

        self._found.emit(switch.is_on())

    def _turn_over(self) -> None:
        from wordpilot.desktop.ibus import switch

        on = not switch.is_on()
        try:
            (switch.turn_on if on else switch.turn_off)()
        except Exception as error:
            self.failed.emit(explain(error))
        else:
            self.said.emit(f"WordPilot is {'on' if on else 'off'} in other applications.")
        self._ask_ibus()
