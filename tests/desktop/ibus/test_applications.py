"""Types into GTK, Qt and Chromium through a real ibus-daemon."""

import shutil
import time

import pytest
from ibus_desktop import NEEDED, WORDPILOT, Desktop, Panel, until

pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {NEEDED}")

CIRCUMFLEX, ALTGR, E, T = "34", "108", "26", "28"  # X key codes, on the French layout
everywhere = pytest.mark.parametrize("program", ["gtk", "qt", "chromium"], indirect=True)
with_reports = pytest.mark.parametrize("program", ["gtk", "qt"], indirect=True)


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        desktop.run(*WORDPILOT, "ibus")
        yield desktop


@pytest.fixture(scope="module")
def panel(desktop):
    return Panel(desktop)


@pytest.fixture(scope="module")
def program(request, desktop, panel):
    if request.param == "chromium" and not shutil.which("chromium"):
        pytest.skip("needs chromium")
    form = desktop.open(request.param)

    def is_connected():
        # Keys that came before the connection would make the word one that has no completion.
        form.focus()
        form.click(300, 100)
        desktop.keys("ctrl+a", "BackSpace")
        desktop.type("a")
        time.sleep(0.5)
        return panel.words

    until(is_connected, seconds=60)
    yield form
    form.close()


@pytest.fixture
def form(program, desktop, panel):
    """Give the program with its text area empty and in focus."""
    program.click(300, 100)
    desktop.keys("ctrl+a", "BackSpace", "Escape")
    program.expect("")
    until(lambda: not panel.words)
    panel.history.clear()
    return program


@everywhere
def test_picks_keep_the_windows_rules_for_spaces(desktop, panel, form):
    desktop.type("Thank y")
    desktop.keys(panel.key_for("you"))
    desktop.type("very m")
    desktop.keys(panel.key_for("much"))
    desktop.type(".See")
    form.expect("Thank you very much. See")


@everywhere
def test_words_show_at_the_cursor_with_their_keys(desktop, panel, form):
    desktop.type("T")
    form.expect("T")
    desktop.type("h")  # Chromium tells of its cursor a key late.
    form.expect("Th")
    left = panel.cursor[0]
    desktop.type("ank you ")
    form.expect("Thank you ")
    desktop.type("v")
    panel.key_for("very")
    assert panel.labels == ["F1", "F2", "F3"]
    until(lambda: panel.cursor[0] > left + 40)


@everywhere
def test_other_keys_and_shortcuts_arrive(desktop, panel, form):
    desktop.type("one tw")
    panel.key_for("two")
    desktop.keys("Return", "x", "Left", "y", "End", "BackSpace")
    form.expect("one tw\ny")
    desktop.keys("ctrl+a", "z")
    form.expect("z")
    until(lambda: panel.words)
    desktop.keys("Tab", "ctrl+a", "q")
    form.expect("q", field=1)
    assert form.fields()[0] == "z"


@everywhere
def test_fast_typing_loses_nothing(desktop, form):
    text = "The quick brown fox, it's said, jumps over 12 lazy dogs. " * 3
    desktop.type(text, delay=4)
    form.expect(text)


@everywhere
def test_dead_keys_and_altgr_type_their_letters(desktop, form):
    desktop.run("setxkbmap", "fr")
    try:
        time.sleep(0.3)
        desktop.keys(T, CIRCUMFLEX, E, CIRCUMFLEX, T, CIRCUMFLEX, "BackSpace", E)
        desktop.run("xdotool", "keydown", ALTGR, "key", E, "keyup", ALTGR)
        form.expect("tê^te€")
    finally:
        desktop.run("setxkbmap", "us")
        time.sleep(0.3)


@everywhere
def test_one_key_pauses(desktop, panel, form):
    desktop.keys("F9")
    until(lambda: "paused" in panel.message)
    desktop.type("Thank y")
    form.expect("Thank y")
    desktop.keys("F9")
    until(lambda: "is on" in panel.message)
    assert not panel.history
    desktop.type("ou v")
    until(lambda: panel.words)


@everywhere
def test_a_password_field_shows_nothing(desktop, panel, form):
    desktop.keys("Tab", "Tab", "ctrl+a")
    desktop.type("thank y")
    form.expect("thank y", field=2)
    desktop.keys("ctrl+a", "BackSpace")
    form.expect("", field=2)
    assert not panel.history


@pytest.mark.parametrize("program", ["gtk"], indirect=True)
def test_a_pin_field_shows_nothing(desktop, panel, form):
    desktop.keys("Tab", "Tab", "Tab")
    desktop.type("thank y")
    desktop.keys("F1")
    form.expect("thank y", field=3)
    assert not panel.history


@everywhere
def test_a_click_elsewhere_withdraws_the_words(desktop, panel, form):
    desktop.type("We are very gra")
    desktop.type("t", delay=400)  # Chromium tells where its cursor is when the key comes up.
    key = panel.key_for("grateful")
    time.sleep(0.3)
    form.click(30, panel.cursor[1] + 5)
    time.sleep(0.3)
    desktop.keys(key, "End", "period")
    form.expect("We are very grat.")


@everywhere
def test_a_selection_after_a_pick_is_not_replaced(desktop, panel, form):
    desktop.type("Thank y")
    desktop.keys(panel.key_for("you"))
    time.sleep(0.3)
    for _ in range(2):
        form.click(40, panel.cursor[1] + 5)
    time.sleep(0.3)
    desktop.keys("F1", "ctrl+c", "End", "1")
    until(lambda: form.fields()[0].replace(" 1", "1"), "Thank you1".__eq__)


@with_reports
def test_a_correction_replaces_its_word_alone(desktop, panel, form):
    desktop.type("I left becuase")
    desktop.keys(panel.key_for("because"))
    form.expect("I left because ")


@with_reports
def test_text_that_was_there_before_is_context(desktop, panel, form):
    def write():  # xdotool lends an emoji a key for a moment, which a busy program may miss.
        desktop.keys("ctrl+a", "BackSpace")
        form.expect("")
        desktop.type("😀 Thank you very  for it")
        return until(lambda: form.fields()[0], lambda text: text.endswith("for it"))

    desktop.keys("F9")
    until(write, lambda text: text.startswith("😀"))
    desktop.keys(*["Left"] * len(" for it"), "F9")
    desktop.type("m")
    desktop.keys(panel.key_for("much"))
    desktop.type("indeed ")
    form.expect("😀 Thank you very much indeed for it")
