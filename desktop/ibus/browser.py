"""Browsers neither report nor delete text reliably, so the word being written is their pre-edit.

IBus, or the browser, puts pre-edit into the text at a click, a change of focus and a crash.
Other programs get none: in a terminal, a game or an editor such as Emacs, a letter may command.
"""

import re
import time

from wordpilot.desktop.bearings import Caret

# By the name that IBus gives a client. Some chat programs are built on Chromium.
_CHROMIUM = re.compile(
    r"(?i)gtk\d?-im:.*\b(chrome|chromium|brave|msedge|opera|vivaldi|discord|element|signal|slack)\b"
)
_FIREFOX = re.compile(r"(?i)gtk\d?-im:.*\b(firefox|librewolf|thunderbird)\b")
_SHOWS_PRE_EDIT, _GIVES_TEXT, _IS_GTK = 1 << 0, 1 << 5, 1 << 7
# Chromium leaves and enters a field several times as it gets the focus, and drops pre-edit then.
_SETTLING_SECONDS = 0.08
_LATE_RESET_SECONDS = 0.5


class Browser:
    """What is known of the client in focus, in case it is one."""

    def __init__(self) -> None:
        self.capabilities = _GIVES_TEXT
        self.caret = Caret(0, 0, 0, 0)
        self.has_held = False  # in this field
        self._reported: str | None = None  # the text before Firefox's cursor
        self._added = ""  # to that text, by the last report
        self._name = ""
        self._entered_at = self._passed_at = 0.0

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
        self._name, self._entered_at, self._passed_at = name, time.monotonic(), 0.0
        self.has_held, self._reported, self._added = False, None, ""

    def report(self, before: str) -> None:
        earlier, self._reported = self._reported or "", before
        self._added = before[len(earlier) :] if before.startswith(earlier) else ""

    def has_taken(self, held: str) -> bool:
        """At a click, Firefox reports its pre-edit as part of the text, and then resets."""
        return bool(held) and self._added == held

    def pass_key(self) -> None:
        self._passed_at = time.monotonic()

    def explains_reset(self) -> bool:
        """While it reports, Firefox resets after each key that it gets. Later pre-edit stays."""
        passed_at, self._passed_at = self._passed_at, 0.0
        reports = self._reported is not None and bool(self.capabilities & _GIVES_TEXT)
        return reports and time.monotonic() < passed_at + _LATE_RESET_SECONDS
