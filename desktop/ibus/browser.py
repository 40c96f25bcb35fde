"""Browsers neither report nor delete text reliably, so the word being written is their pre-edit.

IBus, or the browser, puts pre-edit into the text at a click, a change of focus and a crash.
Other programs get none: in a terminal, a game or an editor such as Emacs, a letter may command.
"""

import re
import time

from wordpilot.desktop.bearings import Caret
from wordpilot.desktop.ibus.late_resets import LateResets

# By the name that IBus gives a client. Some chat programs are built on Chromium.
_CHROMIUM = re.compile(
    r"(?i)gtk\d?-im:.*\b(chrome|chromium|brave|msedge|opera|vivaldi|discord|element|signal|slack)\b"
)
_FIREFOX = re.compile(r"(?i)gtk\d?-im:.*\b(firefox|librewolf|thunderbird)\b")
_SHOWS_PRE_EDIT, _GIVES_TEXT, _IS_GTK = 1 << 0, 1 << 5, 1 << 7
# Chromium leaves and enters a field several times as it gets the focus, and drops pre-edit then.
_SETTLING_SECONDS = 0.08


class Browser:
    """What is known of the client in focus, in case it is one."""

    def __init__(self) -> None:
        self.capabilities = _GIVES_TEXT
        self.caret = Caret(0, 0, 0, 0)
        self.has_held = False  # in this field
        self._resets = LateResets()
        self._name = ""
        self._entered_at = 0.0

    @property
    def is_firefox(self) -> bool:
        return bool(_FIREFOX.match(self._name))

    @property
    def is_chromium(self) -> bool:
        # IBus 1.5.27 does not name the client that has the focus when WordPilot starts.
        is_unnamed = not self._name and bool(self.capabilities & _IS_GTK)
        return not self.gives_text and (is_unnamed or bool(_CHROMIUM.match(self._name)))

    @property
    def gives_text(self) -> bool:
        """Firefox's reports come a key late, and end at the first pick."""
        return bool(self.capabilities & _GIVES_TEXT) and not self.is_firefox

    @property
    def can_hold(self) -> bool:
        # Chromium's address bar completes no pre-edit. Its caret, unlike a page's, has a width.
        is_page = self.is_firefox or (self.is_chromium and not 0 < self.caret.width <= 2)
        is_settled = time.monotonic() > self._entered_at + _SETTLING_SECONDS
        return is_page and is_settled and bool(self.capabilities & _SHOWS_PRE_EDIT)

    @property
    def resets_at_clicks(self) -> bool:
        """IBus's GTK module watches for clicks from the first pre-edit on. Chromium hides them."""
        return self.is_firefox and self.has_held

    def enter(self, name: str) -> None:
        self._name, self._entered_at = name, time.monotonic()
        self.has_held, self._resets = False, LateResets()

    def report(self, text: str, cursor: int) -> None:
        self._resets.report(text, cursor)

    def pass_key(self) -> None:
        self._resets.pass_key()

    def explains_reset(self, held: str, *, follows_report: bool) -> bool:
        """Tell whether a reset is for an earlier key, so that later pre-edit stays."""
        is_click = follows_report and self._resets.has_taken(held)
        return bool(self.capabilities & _GIVES_TEXT) and not is_click and self._resets.take()
