"""Learn files or train a language in another process, so that typing never waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from wordpilot.engine.base.child import Child, Result
from wordpilot.engine.base.errors import explain
from wordpilot.engine.base.progress import Progress
from wordpilot.gui.widgets.banner import Banner

_POLL_MS = 100


class LongJob(QObject):
    """Runs one job at a time, and shows its progress."""

    failed = Signal(str)

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner = banner
        self._running: tuple[Child[Any], Future[Any], Callable[[Any], object]] | None = None
        self._steps: list[tuple[int, int, str]] = []
        self._listener = ThreadPoolExecutor(1, "long-job")
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        banner.no.clicked.connect(self.stop)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, job: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        """`job` and its result must suit pickle."""
        child = Child(job)
        # A list of its own, which a stopped job's last reports cannot reach.
        steps = self._steps = [(0, 1, "Starting")]
        outcome = self._listener.submit(child.result, lambda *step: steps.append(step))
        self._running = child, outcome, then
        self._show_progress()
        self._timer.start()

    @Slot()
    def stop(self) -> None:
        self._timer.stop()
        self._banner.hide()
        if self._running:
            (child, _, _), self._running = self._running, None
            child.stop()

    def _show_progress(self) -> None:
        while self._steps:
            done, total, stage = self._steps.pop(0)
            self._banner.progress.setValue(100 * done // total)
            self._banner.say(f"{stage}. You can go on typing.", no="Cancel", busy=True)

    @Slot()
    def _poll(self) -> None:
        self._show_progress()
        if self._running and self._running[1].done():
            _, outcome, then = self._running
            self.stop()
            try:
                result = outcome.result()
            except Exception as error:
                self.failed.emit(explain(error))
            else:
                then(result)
