"""Under GNOME Shell, keys wait for a late report, and the program is coaxed to give it."""

from ctypes.util import find_library

import pytest
from in_memory import Notebook

from wordpilot.desktop.controls import Pause
from wordpilot.desktop.ibus import nudges, values
from wordpilot.desktop.ibus.clients import Client
from wordpilot.desktop.ibus.desktops import Desktop
from wordpilot.desktop.ibus.input_method import InputMethod
from wordpilot.desktop.ibus.keyboard import Key, Keyboard
from wordpilot.engine import Suggestion
from wordpilot.engine.service.advisor import Answer

pytestmark = pytest.mark.skipif(not find_library("xkbcommon"), reason="needs libxkbcommon")

RELEASE = 1 << 30
EMPTY_TEXT = ("CommitText", (values.text(""),))
BLANK, NO_BLANK = (("UpdatePreeditText", values.pre_edit(it, is_kept=False)) for it in ("\xa0", ""))


class Shell(Notebook):
    """Its program has reported each key of `typed`, but not the pick of "Good" after them."""

    def __init__(self, typed):
        super().__init__()
        self.signals, desktop = [], Desktop((1, 5, 32), is_gnome=True, marks_secret_fields=True)
        method = InputMethod(self._note, self, Keyboard(), Pause(), desktop)
        self.client = Client(method, self._note, desktop)
        self.client.call("FocusInId", ("/", "gnome-shell"))
        for end, key in enumerate(typed, 1):
            self.client.call("ProcessKeyEvent", (ord(key), 0, 0))
            self.report(typed[:end])
        assert self.client.call("ProcessKeyEvent", (Key.F1, 0, 0))
        self.signals.clear()

    def report(self, text):
        self.client.call("SetSurroundingText", (values.text(text), len(text), len(text)))

    def request(self, request, answer):
        answer(Answer([Suggestion("Good")]))

    def follow(self, settings):
        pass

    def own_engine(self):
        return None

    def take_problem(self):
        return ""

    def _note(self, signal, signature, body):
        self.signals.append((signal, body))


@pytest.fixture(autouse=True)
def _long_after_each_call(monkeypatch):
    monkeypatch.setattr(nudges, "_QUIET_SECONDS", -1)


@pytest.mark.parametrize("symbol", [ord(","), Key.ENTER, Key.BACKSPACE])
@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        pytest.param("Go", [EMPTY_TEXT, EMPTY_TEXT], id="completion"),
        pytest.param("Gd", [EMPTY_TEXT, BLANK, NO_BLANK], id="correction"),
    ],
)
def test_a_blank_is_shown_only_after_a_deletion_and_until_the_report(typed, sent, symbol):
    shell = Shell(typed)
    assert shell.client.must_wait(symbol, 0, 0)
    assert shell.client.must_wait(symbol, 0, 0)
    shell.report("Good ")
    assert not shell.client.must_wait(symbol, 0, 0)
    assert shell.signals == sent


@pytest.mark.parametrize(("typed", "waits"), [("G", True), ("Go", False)])
def test_a_picks_release_waits_only_while_the_field_may_be_secret(typed, waits):
    assert Shell(typed).client.must_wait(Key.F1, 0, RELEASE) == waits
