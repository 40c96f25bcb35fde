"""UI Automation's controls, as browsers, Word and Qt describe them."""

from dataclasses import dataclass, replace

import pytest

from wordpilot.desktop.windows.automation import COMBO_BOX, DOCUMENT, EDIT, GROUP, Property, look
from wordpilot.desktop.windows.sighting import Box
from wordpilot.engine.text.edits import Surroundings

PAGE = "Sign in [Dear\xa0Kim,\rsee you] Send"
FIELD, CURSOR = (PAGE.index("[") + 1, PAGE.index("]")), PAGE.index(" you")
UNSAID = object()


@dataclass
class Range:
    ends: list
    is_read_only: object = False

    def Clone(self):
        return replace(self, ends=list(self.ends))

    def CompareEndpoints(self, end, other, other_end):
        return self.ends[end] - other.ends[other_end]

    def MoveEndpointByRange(self, end, other, other_end):
        self._move(end, other.ends[other_end])

    def MoveEndpointByUnit(self, end, unit, count):
        self._move(end, min(max(0, self.ends[end] + count), len(PAGE)))

    def GetText(self, most):
        return PAGE[slice(*self.ends)]

    def GetAttributeValue(self, attribute):
        return self.is_read_only

    def GetBoundingRectangles(self):
        return 10.0 * self.ends[0], 50.0, 10.0, 20.0

    def _move(self, end, place):
        self.ends = (
            [place, max(place, self.ends[1])] if end == 0 else [min(place, self.ends[0]), place]
        )


class Control:
    def __init__(self, kind, selection=None, **properties):
        self._selection = selection
        self._properties = {"CONTROL_TYPE": kind, "OUTLINE": (0.0, 0.0, 300.0, 200.0)} | properties
        self._properties.setdefault("IS_PASSWORD", False)
        self._properties["HAS_TEXT_PATTERN"] = selection is not None
        self.text_pattern = self.GetSelection = lambda: self

    def says(self, what: Property):
        return self._properties.get(what.name)

    def get_Length(self):
        return 1

    def GetElement(self, index):
        return self._selection

    def get_DocumentRange(self):
        return Range(list(FIELD))


def seen(control):
    return look(control, 1, 1.0, print)


def cursor(is_read_only=False):
    return Range([CURSOR, CURSOR], is_read_only)


@pytest.mark.parametrize("kind", [EDIT, DOCUMENT, COMBO_BOX, GROUP])
def test_only_the_fields_own_text_is_read(kind):
    sighting = seen(Control(kind, cursor()))
    assert sighting.text == Surroundings("Dear Kim,\nsee", " you")
    assert (sighting.caret(), sighting.is_multiline) == (Box(10 * CURSOR, 50, 0, 20), True)


def test_a_selection_is_left_out():
    text = seen(Control(EDIT, Range([CURSOR - 3, CURSOR]))).text
    assert text == Surroundings("Dear Kim,\n", " you", has_selection=True)


@pytest.mark.parametrize(
    "control",
    [
        pytest.param(Control(EDIT, cursor(), IS_PASSWORD=True), id="password"),
        pytest.param(Control(EDIT, cursor(), IS_PASSWORD=None), id="perhaps-a-password"),
        pytest.param(Control(DOCUMENT, cursor(True), IS_READ_ONLY=False), id="page"),
        pytest.param(Control(DOCUMENT, cursor(UNSAID)), id="not-known-to-be-editable"),
        pytest.param(Control(50020, cursor()), id="terminal"),
        pytest.param(Control(None), id="unknown"),
        pytest.param(Control(EDIT), id="says-only-its-kind"),
        pytest.param(Control(EDIT, IS_READ_ONLY=True), id="read-only"),
        pytest.param(Control(COMBO_BOX, IS_READ_ONLY=False), id="list-of-choices"),
    ],
)
def test_what_is_not_known_to_be_ordinary_text_is_not_seen(control):
    assert seen(control) is None


def test_an_edit_control_with_no_ranges_gives_its_value_or_nothing():
    assert seen(Control(EDIT, IS_READ_ONLY=False, VALUE="Dear")).text == Surroundings("Dear")
    assert seen(Control(EDIT, IS_READ_ONLY=False)).text is None
