"""Learn files or train a language in another process, so that typing never waits for it."""

import multiprocessing
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from wordpilot.engine.errors import explain
from wordpilot.engine.progress import Progress
from wordpilot.gui.banner import Banner

Result = TypeVar("Result")

_POLL_MS = 100
_STOP_SECONDS = 0.5


class LongJob(QObject):
    """Runs one job at a time, and shows its progress."""

    failed = Signal(str)

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner = banner
        self._running: tuple[BaseProcess, Connection, Callable[[Any], object]] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        banner.no.clicked.connect(self.stop)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, job: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        """`job` and its result must suit pickle."""
        # A fork would copy Qt's threads' locks without the threads.
        context = multiprocessing.get_context("spawn")
        reports, reporter = context.Pipe(duplex=False)
        process = context.Process(target=_run, args=(job, reporter))
        process.start()
        reporter.close()
        self._running = process, reports, then
        self._show(0, 1, "Starting")
        self._timer.start()

    @Slot()
    def stop(self) -> None:
        self._timer.stop()
        self._banner.hide()
        if self._running:
            (process, reports, _), self._running = self._running, None
            process.terminate()
            process.join(_STOP_SECONDS)
            process.kill()
            process.join()
            reports.close()

    def _show(self, done: int, total: int, stage: str) -> None:
        self._banner.progress.setValue(100 * done // total)
        self._banner.say(f"{stage}. You can go on typing.", no="Cancel", busy=True)

    @Slot()
    def _poll(self) -> None:
        while self._running and self._running[1].poll():
            _, reports, then = self._running
            try:
                kind, value = reports.recv()
            except EOFError:
                kind, value = "failed", "The work stopped early. It may have run out of memory."
            if kind == "progress":
                self._show(*value)
            else:
                self.stop()
                (then if kind == "done" else self.failed.emit)(value)


def _run(job: Callable[[Progress], object], reporter: Connection) -> None:
    # An exit, unlike the signal, lets the job remove its temporary files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            reporter.send(("done", job(lambda *step: reporter.send(("progress", step)))))
        except Exception as error:
            reporter.send(("failed", explain(error)))
