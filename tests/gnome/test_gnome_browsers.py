"""Types into browsers under a real GNOME Shell on Wayland. Start these with run.py."""

import time

import pytest
from gnome_desktop import WORDPILOT, Gnome
from ibus_desktop import until

from wordpilot.engine import Assistant

# The page's fields, with the height of each on the screen, and then what its chat box has sent.
AREA, LINE, PASSWORD, EDITABLE, CHAT, _, SENT = range(7)
HEIGHTS = {AREA: 100, LINE: 135, PASSWORD: 165, EDITABLE: 225, CHAT: 255}
in_both = pytest.mark.parametrize("field", [AREA, EDITABLE], ids=["area", "editable"])


@pytest.fixture(scope="module")
def shell():
    with Gnome() as shell:
        shell.run(*WORDPILOT, "ibus", "--learn")
        shell.run(*WORDPILOT, "ibus")
        Assistant.load(profile=shell.home).profile.set_snippet("brb", "Back in a moment")
        yield shell


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(shell, request):
    with shell.form(request.param):
        until(lambda: shell.ask("global.display.focus_window.is_fullscreen()"))
        yield shell


def click(browser, field):
    browser.click(570, HEIGHTS[field])
    time.sleep(0.5)  # GNOME itself can shuffle keys that meet a change of focus.
    until(browser.chosen_engine, "wordpilot".__eq__)


def enter(browser, field):
    click(browser, field)
    browser.keys("ctrl+a", "BackSpace")
    until(lambda: not browser.fields()[field].strip())
    browser.take_shown()


@in_both
@pytest.mark.parametrize(
    ("typed", "offered", "result"),
    [
        pytest.param("Thank y", "you", "Thank you", id="completion"),
        pytest.param("Stop becuase", "because", "Stop because", id="correction"),
        pytest.param("We dont", "don't", "We don't", id="apostrophe"),
        pytest.param("See you on tues", "Tuesday", "See you on Tuesday", id="capital"),
        pytest.param("brb", "Back in a moment", "Back in a moment", id="snippet"),
    ],
)
def test_a_pick_and_a_comma_after_it(browser, field, typed, offered, result):
    enter(browser, field)
    browser.type(typed)
    browser.keys(browser.key_for(offered))
    until(lambda: browser.fields()[field].strip(), result.__eq__)
    browser.type(",a")
    browser.expect(f"{result}, a", field)


def test_next_words_follow_a_pick_after_a_fields_first_letter(browser):
    def shows_words():  # A browser that is still starting reports nothing.
        enter(browser, AREA)
        browser.type("G", delay=500)
        return browser.ask("seen.words")

    until(shows_words)
    browser.keys(browser.key_for("Good"))
    browser.keys(browser.key_for("morning"))
    until(lambda: browser.fields()[AREA].strip(), "Good morning".__eq__)


@in_both
def test_a_word_is_finished_after_a_move(browser, field):
    enter(browser, field)
    browser.type("See you at the appoint")
    browser.keys("Left", "Right")
    browser.type("me")
    browser.keys(browser.key_for("appointment"), "a")
    browser.expect("See you at the appointment a", field)


def test_no_letter_is_lost_or_doubled_as_the_focus_moves(browser):
    enter(browser, LINE)
    enter(browser, AREA)
    browser.type("Good mor")
    browser.keys("Tab")
    browser.type("See you tom")
    click(browser, AREA)
    browser.type("n")
    browser.ask("Main.overview.show()")
    until(lambda: browser.ask("Main.overview.visible"))
    browser.ask("Main.overview.hide()")
    until(lambda: browser.fields() and browser.ask("!!Main.inputMethod.currentFocus"))
    browser.type("ing")
    until(lambda: browser.fields()[:2], ["Good morning", "See you tom"].__eq__)


def test_enter_sends_the_whole_message(browser):
    enter(browser, CHAT)
    browser.type("On my way\nThank y")
    browser.keys(browser.key_for("you"), "Return")
    until(lambda: browser.fields()[SENT].strip(), "On my way|Thank you".__eq__)


def test_a_password_is_not_shown_or_kept_though_chromium_reports_it(browser):
    enter(browser, PASSWORD)
    browser.type("sunshine and marmalade")
    browser.expect("sunshine and marmalade", PASSWORD)
    assert not browser.ask("Main.inputMethod.hasPreedit()")
    # The next field's first key is the password's last, as if its report were an echo.
    browser.keys("Tab")
    assert not browser.take_shown()
    browser.type("e")
    enter(browser, AREA)
    browser.type("We met ")
    until(lambda: browser.ask("seen.words"))
    name = "Vashtina" if "vashtina" not in learned(browser) else "Ottoline"
    browser.type(f"{name} today.\n")
    words = until(lambda: learned(browser), lambda words: name.lower() in words)
    assert not words & {"sunshine", "marmalade"}


def learned(browser):
    return {word.lower() for word in browser.learned()}
