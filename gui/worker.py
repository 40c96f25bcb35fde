"""Load the engine and predict off the window's thread."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal, SignalInstance, Slot

from wordpilot.engine import Assistant
from wordpilot.engine.errors import NeuralError, explain

Answer = TypeVar("Answer")

# A load or prediction that takes longer than this is abandoned when the window closes.
_STOP_WAIT_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Request:
    revision: int
    text: str
    count: int
    wants_phrase: bool


class Worker(QObject):
    """Answers only the newest request. Its signals arrive in the thread of their receiver."""

    loaded = Signal(object)  # the Assistant
    answered = Signal(int, list)  # the request's revision, and its Suggestions
    phrased = Signal(int, list)
    failed = Signal(str)
    _replied = Signal(object, object)  # what to call, and with what

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._changed = threading.Condition()
        self._load: Callable[[], Assistant] | None = None
        self._assistant: Assistant | None = None
        self._request: Request | None = None
        self._questions: deque[Callable[[Assistant], None]] = deque()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="predictions", daemon=True)
        self._replied.connect(self._reply)

    @property
    def is_ready(self) -> bool:
        return self._assistant is not None

    def use(self, load: Callable[[], Assistant]) -> None:
        """Load an engine, in place of any that there is."""
        with self._changed:
            self._load = load
            self._changed.notify()
        if not self._thread.ident:
            self._thread.start()

    def request(self, request: Request) -> None:
        with self._changed:
            self._request = request
            self._changed.notify()

    def ask(
        self, question: Callable[[Assistant], Answer], then: Callable[[Answer], object]
    ) -> None:
        """Ask the engine once no chips are due. `then` is called on the window's thread."""
        with self._changed:
            if self.is_ready:
                self._questions.append(lambda it: self._send(self._replied, then, question(it)))
                self._changed.notify()

    def stop(self) -> None:
        """No signal is sent after this."""
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self._thread.join(_STOP_WAIT_SECONDS)

    def _run(self) -> None:
        while work := self._next_work():
            try:
                work()
            except Exception as error:
                self._send(self.failed, explain(error))

    def _next_work(self) -> Callable[[], None] | None:
        with self._changed:
            while not self._stopped:
                if load := self._load:
                    self._load = self._assistant = None
                    self._questions.clear()
                    return partial(self._take_on, load)
                if self._assistant and (request := self._request):
                    self._request = None
                    return partial(self._answer, self._assistant, request)
                if self._assistant and self._questions:
                    return partial(self._questions.popleft(), self._assistant)
                self._changed.wait()
            return None

    def _take_on(self, load: Callable[[], Assistant]) -> None:
        self._assistant = load()
        self._send(self.loaded, self._assistant)

    def _answer(self, assistant: Assistant, request: Request) -> None:
        try:
            suggestions = assistant.suggest(request.text, request.count)
            self._send(self.answered, request.revision, suggestions)
            if request.wants_phrase and self._is_idle():
                phrase = assistant.suggest_phrase(request.text, wanted=self._is_idle)
                self._send(self.phrased, request.revision, phrase)
        except NeuralError as error:
            self._send(self.failed, explain(error))
            assistant.use_neural(None)
            with self._changed:
                self._request = self._request or request
        for notice in assistant.profile.take_notices():
            self._send(self.failed, notice)

    def _is_idle(self) -> bool:
        return self._request is None and not self._stopped

    def _send(self, signal: SignalInstance, *values: object) -> None:
        with self._changed:
            if not self._stopped:
                signal.emit(*values)

    @Slot(object, object)
    def _reply(self, then: Callable[[Any], object], answer: object) -> None:
        if not self._stopped:
            then(answer)
