"""Tell from the caret alone where the writer is, in a program that does not report its text."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

_REMEMBERED = 32
_WIDEST = 0.9  # a letter, in heights of the caret
_LAG_SECONDS = 0.6  # a busy browser's caret may be so far behind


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
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.landing = Landing.IN_A_FIELD
        self._caret = Caret(0, 0, 0, 0)
        self._unmoved = 0  # characters added or deleted since the caret last moved
        self._lag = 0  # earlier ones, which that move may not have shown
        self._edited_at: deque[float] = deque(maxlen=_REMEMBERED)
        self._heading = 0  # the last step along the line
        self._margin: int | None = None  # the x at which the last text was begun
        self._is_fresh = False  # whether the caret has moved since text was last added
        self._lines: deque[int] = deque(maxlen=_REMEMBERED)  # the y of each that was typed on

    @property
    def is_at_margin(self) -> bool:
        return self._is_fresh and self._caret.x == self._margin

    def begins_word(self) -> bool:
        """Tell whether no letter should stand before the caret. Ask at the first key there."""
        caret = self._caret
        is_new = self.landing is Landing.IN_A_FIELD and caret.y not in self._lines
        if is_new or self.landing is Landing.AT_THE_START:
            self._margin = caret.x if caret.height else None
            self._is_fresh = True
            return True
        return self.is_at_margin

    def edited(self, characters: int, *, adds: bool) -> None:
        self._unmoved += characters
        self._edited_at.append(self._clock())
        self._is_fresh &= not adds
        if adds or self.landing is not Landing.AT_THE_START:
            self.landing = Landing.ANYWHERE
        if self._caret.height and self._caret.y not in self._lines:
            self._lines.append(self._caret.y)

    def follow(self, caret: Caret) -> bool:
        """Give True if the edits since its last move explain this one."""
        earlier, self._caret = self._caret, caret
        self._is_fresh = True
        across, down = caret.x - earlier.x, caret.y - earlier.y
        # Chromium tells of the caret only at the next key, so an edit's own move may come late.
        unmoved = self._unmoved + self._lag * (across * self._heading > 0)
        since = self._clock() - _LAG_SECONDS
        self._unmoved, self._lag = 0, sum(time > since for time in self._edited_at)
        self._heading = 0 if down else across
        if caret[2:] != earlier[2:]:
            return False
        if down:
            return unmoved > 0 and 0 < down <= 2 * caret.height
        return abs(across) <= unmoved * _WIDEST * caret.height
