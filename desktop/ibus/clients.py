"""Allow for the client that carries a program's keys to IBus: a toolkit, a shell or a bridge.

Behind a client that cannot mark secret fields, every field is taken for a password.
"""

import time
from math import inf
from typing import Any

from wordpilot.desktop.ibus import desktops, values
from wordpilot.desktop.ibus.input_method import InputMethod
from wordpilot.desktop.ibus.nudges import Nudges
from wordpilot.desktop.ibus.output import Emit

# IBus asks these of an engine. The first has it name the client at each focus. Once both are
# answered, newer versions tell of the first focus again, which came too early to be named.
PROPERTIES = {"FocusId": True, "ActiveSurroundingText": False}

_XIM = "WordPilot stays off in this application, which cannot tell it where you type a password."
_SHELL = "gnome-shell"
_PASSWORD = (8, 0)
_GIVES_TEXT, _SET_BY_GTK = 1 << 5, 1 << 7
_READING_SECONDS = 5


class Client:
    """Takes IBus's calls for an input method, and passes them on as that should see them."""

    def __init__(self, method: InputMethod, emit: Emit, desktop: desktops.Desktop) -> None:
        self._method, self._call, self.forget = method, method.call, method.forget
        self._emit, self._desktop = emit, desktop
        self._name, self._nudges = "", Nudges(emit)
        # IBus tells these two only when they change, not with each focus.
        self._content_type, self._capabilities = (0, 0), _GIVES_TEXT
        self._passed: dict[str, tuple[Any, ...]] = {}
        self._has_explained, self._explains_until = False, inf

    def call(self, method: str, arguments: tuple[Any, ...]) -> bool:
        with self._nudges.withdrawn():
            return self._pass_on(method, arguments)

    def _pass_on(self, method: str, arguments: tuple[Any, ...]) -> bool:
        match method, arguments:
            case "FocusIn" | "FocusInId", _:
                self._name = arguments[1] if arguments else ""
                self._describe_field()
                return self._call("FocusIn", (self._name,))
            case "FocusOut" | "FocusOutId", _:
                self._end_explanation()
                return self._call("FocusOut", ())
            case "SetCapabilities", (capabilities,):
                self._capabilities = capabilities
                self._describe_field()
                return False
            case "Set", (_, "ContentType", (_, content_type)):
                self._content_type = content_type
                self._describe_field()
                return False
            case "ProcessKeyEvent", _:
                self._explain()
        return self._call(method, arguments)

    def must_wait(self, symbol: int, _code: int, state: int) -> bool:
        """Under the shell, reports come while a key waits, and Chromium deletes nothing before."""
        waits = self._name == _SHELL and self._method.is_behind(symbol, state)
        if waits:
            self._nudges.send(after_deletion=self._method.has_deleted)
        return waits

    def _reason_to_stay_off(self) -> str:
        is_old = self._desktop.ibus < desktops.FIRST_MARKING_BRIDGE
        if (self._name == "wayland" and is_old) or not self._desktop.marks_secret_fields:
            return desktops.CANNOT_MARK
        # IBus 1.5.27 leaves the first client unnamed, and earlier versions all.
        may_be_xim = not (self._name or self._capabilities & (_GIVES_TEXT | _SET_BY_GTK))
        return _XIM if self._name == "xim" or may_be_xim else ""

    def _describe_field(self) -> None:
        content_type = _PASSWORD if self._reason_to_stay_off() else self._content_type
        self._pass_change("Set", ("", "ContentType", ("(uu)", content_type)))
        # The shell offers a field's text only once it has some, but secrecy must wait for it.
        promised = _GIVES_TEXT if self._name == _SHELL else 0
        self._pass_change("SetCapabilities", (self._capabilities | promised,))

    def _pass_change(self, method: str, arguments: tuple[Any, ...]) -> None:
        if self._passed.get(method) != arguments:
            self._passed[method] = arguments
            self._call(method, arguments)

    def _explain(self) -> None:
        """Say it once, at the first key, and for long enough to be read."""
        if not self._has_explained and (reason := self._reason_to_stay_off()):
            self._has_explained, self._explains_until = True, time.monotonic() + _READING_SECONDS
            self._emit("UpdateAuxiliaryText", "vb", (values.text(reason), True))
        elif time.monotonic() > self._explains_until:
            self._end_explanation()

    def _end_explanation(self) -> None:
        if self._explains_until < inf:
            self._explains_until = inf
            self._emit("UpdateAuxiliaryText", "vb", (values.text(""), False))
