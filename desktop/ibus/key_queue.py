"""Answer IBus's calls, but let a key wait a moment for the program's report of its text."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from jeepney import HeaderFields, Message

_OVERTAKING = ("SetSurroundingText", "SetCursorLocation")
_LOOK_SECONDS = 0.02
# The release of an earlier key may wait too, and a program repeats a key after half a second.
_PATIENCE_SECONDS = 0.3


class KeyQueue:
    """Keys keep their order, among themselves and with every call but a report."""

    def __init__(
        self, answer: Callable[[Message], None], must_wait: Callable[[Message], bool]
    ) -> None:
        self._answer, self._must_wait = answer, must_wait
        self._keys: deque[tuple[Message, float]] = deque()  # each with the end of its wait
        self._timer: asyncio.TimerHandle | None = None

    def take(self, call: Message) -> None:
        method = call.header.fields[HeaderFields.member]
        if method == "ProcessKeyEvent":
            self._keys.append((call, time.monotonic() + _PATIENCE_SECONDS))
        else:
            while self._keys and method not in _OVERTAKING:
                self._answer(self._keys.popleft()[0])
            self._answer(call)
        self._go_on()

    def _go_on(self) -> None:
        if self._timer:
            self._timer.cancel()
        while self._keys and not self._waits(*self._keys[0]):
            self._answer(self._keys.popleft()[0])
        if self._keys:
            self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._go_on)

    def _waits(self, key: Message, until: float) -> bool:
        return time.monotonic() < until and self._must_wait(key)
