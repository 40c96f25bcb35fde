"""While Firefox reports its text, it resets after each key that moves its cursor.

Such a reset may come after later keys, and leaves their pre-edit alone. A click's does not:
taking one for the other loses a word, or doubles it.
"""

import time
from collections import deque

_LATEST_SECONDS = 0.5
_DRIFT = 2  # characters by which a reported cursor may trail the true one


class LateResets:
    def __init__(self) -> None:
        self._passed_at: deque[float] = deque()  # of the keys that may yet bring a reset
        self._cursor: int | None = None
        self._advance, self._crossed = 0, ""  # the cursor's last step, and the text there
        self._awaits_keys_report = False

    def pass_key(self) -> None:
        self._drop_old_keys()
        self._passed_at.append(time.monotonic())

    def report(self, text: str, cursor: int) -> None:
        # The report after a key's reset shows that key, which may be just like the pre-edit.
        start = cursor if self._awaits_keys_report else self._cursor or 0
        self._advance, self._crossed = cursor - start, text[start : cursor + _DRIFT]
        self._cursor, self._awaits_keys_report = cursor, False

    def has_taken(self, held: str) -> bool:
        """At a click, Firefox reports its pre-edit as part of the text, and then resets."""
        return 0 < len(held) == self._advance and held in self._crossed

    def take(self) -> bool:
        """Put a reset down to a key, if there is one for it."""
        self._drop_old_keys()
        if self._cursor is None or not self._passed_at:
            return False
        self._passed_at.popleft()
        self._awaits_keys_report = True
        return True

    def _drop_old_keys(self) -> None:
        while self._passed_at and self._passed_at[0] < time.monotonic() - _LATEST_SECONDS:
            self._passed_at.popleft()
