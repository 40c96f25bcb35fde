"""Types into GTK and Qt under a real GNOME Shell on Wayland. Start these with run.py."""

import sys
from configparser import ConfigParser
from contextlib import contextmanager

import pytest
from gnome_desktop import IS_INSTALLED, WORDPILOT, Gnome
from ibus_desktop import until

from wordpilot.desktop.ibus.component import component_xml

# Fields, by their places in the programs' forms.
BODY, SUBJECT, HIDDEN, PIN, PASSWORD, CROSSED = range(6)
SECRET_FIELDS = [
    pytest.param(program, field, id=f"{program}-{name}")
    for programs, fields in [
        (("gtk3", "gtk4"), {"hidden": HIDDEN, "pin": PIN, "password": PASSWORD, "x": CROSSED}),
        (("qt", "qt-ibus"), {"password": HIDDEN}),
    ]
    for program in programs
    for name, field in fields.items()
]
both_ways = pytest.mark.parametrize("shell", ["cloned", "packaged"], indirect=True)
SET = """
import sys
from wordpilot.engine.service.settings import SharedSettings
setattr(SharedSettings(print), sys.argv[1], sys.argv[2] == "on")
"""


@pytest.fixture(scope="module")
def shell(request):
    is_packaged = getattr(request, "param", None) == "packaged" and not IS_INSTALLED
    with Gnome({"wordpilot.xml": component_xml(WORDPILOT)} if is_packaged else {}) as shell:
        shell.run(*WORDPILOT, "ibus", "--learn")
        yield shell


@pytest.fixture
def gnome(shell):
    shell.run(*WORDPILOT, "ibus")
    return shell


@contextmanager
def switched_on(gnome, setting):
    gnome.run(sys.executable, "-c", SET, setting, "on")
    try:
        yield
    finally:
        gnome.run(sys.executable, "-c", SET, setting, "off")


def sources(gnome):
    return gnome.run("gsettings", "list-recursively", "org.gnome.desktop.input-sources")


def tab_to(gnome, field, start):
    for _ in range(abs(field - start)):
        gnome.keys("Tab" if field > start else "shift+Tab")


def learn_a_name(gnome, name):
    """Give all that has been learned. What was typed earlier has then been dealt with too."""
    gnome.type("We met ")
    until(lambda: gnome.ask("seen.words"))
    gnome.type(f"{name} today.\n")
    return {word.lower() for word in until(gnome.learned, lambda words: name in words)}


@pytest.mark.parametrize("program", ["gtk3", "gtk4", "qt", "qt-ibus"])
def test_ordinary_fields_get_words_from_the_first_key(gnome, program):
    with gnome.form(program):
        gnome.type("T")
        until(gnome.take_shown)
        gnome.type("hank y")
        gnome.keys(gnome.key_for("you"))
        gnome.expect("Thank you ")
        gnome.type("becuase")
        gnome.keys(gnome.key_for("because"))
        gnome.expect("Thank you because ")


@pytest.mark.parametrize("program", ["gtk4", "qt"])
def test_a_picks_space_is_taken_back_after_an_edit_that_deleted(gnome, program):
    with gnome.form(program):
        gnome.type("Thank y")
        gnome.keys(gnome.key_for("you"))
        gnome.type(".\nJust becuase")
        gnome.keys(gnome.key_for("because"))
        gnome.type(",a")
        gnome.expect("Thank you.\nJust because, a")


@pytest.mark.parametrize("program", ["gtk4", "qt"])
def test_backspace_takes_an_automatic_correction_back(gnome, program):
    def corrects():  # The first tries may come before the engine has loaded.
        gnome.keys("ctrl+a", "BackSpace")
        gnome.type("Just becuase ", delay=100)
        return gnome.fields()[BODY] == "Just because "

    with switched_on(gnome, "corrects_slips"), gnome.form(program):
        until(corrects)
        gnome.keys("BackSpace")
        gnome.expect("Just becuase ")


@pytest.mark.parametrize(("program", "field"), SECRET_FIELDS)
def test_a_secret_field_shows_nothing_and_keeps_nothing(gnome, program, field):
    secret = "sunshine and marmalade"
    with gnome.form(program, field):
        gnome.type(secret)
        gnome.keys("BackSpace", "e", "F1", "Return")
        gnome.expect(secret, field)
        assert not gnome.take_shown()

        tab_to(gnome, BODY, start=field)
        name = f"Vash{'abcdef'[field]}{program.translate(str.maketrans('34-', 'iuo'))}"
        assert not learn_a_name(gnome, name) & {"sunshine", "marmalade"}
        tab_to(gnome, SUBJECT, start=BODY)
        gnome.take_shown()
        tab_to(gnome, field, start=SUBJECT)
        gnome.keys("ctrl+a")
        gnome.type("thank y")
        gnome.expect("thank y", field)
        assert not gnome.take_shown()


def test_a_pause_outlasts_a_password_field(gnome):
    with gnome.form("gtk4"):
        gnome.keys("F9")
        until(lambda: "paused" in gnome.ask("seen.message"))
        gnome.take_shown()
        tab_to(gnome, PASSWORD, start=BODY)
        tab_to(gnome, BODY, start=PASSWORD)
        until(gnome.chosen_engine, "wordpilot".__eq__)
        gnome.type("Thank y")
        gnome.expect("Thank y")
        assert not gnome.take_shown()
        gnome.keys("F9")
        gnome.type("ou very m")
        gnome.key_for("much")


def test_private_mode_holds_at_once(gnome):
    with gnome.form("gtk4"):
        gnome.type("Ask Quenneby about it ")
        with switched_on(gnome, "private"):
            gnome.type("now.\nTell Zorblat as well ")
        gnome.type("as me.\n")
        assert not learn_a_name(gnome, "Ottoline") & {"quenneby", "zorblat", "tell"}


def test_no_key_is_lost_while_it_comes_back(gnome):
    with gnome.form("gtk4", PIN):
        for _ in range(5):
            gnome.keys("Tab")
            gnome.type("sunshine and marmalade", delay=5)
            gnome.expect("sunshine and marmalade", PASSWORD)
            gnome.keys("ctrl+a", "BackSpace")
            gnome.keys("shift+Tab")
            gnome.type("1234567890", delay=5)
            gnome.expect("1234567890", PIN)
            gnome.keys("ctrl+a", "BackSpace")


@both_ways
def test_it_comes_back_after_a_password_field_until_it_is_turned_off(shell):
    earlier = sources(shell)
    shell.run(*WORDPILOT, "ibus")
    with shell.form("gtk4", PASSWORD):
        tab_to(shell, BODY, start=PASSWORD)
        until(shell.chosen_engine, "wordpilot".__eq__)
        shell.type("Thank y")
        shell.key_for("you")
        assert shell.layout() == "gb"

        shell.run(*WORDPILOT, "ibus", "--off")
        tab_to(shell, PASSWORD, start=BODY)
        tab_to(shell, BODY, start=PASSWORD)
        shell.take_shown()
        shell.type("ou very m")
        shell.expect("Thank you very m")
        assert not shell.take_shown()
    assert shell.chosen_engine() == "xkb:us::eng"
    assert sources(shell) == earlier


def test_it_stays_on_through_a_change_of_layout(gnome):
    with gnome.form("gtk4"):
        gnome.choose_layout(1)
        try:
            until(gnome.chosen_engine, "wordpilot".__eq__)
            gnome.type("Grüß dich. Thank y")
            gnome.key_for("you")
            gnome.expect("Grüß dich. Thank y")
            assert gnome.layout() == "de"
        finally:
            gnome.choose_layout(0)


def test_the_best_words_key_is_not_in_the_grey_of_a_label(gnome):
    with gnome.form("gtk4"):
        gnome.type("Just becuase")
        gnome.expect("Just becuase")

        def label_and_word():
            place = int(gnome.key_for("because")[1:])
            box = f"popup._candidateArea._candidateBoxes[{place - 1}]"
            texts = gnome.ask(f"[{box}._indexLabel.text, {box}._candidateLabel.text]")
            return texts == ["\u200b", f"F{place} ✓ because"]

        until(label_and_word)


def test_a_click_takes_a_word(gnome):
    with gnome.form("gtk4"):
        gnome.type("Thank you very m")
        gnome.click(*gnome.place_of("much"))
        gnome.expect("Thank you very much ")
        gnome.type(".")
        gnome.expect("Thank you very much. ")


def test_wordpilots_own_window_takes_keys_and_picks_with_no_second_list(gnome):
    letter = gnome.folder / "letter.txt"
    window = gnome.start(*WORDPILOT, letter)
    until(lambda: gnome.ask("!!Main.inputMethod.currentFocus"), seconds=60)
    gnome.take_shown()

    def write():  # The first try may come before the engine has loaded.
        gnome.keys("ctrl+a")
        gnome.type("Thank you very muc", delay=100)
        gnome.keys("F1", ",", "dead_acute", "e", "ctrl+s", delay=300)
        return letter.exists() and letter.read_text("utf-8")

    until(write, "Thank you very much, é".__eq__)
    assert not gnome.take_shown()
    gnome.keys("ctrl+q")
    assert window.wait(30) == 0
    with gnome.form("gtk4"):
        gnome.type("Thank y")
        gnome.key_for("you")


def test_the_login_entry_turns_it_on_in_a_new_session(gnome):
    entry = ConfigParser(interpolation=None)
    entry.read(gnome.folder / ".config/autostart/wordpilot-ibus.desktop")
    with Gnome() as later:
        later.run("sh", "-c", entry["Desktop Entry"]["Exec"])
        with later.form("gtk4"):
            later.type("Thank y")
            later.keys(later.key_for("you"))
            later.expect("Thank you ")


@pytest.mark.parametrize("shell", ["packaged"], indirect=True)
def test_a_package_can_be_an_input_source(shell):
    shell.run(*WORDPILOT, "ibus", "--off")
    set_sources = ("gsettings", "set", "org.gnome.desktop.input-sources", "sources")
    shell.run(*set_sources, "[('xkb', 'gb'), ('ibus', 'wordpilot')]")
    try:
        until(lambda: shell.ask("sources.inputSources[1]?.id") == "wordpilot")
        shell.choose_layout(1)
        with shell.form("gtk4", PASSWORD):
            shell.type("open sesame")
            assert not shell.take_shown()
            tab_to(shell, BODY, start=PASSWORD)
            until(shell.chosen_engine, "wordpilot".__eq__)
            shell.type("Thank y")
            shell.keys(shell.key_for("you"))
            shell.expect("Thank you ")
    finally:
        shell.choose_layout(0)
        shell.run(*set_sources, shell.SOURCES)
