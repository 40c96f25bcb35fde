"""Tell from the caret alone where the writer is, in a program that does not report its text."""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

_REMEMBERED = 32
_WIDEST = 0.9  # a letter, in heights of the caret


class Caret(NamedTuple):
    """In pixels. A selection may give it a width."""

    x: int
    y: int
    width: int
    height: int


class Landing(Enum):
    """Where a move has left the cursor."""

    ANYWHERE = auto()
    IN_A_FIELD = auto()  # most often an empty one
    AT_THE_START = auto()  # of a line, or with all of the text selected


class Bearings:
    def __init__(self) -> None:
        self.landing = Landing.IN_A_FIELD
        self._caret = Caret(0, 0, 0, 0)
        self._unmoved = 0  # characters added or deleted since the caret last moved
        self._starts: deque[Caret] = deque(maxlen=_REMEMBERED)  # where a text was begun
        self._lines: deque[int] = deque(maxlen=_REMEMBERED)  # the height of each that was typed on

    def begins_word(self) -> bool:
        """Tell whether no letter should stand before the caret. Ask at the first key there."""
        caret = self._caret
        if caret in self._starts:
            return True
        is_new = self.landing is Landing.IN_A_FIELD and caret.y not in self._lines
        is_start = is_new or self.landing is Landing.AT_THE_START
        if is_start and caret.height and not caret.width:
            self._starts.append(caret)
        return is_start

    def edited(self, characters: int, *, adds: bool) -> None:
        self._unmoved += characters
        if adds or self.landing is not Landing.AT_THE_START:
            self.landing = Landing.ANYWHERE
        if self._caret.height and self._caret.y not in self._lines:
            self._lines.append(self._caret.y)

    def follow(self, caret: Caret) -> bool:
        """Give True if the edits since its last move explain this one."""
        earlier, self._caret = self._caret, caret
        # Chromium tells of the caret only at the next key, so an edit's own move may come late.
        reach, self._unmoved = self._unmoved * _WIDEST * caret.height, 0
        wraps = reach > 0 and 0 < caret.y - earlier.y <= 2 * caret.height
        stays = caret.y == earlier.y and abs(caret.x - earlier.x) <= reach
        return caret[2:] == earlier[2:] and (stays or wraps)
