"""Coax a late report out of a program under GNOME Shell, and leave its text as it is."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.output import Emit

# Of two texts that reach the shell together, a program gets only the later.
_QUIET_SECONDS = 0.06
_BLANK = "\N{NO-BREAK SPACE}"  # A plain space would not move a caret at the margin.


class Nudges:
    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._busy_at = 0.0
        self._has_sent_text = self._shows_blank = False

    def send(self, *, after_deletion: bool) -> None:
        """Call this again and again while a key waits."""
        if time.monotonic() < self._busy_at + _QUIET_SECONDS:
            return
        self._busy_at = time.monotonic()
        if after_deletion and self._has_sent_text:
            # Qt keeps back the report of a deletion until its caret moves.
            self._show(_BLANK)
        else:
            # Firefox may not report a pick until the next text, and an empty one will do.
            self._has_sent_text = True
            self._emit("CommitText", "v", (values.text(""),))

    @contextmanager
    def withdrawn(self) -> Iterator[None]:
        """Answer each of IBus's calls within this."""
        if self._shows_blank:
            self._show("")
        try:
            yield
        finally:
            self._busy_at, self._has_sent_text = time.monotonic(), False

    def _show(self, pre_edit: str) -> None:
        self._shows_blank = bool(pre_edit)
        self._emit("UpdatePreeditText", "vubu", values.pre_edit(pre_edit, is_kept=False))
