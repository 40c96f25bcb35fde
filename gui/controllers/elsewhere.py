"""Turn suggestions in other applications on and off. Linux and Windows only."""

import sys
from types import ModuleType

from PySide6.QtCore import QObject, Signal

from wordpilot.engine.base.progress import Progress
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.jobs import Jobs
from wordpilot.gui.worker import Worker

if sys.platform == "win32":
    from wordpilot.desktop.windows.switch import Claim
else:
    from wordpilot.desktop.ibus.own_window import Claim


class Elsewhere(Controller):
    """IBus and the tray may be slow to answer, so they are asked in the background."""

    found = Signal(bool)  # whether it is on

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = Jobs(worker.deliver, self.failed.emit)
        self._claim = Claim()

    def stand_aside(self, window_is_active: bool) -> None:
        self._claim.hold(window_is_active)

    def look(self) -> None:
        self._jobs.start(_is_on, self.found.emit)

    def turn(self) -> None:
        self._jobs.start(_turn, self.said.emit)
        self.look()


def _switch() -> ModuleType:
    if sys.platform == "win32":
        from wordpilot.desktop.windows import switch
    else:
        from wordpilot.desktop.ibus import switch
    return switch


def _is_on(progress: Progress) -> bool:
    return bool(_switch().is_on())


def _turn(progress: Progress) -> str:
    switch = _switch()
    on = not switch.is_on()
    (switch.turn_on if on else switch.turn_off)()
    return f"WordPilot is {'on' if on else 'off'} in other applications."
