"""Run slow work in the background, and bring its progress and its outcome to the window."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any

from wordpilot.engine.base.child import Child, Result
from wordpilot.engine.base.errors import explain
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.service.service import Call


class Jobs:
    """Runs jobs one after another. Nothing is heard of a job once it is cancelled."""

    def __init__(self, deliver: Callable[[Call], object], failed: Callable[[str], object]) -> None:
        """`deliver` has a call made on the window's thread."""
        self._deliver, self._failed = deliver, failed
        self._thread = ThreadPoolExecutor(1, "jobs")
        self._lock = threading.Lock()
        self._wanted: dict[object, Child[Any] | None] = {}

    @property
    def is_running(self) -> bool:
        return bool(self._wanted)

    def start(
        self,
        job: Callable[[Progress], Result],
        then: Callable[[Result], object],
        progress: Progress = lambda *step: None,
        *,
        in_child: bool = False,
    ) -> None:
        """A job in a child process leaves the GIL free, but it and its result must suit pickle."""
        ticket, child = object(), Child(job) if in_child else None
        self._wanted[ticket] = child

        def send(receiver: Callable[..., object], *values: object) -> None:
            with self._lock:
                if ticket not in self._wanted:
                    raise CancelledError
                self._deliver(lambda: ticket in self._wanted and receiver(*values))

        def end(receiver: Callable[[object], object], outcome: object) -> None:
            del self._wanted[ticket]
            receiver(outcome)

        def run() -> None:
            try:
                if child or ticket in self._wanted:  # A stopped child's pipe must still be closed.
                    send(end, then, (child.result if child else job)(partial(send, progress)))
            except Exception as error:
                send(end, self._failed, explain(error))

        self._thread.submit(run)

    def cancel(self) -> None:
        """A child ends at once, and a job on the thread when it next reports progress."""
        with self._lock:
            cancelled, self._wanted = self._wanted, {}
        for child in filter(None, cancelled.values()):
            child.stop()
