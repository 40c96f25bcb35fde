"""Turn suggestions in other applications on and off. Linux only."""

from PySide6.QtCore import QObject, Signal

from wordpilot.desktop.ibus.own_window import Claim
from wordpilot.engine.base.progress import Progress
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.jobs import Jobs
from wordpilot.gui.worker import Worker


class Elsewhere(Controller):
    """IBus may be slow to answer, so it is asked in the background."""

    found = Signal(bool)  # whether the input method is on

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


def _is_on(progress: Progress) -> bool:
    from wordpilot.desktop.ibus import switch

    return switch.is_on()


def _turn(progress: Progress) -> str:
    from wordpilot.desktop.ibus import switch

    on = not switch.is_on()
    (switch.turn_on if on else switch.turn_off)()
    return f"WordPilot is {'on' if on else 'off'} in other applications."
