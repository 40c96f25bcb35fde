"""Which clients get pre-edit, and what their resets mean."""

from ctypes.util import find_library

import pytest
from in_memory import Notebook

from wordpilot.desktop.controls import Pause
from wordpilot.desktop.ibus import browser, late_resets, values
from wordpilot.desktop.ibus.desktops import Desktop
from wordpilot.desktop.ibus.input_method import InputMethod
from wordpilot.desktop.ibus.keyboard import Key, Keyboard
from wordpilot.engine.service.settings import SharedSettings

pytestmark = pytest.mark.skipif(not find_library("xkbcommon"), reason="needs libxkbcommon")

REPORTS, NO_REPORTS, NO_PRE_EDIT = 41, 9, 8


class Client(Notebook):
    def __init__(self, name, capabilities, caret_width=0):
        super().__init__()
        self.held = self.committed = ""
        desktop = Desktop((1, 5, 32), is_gnome=False, marks_secret_fields=True)
        self.call = InputMethod(self._note, self, Keyboard(), Pause(), desktop).call
        self.call("FocusIn", (name,))
        self.call("SetCapabilities", (capabilities,))
        self.call("SetCursorLocation", (10, 10, caret_width, 20))

    def press(self, *symbols):
        for symbol in symbols:
            self.call("ProcessKeyEvent", (symbol, 0, 0))

    def report(self, before, after=""):
        self.call("SetSurroundingText", (values.text(before + after), len(before), len(before)))

    def follow(self, settings):
        pass

    def own_engine(self):
        return None

    def take_problem(self):
        return ""

    def _note(self, signal, signature, body):
        if signal == "UpdatePreeditText":
            self.held = values.first_field(body[0])
        elif signal == "CommitText":
            self.committed += values.first_field(body[0])


@pytest.fixture(autouse=True)
def _long_after_the_focus_came(monkeypatch):
    monkeypatch.setattr(browser, "_SETTLING_SECONDS", -1)
    monkeypatch.setattr(late_resets, "_LATEST_SECONDS", 600)


@pytest.mark.parametrize(
    ("kind", "holds"),
    [
        pytest.param(("gtk3-im:chromium", NO_REPORTS), True, id="chromium"),
        pytest.param(("gtk4-im:google-chrome", NO_REPORTS), True, id="chrome"),
        pytest.param(("gtk3-im:firefox-esr", REPORTS), True, id="firefox"),
        pytest.param(("gtk3-im:chromium", NO_REPORTS, 1), False, id="address-bar"),
        pytest.param(("gtk3-im:chromium", NO_PRE_EDIT), False, id="shows-none"),
        pytest.param(("gtk3-im:emacs", NO_REPORTS), False, id="editor"),
        pytest.param(("gtk3-im:io.elementary.code", NO_REPORTS), False, id="a-like-name"),
        pytest.param(("GLFW_Application", NO_REPORTS), False, id="terminal"),
        pytest.param(("gnome-shell", REPORTS), False, id="wayland"),
        pytest.param(("xim", NO_REPORTS), False, id="xim"),
    ],
)
def test_only_a_browsers_page_gets_pre_edit(kind, holds):
    client = Client(*kind)
    client.press(*b"hi")
    assert client.held == ("hi" if holds else "")


@pytest.mark.parametrize(("reports", "held"), [(True, "h"), (False, "")])
def test_firefoxs_reset_for_an_earlier_key_is_no_click(reports, held):
    client = Client("gtk3-im:firefox", REPORTS)
    if reports:
        client.report("Dear")
    client.press(Key.ENTER, ord("h"))
    client.call("Reset", ())
    assert client.held == held
    assert not client.committed


@pytest.mark.parametrize(
    ("earlier", "later", "held"),
    [
        pytest.param("Oh ", "Oh h", "", id="click"),
        pytest.param("", "h", "", id="click-in-a-new-field"),
        pytest.param("Oh\xa0", "Oh h", "", id="click-in-an-editable-page"),
        pytest.param("Ohh", "Oh", "h", id="after-a-deletion"),
        pytest.param("O", "Ooh", "h", id="after-a-paste"),
    ],
)
def test_a_click_just_after_a_key_does_not_double_the_word(earlier, later, held):
    client = Client("gtk3-im:firefox", REPORTS)
    client.report(earlier)
    client.press(Key.ENTER, ord("h"))
    client.report(later)
    client.call("Reset", ())
    assert (client.committed, client.held) == ("", held)


def test_a_click_is_known_though_firefoxs_cursor_has_drifted():
    client = Client("gtk3-im:firefox", REPORTS)
    client.report("Oh")
    client.press(Key.ENTER, *b"hello")
    client.report("Oh hell", "o")
    client.call("Reset", ())
    assert (client.committed, client.held) == ("", "")


@pytest.mark.parametrize("letter", "tx", ids=["like-an-earlier-key", "unlike"])
def test_no_letter_is_lost_when_firefox_is_several_keys_behind(letter):
    client = Client("gtk3-im:firefox", REPORTS)
    client.report("ca")
    client.press(Key.END, *b"t ", ord(letter))
    for before in ("cat", "cat "):
        client.call("Reset", ())
        client.report(before)
    assert (client.committed, client.held) == ("", letter)


def test_a_new_setting_does_not_put_in_a_word_that_a_click_has():
    client = Client("gtk3-im:firefox", REPORTS)
    client.press(*b"hi")
    SharedSettings(complain=pytest.fail).private = True
    client.call("SetCursorLocation", (90, 10, 0, 20))
    client.call("Reset", ())
    assert (client.committed, client.held) == ("", "")
