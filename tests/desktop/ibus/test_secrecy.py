"""Secret fields, private mode and the pause, with the calls that GNOME Shell was seen to cause."""

from ctypes.util import find_library

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.clients import Client
from wordpilot.desktop.ibus.desktops import Desktop
from wordpilot.desktop.ibus.input_method import InputMethod, Pause
from wordpilot.desktop.ibus.keyboard import Keyboard
from wordpilot.engine import Suggestion
from wordpilot.engine.service.advisor import Answer
from wordpilot.engine.service.settings import SharedSettings

pytestmark = pytest.mark.skipif(not find_library("xkbcommon"), reason="needs libxkbcommon")

REPORTS, NO_REPORTS = 41, 9
PRIVATE, HIDDEN, SPELLCHECK = 1 << 11, 1 << 12, 1
SYMBOLS = {"\b": 0xFF08, "\t": 0xFF09, "\n": 0xFF0D}
F1, F9 = 0xFFBE, 0xFFC6


def desktop_with(ibus):
    return Desktop(ibus, is_gnome=True, marks_secret_fields=True)


class Field:
    """Plays IBus and a program on one side of the input method, and the engine on the other."""

    def __init__(self, keyboard, pause, ibus=(1, 5, 32)):
        self.asked, self.learned, self.shown = [], [], []
        self._method = InputMethod(self._note, self, keyboard, pause, desktop_with(ibus))
        self.enter()

    def enter(self, text="", display=str, content_type=(0, 0), capabilities=REPORTS):
        self.text, self.display = text, display
        self.asked.clear()
        self.shown.clear()
        self.call("FocusIn")
        self.call("SetCapabilities", capabilities)
        self.mark(content_type)
        self.report()

    def put_behind_a_client(self, ibus):
        self._method = Client(self._method, self._note, desktop_with(ibus))

    def leave(self):
        self.mark((0, 0))
        self.call("FocusOut")

    def mark(self, content_type):
        if content_type != getattr(self, "_content_type", None):
            self._content_type = content_type
            self.call("Set", "", "ContentType", ("(uu)", content_type))

    def type(self, keys, lag=1):
        for number, key in enumerate(keys, 1):
            self.press(SYMBOLS.get(key, ord(key)))
            self.text = self.text[:-1] if key == "\b" else self.text + key
            if number % lag == 0:
                self.report()

    def press(self, symbol):
        return self.call("ProcessKeyEvent", symbol, 0, 0)

    def report(self):
        if self.display:
            shown = self.display(self.text)
            self.call("SetSurroundingText", values.text(shown), len(shown), len(shown))

    def call(self, method, *arguments):
        return self._method.call(method, arguments)

    def request(self, request, answer):
        self.asked.append(request.text)
        answer(Answer([Suggestion(f"{request.text.rpartition(' ')[2]}ish")]))

    def learn(self, lesson):
        self.learned.append(lesson.text)

    def own_engine(self):
        return None

    def follow(self, settings):
        pass

    def take_problem(self):
        return ""

    def _note(self, signal, signature, body):
        if signal.startswith("Update") and body[1]:
            self.shown.append(signal)


def masked_with(character):
    return lambda text: character * len(text)


@pytest.fixture(scope="module")
def keyboard():
    return Keyboard()


@pytest.fixture
def settings():
    settings = SharedSettings(complain=pytest.fail)
    settings.learns_elsewhere = True
    return settings


@pytest.fixture
def field(keyboard, settings):
    return Field(keyboard, Pause())


@pytest.mark.parametrize(
    "kind",
    [
        pytest.param({"content_type": (8, 0)}, id="password"),
        pytest.param({"content_type": (9, 0)}, id="pin"),
        pytest.param({"content_type": (0, PRIVATE)}, id="private-hint"),
        pytest.param({"content_type": (0, HIDDEN)}, id="hidden-hint"),
        pytest.param({"display": masked_with("●")}, id="bullets"),
        pytest.param({"display": masked_with("*")}, id="stars"),
        pytest.param({"display": masked_with("x")}, id="a-letter"),
        pytest.param({"display": masked_with("🔒")}, id="an-emoji"),
        pytest.param({"display": masked_with("")}, id="no-echo"),
        pytest.param({"display": None}, id="no-report-comes"),
        pytest.param({"display": masked_with("●"), "text": "filled in"}, id="filled-in"),
    ],
)
@pytest.mark.parametrize("keys", ["open sesame now\n", "\b\b* two words ", " box of tricks "])
@pytest.mark.parametrize("lag", [1, 3])
def test_a_secret_field_shows_nothing_and_keeps_nothing(field, kind, keys, lag):
    field.type("Ada")
    field.leave()
    field.enter(**kind)
    field.type(keys, lag)
    assert not field.press(F1)
    field.leave()
    assert (field.asked, field.shown, field.learned) == ([], [], [])


@given(keys=st.text("ab *x\b\n", max_size=20), mask=st.sampled_from("●*x "), lag=st.integers(1, 4))
def test_the_engine_hears_no_more_than_a_masked_field_displays(keyboard, keys, mask, lag):
    field = Field(keyboard, Pause())
    field.enter(display=masked_with(mask))
    field.type(keys, lag)
    assert set("".join(field.asked)) <= {mask}


@pytest.mark.parametrize("key", ["\t", "\n"])
def test_keys_that_outrun_the_focus_are_not_trusted(field, key):
    field.type("Ada Byron")
    field.display = None
    field.asked.clear()
    field.type(f"{key}open sesame")
    assert not field.asked


def test_the_last_fields_report_vouches_for_nothing(field):
    field.type("open")
    field.leave()
    field.enter(text="open")
    field.display = None
    field.type("open")
    assert not field.asked


@pytest.mark.parametrize("way", ["masked", "marked"])
def test_text_that_is_hidden_after_it_was_typed_is_dropped(field, way):
    field.type("open sesame now ")
    if way == "masked":
        field.display = masked_with("•")
        field.report()
    else:
        field.mark((8, 0))
    field.asked.clear()
    field.type("please")
    field.leave()
    assert (field.asked, field.learned) == ([], [])


@pytest.mark.parametrize(
    ("kind", "keys", "asked"),
    [
        pytest.param({}, "W", "W", id="first-key"),
        pytest.param({}, "oo", "oo", id="double-letter"),
        pytest.param({"text": "Dear Ada"}, "\b", "Dear Ad", id="backspace"),
        pytest.param({"text": "Dear"}, " ", "Dear ", id="space"),
        pytest.param({"display": None, "capabilities": NO_REPORTS}, "W", "W", id="no-reports"),
    ],
)
def test_an_ordinary_field_gets_words_at_once(field, kind, keys, asked):
    field.enter(**kind)
    field.type(keys)
    assert field.asked[-1] == asked
    assert field.shown


def test_a_field_that_has_shown_its_keys_need_not_show_each_one(field):
    field.type("We")
    field.display = None
    field.type(" met")
    assert field.asked[-1] == "We met"


def test_a_program_that_turns_out_not_to_report_gets_words(field):
    field.enter(display=None)
    field.type("W")
    field.call("SetCapabilities", NO_REPORTS)
    assert field.shown


def test_under_an_old_ibus_a_browser_gets_words_and_a_masked_field_none(keyboard):
    field = Field(keyboard, Pause(), ibus=(1, 5, 26))
    field.leave()
    field.enter(display=None)
    field.type("Thank")
    assert field.asked[-1] == "Thank"
    field.leave()
    field.enter(display=masked_with("●"))
    field.type("open sesame")
    assert not field.asked


@pytest.mark.parametrize("hints", [0, SPELLCHECK])
def test_an_ordinary_field_is_learned_from(field, hints):
    field.enter(content_type=(0, hints))
    field.type("We met Ada today. ")
    field.leave()
    assert "We met Ada today" in " ".join(field.learned)


@pytest.mark.parametrize("ending", [lambda field: field.type("\n"), Field.leave])
def test_private_mode_drops_the_text_that_waits(field, settings, ending):
    field.type("We met Ada ")
    settings.private = True
    ending(field)
    assert not field.learned


def test_what_is_typed_in_private_mode_is_never_learned(field, settings):
    field.type("So ")
    settings.private = True
    field.type("we met Ada ")
    settings.private = False
    field.type("and had some tea.\n")
    learned = " ".join(field.learned)
    assert "had some tea" in learned
    assert "Ada" not in learned


def test_erasing_everything_drops_the_text_that_waits(field, settings):
    field.type("We met Ada ")
    settings.erased = "just now"
    field.leave()
    assert not field.learned


def test_a_pause_holds_in_the_next_engine(keyboard):
    pause = Pause()
    assert Field(keyboard, pause).press(F9)
    field = Field(keyboard, pause)
    field.type("We met")
    assert not field.asked
    field.press(F9)
    field.type(" Ada")
    assert field.asked


@pytest.mark.parametrize(
    ("ibus", "client", "offers", "is_open"),
    [
        pytest.param((1, 5, 26), (), [REPORTS, NO_REPORTS], False, id="xim-after-gtk"),
        pytest.param((1, 5, 27), (), [NO_REPORTS], False, id="xim-first"),
        pytest.param((1, 5, 27), (), [NO_REPORTS | 128], True, id="chromium-first"),
        pytest.param((1, 5, 32), ("/1", "gnome-shell"), [NO_REPORTS], False, id="gnome-shell"),
        pytest.param((1, 5, 32), ("/1", "gtk3-im:gimp"), [NO_REPORTS], True, id="gtk"),
    ],
)
def test_a_field_that_gives_no_text_is_judged_by_its_client(field, ibus, client, offers, is_open):
    field.put_behind_a_client(ibus)
    field.call("FocusInId" if client else "FocusIn", *client)
    for capabilities in offers:
        field.call("SetCapabilities", capabilities)
    field.display = None
    field.type("open sesame")
    assert bool(field.asked) == is_open
