"""Keep the window alive in the middle of a long command, and keep everything else in order.

While a command waits, the window is drawn and its timers run. The system holds back keys and
clicks, and whatever comes another way is put off, so each acts on the text as the command left it.
There is one event loop, and so one such queue.
"""

import time
from collections import deque
from collections.abc import Callable
from concurrent import futures
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QGuiApplication

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

PATIENCE = 0.04  # seconds that the window may go without its events
_ALL_BUT_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


class _Turns:
    def __init__(self) -> None:
        self.is_waiting = False  # whether the present event came in the middle of a command
        self._put_off: deque[Callable[[], object]] = deque()
        self._depth = 0
        self._since = 0.0

    def take(self, command: Callable[[], _Result]) -> _Result | None:
        """Run a command that may wait: now, or else after the one that is waiting."""
        if self.is_waiting:
            self._put_off.append(command)
            return None
        if not self._depth:
            self._since = time.monotonic()
        self._depth += 1
        try:
            return command()
        finally:
            self._depth -= 1
            while self._put_off and not self._depth:
                self._run_next()

    @property
    def is_due(self) -> bool:
        return self._may_wait and time.monotonic() - self._since >= PATIENCE

    def breathe(self) -> None:
        """Call this between the steps of long work."""
        if self.is_due:
            # At the start there is no window to draw yet.
            if any(window.isVisible() for window in QGuiApplication.topLevelWindows()):
                self.is_waiting = True
                try:
                    QGuiApplication.processEvents(_ALL_BUT_INPUT)
                finally:
                    self.is_waiting = False
            self._since = time.monotonic()

    def wait(self, job: Callable[[], _Result]) -> _Result:
        """Run a job that touches no widget on another thread."""
        if not self._may_wait:
            return job()
        with futures.ThreadPoolExecutor(1, "command") as thread:
            future = thread.submit(job)
            self.breathe()
            if futures.wait([future], PATIENCE).not_done:
                QGuiApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
                while futures.wait([future], PATIENCE / 4).not_done:
                    self.breathe()
                QGuiApplication.restoreOverrideCursor()
        return future.result()

    @property
    def _may_wait(self) -> bool:
        return bool(self._depth) and not self.is_waiting

    def _run_next(self) -> None:
        self._depth += 1
        try:
            self._put_off.popleft()()
        finally:
            self._depth -= 1


turns = _Turns()


def in_turn(command: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result | None]:
    @wraps(command)
    def take(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result | None:
        return turns.take(partial(command, *arguments, **options))

    return take
