"""What is known of the text round the cursor, in another program's field."""

import re
from collections import deque

from wordpilot.engine.text.context import REACH, typed_word, window_start
from wordpilot.engine.text.edits import Edit, Surroundings

_LAST_WORD = re.compile(r" ?\S* *\Z")
_TAIL = 80
_MOST_UNREPORTED = 64
_FIRST_OF_TWO_UNITS = "\U00010000"


class ReportedText:
    """Follows the writer's keys, and checks them against the program's reports of its text.

    Reports lag behind the keys, give only a part of the text, and in some programs never come.
    """

    def __init__(self) -> None:
        self.before = self.after = ""
        self.written = 0  # how much of the end of `before` the writer made since the last move
        self.is_reported = False
        self._hides_spaces = False  # LibreOffice leaves those at the end out of its reports
        self._seen = 0  # how much of the end of `before` the last report held
        # The edits that no report has shown yet, each with the end of the text that it leaves.
        self._unreported: deque[tuple[Edit, str]] = deque(maxlen=_MOST_UNREPORTED)

    @property
    def surroundings(self) -> Surroundings:
        word_is_new = self.written >= len(typed_word(self.before) or "")
        return Surroundings(self.before, self.after, 0 if word_is_new else None)

    @property
    def awaits_report(self) -> bool:
        return self.is_reported and bool(self._unreported)

    @property
    def awaits_letters(self) -> bool:
        """Tell whether a letter may be on its way. A space or a pick may never be reported."""
        inserts = (edit.insert for edit, _ in self._unreported)
        return self.is_reported and any(len(text) == 1 and text.isalnum() for text in inserts)

    @property
    def awaits_pick(self) -> bool:
        """Tell whether a report is still to show a pick, and the space that ends it."""
        return self.awaits_report and not self._hides_spaces and _is_pick(self._unreported[-1][0])

    @property
    def could_take_a_space_back(self) -> bool:
        hidden = self._hides_spaces or any(edit.insert == " " for edit, _ in self._unreported)
        return self.is_reported and bool(self.after or not hidden)

    def is_sure_of(self, edit: Edit) -> bool:
        """Tell whether the program itself has shown all that `edit` would delete."""
        if not (edit.delete_before or edit.delete_after):
            return True
        if self._unreported or edit.delete_before > self._seen:
            return False
        gone = (
            self.before[len(self.before) - edit.delete_before :] + self.after[: edit.delete_after]
        )
        # Programs disagree on whether an emoji counts as one or two.
        return max(gone) < _FIRST_OF_TWO_UNITS

    def apply(self, edit: Edit) -> None:
        self.written = max(0, self.written - edit.delete_before) + len(edit.insert)
        # A program may report between the deletion and the insertion.
        if edit.delete_before or edit.delete_after:
            self._expect(Edit(edit.delete_before, "", edit.delete_after))
        if edit.insert:
            self._expect(Edit(0, edit.insert))

    def report(self, *readings: Surroundings) -> bool:
        """Take in a report if the keys explain it, and give False if they do not.

        There are several `readings` if it is unclear how the program counts to its cursor.
        Text that no key explains is never kept: Qt reports its password fields, but not their keys.
        """
        if any(map(self._is_torn, readings)):
            return True
        edits = [edit for edit, _ in self._unreported]
        # Any report fits a Backspace in unknown text, which may have changed nothing. It goes last.
        numbered = sorted(enumerate(self._unreported), key=lambda entry: not entry[1][1])
        for number, (edit, tail) in numbered:
            done, later = edits[:number], edits[number + 1 :]
            fitting = [each for each in readings if _ends_in(_plain(each.before), tail)]
            if len(fitting) == 1:
                self._hides_spaces |= Edit(0, " ") in done
                self._adopt(fitting[0], later)
                return True
            if _is_pick(edit) and len(readings) == 1 and readings[0].before.endswith(tail.rstrip()):
                self._hides_spaces = True
                self._adopt(readings[0], [Edit(0, " "), *later])
                return True
        return False

    def end_reports(self) -> None:
        self.is_reported, self._seen = False, 0

    def _is_torn(self, reading: Surroundings) -> bool:
        """Firefox may give the new text with the old cursor, and then the right report."""
        passed = reading.after.removesuffix(self.after)
        if not (self.is_reported and passed and reading.after.endswith(self.after)):
            return False
        whole = _plain(reading.before + passed)
        return any(tail.strip() and whole.endswith(tail) for _, tail in self._unreported)

    def _adopt(self, reading: Surroundings, later: list[Edit]) -> None:
        expected = self.before
        self.before = _plain(reading.before[window_start(len(reading.before)) :])
        self.after = reading.after[:REACH]
        self.is_reported, self._seen = True, len(self.before)
        self._unreported.clear()
        for edit in later:
            self._expect(edit)
        # Most programs report one paragraph. The earlier ones that were typed are still context.
        if expected.endswith(self.before):
            self.before = expected

    def _expect(self, edit: Edit) -> None:
        before = self.before[: max(0, len(self.before) - edit.delete_before)] + _plain(edit.insert)
        self.before = before[window_start(len(before)) :]
        self.after = self.after[edit.delete_after :]
        self._unreported.append((edit, _tail(before)))


def _is_pick(edit: Edit) -> bool:
    return edit.insert.endswith(" ") and bool(edit.insert.strip())


def _plain(text: str) -> str:
    # A browser's rich text editor holds a space at the end of a line as a no-break space.
    return text.replace("\xa0", " ")


def _tail(before: str) -> str:
    """Give the least that a report must end in: the last word, or a line break."""
    found = _LAST_WORD.search(before[-_TAIL:])
    return (found and found[0]) or before[-1:]


def _ends_in(reported: str, tail: str) -> bool:
    return reported.endswith(tail) or (tail == "\n" and not reported)
