"""Load the engine and predict off the window's thread."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from wordpilot.engine import Assistant, WordPilotError

# A load or prediction that takes longer than this is abandoned when the window closes.
_STOP_WAIT_SECONDS = 0.5


class Worker(QObject):
    """Answers only the newest request. Its signals arrive in the thread of their receiver."""

    answered = Signal(int, list)  # the request's revision, and words
    failed = Signal(str)

    def __init__(self, load: Callable[[], Assistant], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._load = load
        self._changed = threading.Condition()
        self._request: tuple[int, str, int] | None = None
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="predictions", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def request(self, revision: int, text: str, count: int) -> None:
        with self._changed:
            self._request = revision, text, count
            self._changed.notify()

    def stop(self) -> None:
        """No signal is sent after this."""
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self._thread.join(_STOP_WAIT_SECONDS)

    def _run(self) -> None:
        try:
            assistant = self._load()
        except Exception as error:
            self._report(error)
            return
        while request := self._next_request():
            revision, text, count = request
            try:
                words = [suggestion.text for suggestion in assistant.suggest(text, count)]
            except Exception as error:
                self._report(error)
                words = []
            with self._changed:
                if not self._stopped:
                    self.answered.emit(revision, words)

    def _next_request(self) -> tuple[int, str, int] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._request or self._stopped)
            request, self._request = self._request, None
            return None if self._stopped else request

    def _report(self, error: Exception) -> None:
        # Another exception's message could quote what was typed.
        known = isinstance(error, WordPilotError)
        message = str(error) if known else f"Suggestions failed ({type(error).__name__})."
        with self._changed:
            if not self._stopped:
                self.failed.emit(message)
