"""Decide whether the field in focus may be secret, and keep it from the engine while it may.

Many secret fields arrive unmarked: GNOME passes on neither the PIN purpose nor the hint for hidden
text. Those give themselves away by reporting a mask in place of the keys. So a field that can
report is taken for a secret one until its reports show what was typed.
"""

from collections.abc import Callable, Sequence
from math import inf

from wordpilot.engine.service.advisor import Advisor, Answer, Lesson, Request
from wordpilot.engine.text.edits import Edit, Surroundings

# Free text, letters and names. The rest are passwords, PINs, numbers, addresses and terminals.
_PROSE = (0, 1, 7)
_PRIVATE, _HIDDEN = 1 << 11, 1 << 12
_REACH = 64  # characters; reports do not lag by more


class Secrecy:
    """Stands between a session and its advisor."""

    def __init__(self, advisor: Advisor, keys_to_await_report: float = inf) -> None:
        """After so many keys with no report at all, a field is taken for one that gives none."""
        self._advisor, self._keys_to_await_report = advisor, keys_to_await_report
        # IBus tells these two only when they change, not with each focus.
        self.is_marked = False
        self._gives_reports = True
        self.enter_field()

    @property
    def is_open(self) -> bool:
        is_confirmed = self._is_proven or self._shows_keys
        can_confirm = self._gives_reports and self._patience > 0
        return not self.is_marked and (is_confirmed or not can_confirm)

    def mark(self, purpose: int, hints: int) -> None:
        """Under GNOME, the private hint is all that is left of Qt's passwords and GTK's PINs."""
        self.is_marked = purpose not in _PROSE or bool(hints & (_PRIVATE | _HIDDEN))

    def expect_reports(self, gives_reports: bool) -> None:
        self._gives_reports = gives_reports
        self._release()

    def enter_field(self) -> None:
        self._patience = self._keys_to_await_report
        self.start_afresh()

    def start_afresh(self) -> None:
        """The next key may land in another field."""
        self._typed: str | None = None
        self._shows_keys = False  # holds until the next key
        self._is_proven = False  # holds for the field
        self._waiting: tuple[Request, Callable[[Answer], None]] | None = None

    def note(self, edit: Edit) -> None:
        typed = self._typed or ""
        self._typed = (typed[: max(0, len(typed) - edit.delete_before)] + edit.insert)[-_REACH:]
        self._shows_keys = False
        self._patience -= 1

    def is_mask(self, readings: Sequence[Surroundings]) -> bool:
        """Tell a report of one character over and over, unless just that was typed."""
        texts = (each.before + each.after for each in readings)
        return any(len(text) > 1 and len(set(text)) == 1 and text != self._typed for text in texts)

    def report(self, readings: Sequence[Surroundings]) -> None:
        self._patience = inf
        # What comes before the first key may be the last field's text.
        if (typed := self._typed) is None or self.is_mask(readings):
            self._is_proven = self._shows_keys = False
            self._waiting = None
            return
        ends = [each.before[-_REACH:].replace("\xa0", " ") for each in readings]
        # A mask can be any one character, even the first of the password, but it cannot be two.
        self._is_proven |= any(len(set(end[-2:])) == 2 and end[-2:] in typed for end in ends)
        self._shows_keys = any(_shows(end, typed) for end in ends)
        self._release()

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        self._waiting = request, answer
        self._release()

    def learn(self, lesson: Lesson) -> None:
        if self.is_open:
            self._advisor.learn(lesson)

    def _release(self) -> None:
        if self._waiting and self.is_open:
            waiting, self._waiting = self._waiting, None
            self._advisor.request(*waiting)


def _shows(reported: str, typed: str) -> bool:
    """Spaces, marks and Backspace prove nothing by themselves: words must stand before them."""
    has_words = len({character for character in reported if character.isalnum()}) > 1
    # LibreOffice leaves the spaces at the end out of its reports.
    is_echoed = reported.rstrip().endswith(typed.rstrip())
    return is_echoed and (has_words or any(map(str.isalnum, typed)))
