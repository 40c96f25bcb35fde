"""Real Chromium and Firefox, where the word that is being written is held as pre-edit."""

import shutil
import time

import psutil
import pytest
from ibus_desktop import (
    CHAT,
    COMMANDS,
    EDITABLE,
    NEEDED,
    PAGE_KEYS,
    SENT,
    SHORT,
    WORDPILOT,
    Desktop,
    Form,
    Panel,
    until,
)

from wordpilot.engine import Assistant
from wordpilot.engine.service.settings import SharedSettings

pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {NEEDED}")

in_both_fields = pytest.mark.parametrize("field", [0, EDITABLE], ids=["area", "editable"])


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def desktop(request):
    if not shutil.which(COMMANDS[request.param][0]):
        pytest.skip(f"needs {request.param}")
    with Desktop() as desktop:
        Assistant.load(profile=desktop.home).profile.set_snippet(";sig", "Best wishes,\nAda")
        desktop.run(*WORDPILOT, "ibus")
        desktop.panel, desktop.form = Panel(desktop), desktop.open(request.param)
        yield desktop


@pytest.fixture
def panel(desktop):
    return desktop.panel


@pytest.fixture
def field():
    return 0


@pytest.fixture
def form(desktop, panel, field):
    """Give the page with `field` empty and in focus, once a word is held there."""

    def holds_words():
        desktop.form.clear(field)
        desktop.type("Becuase")
        deadline = time.monotonic() + 3
        until(lambda: "Because" in panel.words or time.monotonic() > deadline)
        return "Because" in panel.words

    until(holds_words, seconds=60)
    desktop.keys("ctrl+a", "BackSpace", "Escape")
    desktop.form.expect("", field)
    until(lambda: not panel.words)
    return desktop.form


@pytest.fixture
def settings(desktop, monkeypatch):
    monkeypatch.setenv("WORDPILOT_HOME", str(desktop.home))
    yield (settings := SharedSettings(complain=pytest.fail))
    settings.adds_capitals = settings.corrects_slips = settings.private = False


def hold(desktop, form, field=0):
    """Leave a word that only pre-edit could correct."""
    desktop.type("I left becuase")
    form.expect("I left becuase", field)
    desktop.panel.key_for("because")


def key_for_correction(panel, word):
    """The word may have been on another key as a completion, a few letters ago."""
    until(lambda: dict(zip(panel.words, panel.labels, strict=False)).get(word, "").endswith("✓"))
    return panel.key_for(word)


@in_both_fields
def test_corrections_capitals_phrases_and_snippets(desktop, panel, form, field):
    desktop.type("i dont")
    key = panel.key_for("don't")
    until(lambda: (panel.best, panel.labels[int(key[1]) - 1]) == ("don't", f"{key} ✓"))
    desktop.keys(key)
    desktop.type("work on tues")
    desktop.keys(panel.key_for("Tuesday"))
    desktop.type(".Thank you very m")
    desktop.keys(panel.key_for("much."))
    desktop.type(" ;sig")
    desktop.keys(panel.key_for("Best wishes, Ada"), "Return")
    wanted = "i don't work on Tuesday. Thank you very much. Best wishes,\nAda"
    until(lambda: form.fields()[field].rstrip("\n"), wanted.__eq__)


@in_both_fields
def test_automatic_corrections(desktop, form, settings, field):
    settings.adds_capitals = settings.corrects_slips = True

    def is_loaded():
        desktop.keys("ctrl+a", "BackSpace")
        desktop.type("so teh cat")
        return until(lambda: form.fields()[field], lambda text: "cat" in text) == "so the cat"

    until(is_loaded)
    desktop.type(" and i dont know. see teh \bdog", delay=4)
    form.expect("so the cat and I don't know. See teh dog", field)


@in_both_fields
def test_a_click_keeps_the_word_once_and_offers_nothing_inside_one(desktop, panel, form, field):
    hold(desktop, form, field)
    form.click(30, 190 if field else 12)
    until(lambda: not panel.words)
    panel.history.clear()
    desktop.type("a")
    until(lambda: len(form.fields()[field]) > len("I left becuase"))
    desktop.keys("F1", "BackSpace", "End", "period")
    form.expect("I left becuase.", field)
    assert not panel.history


def test_a_click_after_a_space_is_noticed_too(desktop, panel, form):
    desktop.type("I left early ", delay=300)
    until(lambda: panel.words)
    form.click(30, 12)
    time.sleep(0.3)
    desktop.keys("F1", "End", "period")
    form.expect("I left early .")


def test_arrow_keys_end_the_offers_until_the_next_word(desktop, panel, form):
    desktop.type("See you at the appoint")
    desktop.keys("Left", "Right")
    desktop.type("me")
    form.expect("See you at the appointme")
    desktop.keys("F1")
    desktop.type("nt tomor")
    desktop.keys(panel.key_for("tomorrow"), "period")
    form.expect("See you at the appointment tomorrow. ")


@pytest.mark.parametrize("way", ["Return", "ctrl+Return", "click"])
@pytest.mark.parametrize("field", [CHAT])
def test_a_chat_sends_the_held_word(desktop, panel, form, field, way):
    hold(desktop, form, field)
    form.click_on(SENT) if way == "click" else desktop.keys(way)
    form.expect("I left becuase", SENT)
    desktop.type("So sorry")
    desktop.keys("Return")
    form.expect("I left becuase|So sorry", SENT)
    form.expect("", CHAT)


@pytest.mark.parametrize(("way", "place"), [("ctrl+Return", SENT), ("Tab", CHAT)])
@pytest.mark.parametrize("field", [CHAT])
def test_sending_or_tab_drops_the_space_after_a_pick(desktop, panel, form, field, way, place):
    hold(desktop, form, field)
    desktop.keys(key_for_correction(panel, "because"), way)
    until(lambda: form.fields()[place].rpartition("|")[2], "I left because".__eq__)


@pytest.mark.parametrize(
    ("keys", "text"), [(["End"], "I left because.x"), ([], "I left because x.")]
)
@pytest.mark.parametrize("field", [EDITABLE])
def test_a_pick_before_a_mark_has_a_space_only_if_more_follows(desktop, panel, form, keys, text):
    desktop.type("I left.")
    desktop.keys("Left")
    desktop.type(" becuase")
    form.expect("I left becuase.", EDITABLE)
    desktop.keys(key_for_correction(panel, "because"), *keys, "x")
    form.expect(text, EDITABLE)


def switch_away_and_back(desktop, panel, form):
    """As with Alt+Tab, but the browser is too busy to leave before the other program enters."""
    browser = psutil.Process(form.process.pid)
    desktop.run("xdotool", "keydown", "alt")
    try:
        until(lambda: not panel.words)
        browser.suspend()
        changes = panel.focus_changes
        other = Form(desktop, desktop.start(*COMMANDS["gtk"]), title=r'^form \["", ')
        until(lambda: panel.focus_changes > changes)
    finally:
        desktop.run("xdotool", "keyup", "alt")
        browser.resume()
    other.process.terminate()
    other.process.wait()
    form.focus()


@pytest.mark.parametrize("way", ["Tab", "click", "window"])
def test_a_change_of_focus_leaves_the_word_in_its_field(desktop, panel, form, way):
    form.clear(CHAT)
    form.clear()
    hold(desktop, form)
    if way == "window":
        switch_away_and_back(desktop, panel, form)
    elif way == "Tab":
        desktop.keys("Tab")
    time.sleep(0.3)
    form.click_on(CHAT)
    time.sleep(0.3)
    desktop.type("ok ")
    form.expect("ok ", CHAT)
    assert form.fields()[:2] == ["I left becuase", ""]


def test_shortcuts_find_the_held_word(desktop, form):
    hold(desktop, form)
    desktop.keys("ctrl+a", "ctrl+c", "End", "space", "ctrl+v")
    form.expect("I left becuase I left becuase")
    desktop.type(" so far")
    desktop.keys("ctrl+z")
    until(lambda: "far" not in form.fields()[0])
    desktop.keys("ctrl+shift+z", "End", "period")
    form.expect("I left becuase I left becuase so far.")


def test_a_pause_keeps_the_held_word(desktop, form):
    hold(desktop, form)
    desktop.keys("F9", "period", "F9", "period")
    form.expect("I left becuase..")


@pytest.mark.parametrize("is_by_click", [False, True])
def test_private_mode_keeps_the_held_word_once(desktop, panel, form, settings, is_by_click):
    hold(desktop, form)
    settings.private = True
    if is_by_click:
        form.click_on(0)
        until(lambda: not panel.words)
    desktop.keys("period")
    form.expect("I left becuase.")


@pytest.mark.parametrize("field", [SHORT])
def test_a_field_keeps_to_its_length(desktop, form, field):
    desktop.type("abcdefgh ")
    form.expect("abcde", field)


def test_outside_a_field_the_page_gets_its_keys(desktop, panel, form):
    hold(desktop, form)
    form.click(700, 100)
    until(lambda: not panel.words)
    time.sleep(0.3)
    desktop.type("j k")
    form.expect("j k", PAGE_KEYS)
    assert form.fields()[0] == "I left becuase"


def test_a_password_is_neither_held_nor_shown(desktop, panel, form):
    form.click(300, 165)
    time.sleep(0.3)
    panel.history.clear()
    desktop.type("thank y")
    desktop.keys("F1")
    form.expect("thank y", 2)
    assert not panel.history


@pytest.mark.parametrize(
    "faults",
    [
        {"--predict": "kill"},
        {"--predict": "suspend"},
        {"--serve": "kill"},
        {"--serve": "suspend"},
        {"--predict": "kill", "--serve": "kill"},
    ],
    ids=lambda faults: "".join(f"{process}-{fault}" for process, fault in faults.items())[2:],
)
def test_no_letter_is_lost_at_a_fault(desktop, form, faults):
    hold(desktop, form)
    processes = {name: desktop.processes(name)[0] for name in faults}
    try:
        for name, fault in faults.items():
            getattr(processes[name], fault)()
        if len(faults) > 1:  # Nothing is left to keep the keys in order until IBus notices.
            until(lambda: not desktop.panel.words)
        desktop.type(" it was late, and dark. ", delay=60)
        form.expect("I left becuase it was late, and dark. ")
    finally:
        if "--serve" in faults:
            until(lambda: not desktop.processes("--predict"))
        elif faults["--predict"] == "suspend":
            processes["--predict"].resume()
        desktop.run(*WORDPILOT, "ibus")
