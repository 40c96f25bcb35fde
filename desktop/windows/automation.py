"""Read any other field through UI Automation: those of Word, browsers, Qt and newer programs."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any, Protocol

from wordpilot.desktop.windows.sighting import AFTER, BEFORE, Box, Sighting, around
from wordpilot.engine.text.edits import Edit, Surroundings


class Property(IntEnum):
    RUNTIME_ID = 30000
    OUTLINE = 30001
    CONTROL_TYPE = 30003
    HAS_FOCUS = 30008
    CLASS_NAME = 30012
    IS_PASSWORD = 30019
    HAS_TEXT_PATTERN = 30040
    VALUE = 30045
    IS_READ_ONLY = 30046


COMBO_BOX, EDIT, GROUP, DOCUMENT = 50003, 50004, 50026, 50030
START, END = 0, 1
_CHARACTER = 0
_READ_ONLY_ATTRIBUTE = 40015
_TALLEST_LINE = 60  # in pixels at 100%; a taller field has several


class Control(Protocol):
    def says(self, what: Property) -> Any:
        """Give None if it does not."""

    def text_pattern(self) -> Any:
        """Give an IUIAutomationTextPattern."""


def look(
    control: Control, window: int, scale: float, type_edit: Callable[[bool, Edit], None]
) -> Sighting | None:
    """`type_edit` is first told whether the field has several lines."""
    says = control.says
    # A browser calls a search box a combo box, and an editable part of a page a group.
    if (kind := says(Property.CONTROL_TYPE)) not in (EDIT, DOCUMENT, COMBO_BOX, GROUP):
        return None
    # Every edit control must say whether it is for a password. A document need not.
    is_password = says(Property.IS_PASSWORD)
    if is_password or (is_password is None and kind != DOCUMENT):
        return None
    outline = Box(*map(round, says(Property.OUTLINE)))
    is_read_only = says(Property.IS_READ_ONLY)
    text, caret = None, lambda: outline
    if says(Property.HAS_TEXT_PATTERN):
        pattern = control.text_pattern()
        if not (selections := pattern.GetSelection()) or selections.get_Length() != 1:
            return None
        selection = selections.GetElement(0)
        # This is an object, and neither True nor False, if the program does not say.
        at_cursor = selection.GetAttributeValue(_READ_ONLY_ATTRIBUTE)
        if (at_cursor if isinstance(at_cursor, bool) else is_read_only) is not False:
            return None
        text = _around(selection, pattern.get_DocumentRange())
        caret = partial(_caret, selection, outline)
    elif kind != EDIT or is_read_only is not False:
        return None
    elif (value := says(Property.VALUE)) is not None:
        text = around(value)  # Unless the cursor is at the end, the keys will not explain this.
    is_multiline = outline.height > _TALLEST_LINE * scale
    identity = window, says(Property.RUNTIME_ID)
    return Sighting(identity, window, text, is_multiline, caret, partial(type_edit, is_multiline))


def _around(selection: Any, whole: Any) -> Surroundings:
    before, after = _beside(selection, START, -BEFORE), _beside(selection, END, AFTER)
    # In a browser, a range can run out of its field and into the page.
    if before.CompareEndpoints(START, whole, START) < 0:
        before.MoveEndpointByRange(START, whole, START)
    if after.CompareEndpoints(END, whole, END) > 0:
        after.MoveEndpointByRange(END, whole, END)
    has_selection = selection.CompareEndpoints(START, selection, END) != 0
    return around(before.GetText(-1) or "", after.GetText(-1) or "", has_selection=has_selection)


def _beside(selection: Any, end: int, characters: int) -> Any:
    stretch = selection.Clone()
    stretch.MoveEndpointByRange(END if end == START else START, selection, end)
    stretch.MoveEndpointByUnit(end, _CHARACTER, characters)
    return stretch


def _caret(selection: Any, outline: Box) -> Box:
    """An empty range has no rectangle, so take that of the character before it."""
    match _beside(selection, START, -1).GetBoundingRectangles():
        case (*_, x, y, width, height):
            return Box(round(x + width), round(y), 0, round(height))
    return outline
