"""An ordinary text field that has the focus, as it was at one look."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from wordpilot.desktop.windows.keys import Event
from wordpilot.engine.text.edits import Edit, Surroundings

# So many characters are read on each side of the cursor.
BEFORE, AFTER = 1000, 200
# Word and rich edit controls have line breaks of their own, and browsers their own spaces.
_PLAIN = str.maketrans("\r\v\u2028\u2029\xa0", "\n\n\n\n ")


class Box(NamedTuple):
    """In the screen's own pixels."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Sighting:
    identity: Hashable
    window: int
    text: Surroundings | None  # None if the field does not tell
    is_multiline: bool
    caret: Callable[[], Box]
    apply: Callable[[Edit], None]
    character: Callable[[Event], str] = lambda event: ""  # that a key types there
    top_row_types_digits: bool = True
    can_edit: bool = True  # as the keys that are down allow


def around(before: str, after: str = "", *, has_selection: bool = False) -> Surroundings:
    before, after = (text.replace("\r\n", "\n").translate(_PLAIN) for text in (before, after))
    return Surroundings(before[-BEFORE:], after[:AFTER], has_selection=has_selection)


def edited(text: Surroundings, edit: Edit) -> Surroundings:
    before = text.before[: max(0, len(text.before) - edit.delete_before)]
    return Surroundings(before + edit.insert, text.after[edit.delete_after :])
