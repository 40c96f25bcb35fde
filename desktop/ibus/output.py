"""A session's edits and words, as the signals that IBus takes from an engine."""

import time
from collections.abc import Callable, Sequence

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.browser import Browser
from wordpilot.desktop.program import Choice
from wordpilot.engine.text.edits import Edit

Emit = Callable[[str, str, tuple[object, ...]], None]  # a signal's name, signature and values

_HEAD_START_SECONDS = 0.04


class Output:
    def __init__(
        self, emit: Emit, browser: Browser, edited: Callable[[Edit], None], in_gnome: bool
    ) -> None:
        self._emit, self._browser, self._edited, self._in_gnome = emit, browser, edited, in_gnome
        self.held = self._told = ""
        self.has_deleted = False  # in the last edit
        self._passed_at = 0.0

    def apply(self, edit: Edit) -> None:
        self._edited(edit)
        self.send(edit)

    def send(self, edit: Edit) -> None:
        self._let_keys_arrive()
        count = edit.delete_before + edit.delete_after
        self.has_deleted = bool(count)
        if count:
            self._emit("DeleteSurroundingText", "iu", (-edit.delete_before, count))
        if edit.insert:
            self._emit("CommitText", "v", (values.text(edit.insert),))

    def can_hold(self) -> bool:
        return self._browser.can_hold

    def hold(self, text: str) -> None:
        self.held = text
        self._browser.has_held |= bool(text)
        self._let_keys_arrive()
        self._emit("UpdatePreeditText", "vubu", values.pre_edit(text))

    def show(self, choices: Sequence[Choice]) -> None:
        table = values.lookup_table(choices, in_gnome=self._in_gnome)
        self._emit("UpdateLookupTable", "vb", (table, bool(choices)))
        self.tell("")

    def tell(self, message: str) -> None:
        if message != self._told:
            self._told = message
            self._emit("UpdateAuxiliaryText", "vb", (values.text(message), bool(message)))

    def pass_key(self) -> None:
        self._passed_at = time.monotonic()
        self._browser.pass_key()

    def _let_keys_arrive(self) -> None:
        """A program queues the keys that it gets back, but makes an edit at once."""
        time.sleep(max(0, self._passed_at + _HEAD_START_SECONDS - time.monotonic()))
