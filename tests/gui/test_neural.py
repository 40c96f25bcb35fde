import shutil
import sys

import pytest
from PySide6.QtGui import QAction, QGuiApplication

from wordpilot.engine import Assistant
from wordpilot.engine.neural.storage import locked


@pytest.fixture
def start(open_window, tiny_model):
    def open_and_wait():
        assistant = Assistant.load(tiny_model)
        user = open_window(lambda model: assistant)
        user.loaded = assistant
        user.qtbot.waitUntil(lambda: all(user.chips))
        return user

    return open_and_wait


def choose(user, name):
    user.find("suggestionsMenu").aboutToShow.emit()
    user.window.findChild(QAction, name).trigger()


def wait_for_chips(user, words):
    """Chips change only on a key, so type until the model in use shows."""

    def retype():
        user.click("clear")
        user.settle()
        user.type("The ")
        user.settle()
        assert user.chips == words

    user.choose(shows_phrases=False)
    user.qtbot.waitUntil(retype, timeout=15_000)


def test_the_offer_blocks_nothing_fetches_nothing_and_can_be_declined(start, tiny_neural, hub):
    user = start()
    user.type("Hello")
    assert (user.find("banner").isVisible(), user.text, hub.paths) == (True, "Hello|", [])
    assert "MB" in user.find("bannerYes").text()
    user.click("bannerNo")
    assert not start().find("banner").isVisible()


def test_one_click_turns_the_model_on_and_settings_turn_it_off(
    start, tiny_neural, hub, tiny_model, chips
):
    user = start()
    user.click("bannerYes")
    user.qtbot.waitUntil(lambda: not user.find("banner").isVisible(), timeout=15_000)
    tables = chips("The ", 3, Assistant.load(tiny_model))
    mixed = chips("The ", 3, Assistant.load(tiny_model, neural=True))
    assert tables != mixed
    wait_for_chips(user, mixed)
    user.window.close()
    user.loaded.use_neural(None)  # The end of its process would close the files.

    user = start()
    wait_for_chips(user, mixed)
    choose(user, "neural-off")
    wait_for_chips(user, tables)
    choose(user, "neural-remove")
    user.qtbot.waitUntil(lambda: not tiny_neural.folder.exists())


def test_a_bundled_model_is_on_from_the_start_and_outlasts_downloads(
    start, bundled_neural, tiny_model, chips
):
    mixed = chips("The ", 3, Assistant.load(tiny_model, neural=True))
    assert mixed != chips("The ", 3, Assistant.load(tiny_model))
    user = start()
    assert not user.find("banner").isVisible()
    wait_for_chips(user, mixed)
    user.find("suggestionsMenu").aboutToShow.emit()
    assert not user.window.findChild(QAction, "neural-remove").isEnabled()

    bundled_neural.folder.mkdir()
    choose(user, "neural-remove")
    user.qtbot.waitUntil(lambda: not bundled_neural.folder.exists())
    wait_for_chips(user, mixed)


def test_a_download_can_be_cancelled(start, tiny_neural, hub):
    hub.flowing.clear()
    user = start()
    user.click("bannerYes")
    user.qtbot.waitUntil(lambda: bool(hub.paths))
    user.click("bannerNo")
    hub.flowing.set()
    with locked(tiny_neural):  # The download holds this until it stops.
        assert (len(hub.paths), user.find("banner").isVisible()) == (1, False)


def test_a_model_that_cannot_run_here_is_not_offered_and_says_why(no_runtime, start):
    user = start()
    assert not user.find("banner").isVisible()
    choose(user, "neural-135M")
    user.qtbot.waitUntil(lambda: "onnxruntime" in user.find("bannerText").text())
    assert not user.find("bannerYes").isVisible()


def test_a_failed_download_is_explained_and_the_tables_carry_on(start, tiny_neural, hub):
    hub.status = 503
    user = start()
    user.click("bannerYes")
    user.qtbot.waitUntil(lambda: "503" in user.find("bannerText").text())
    user.type("The ")
    user.wait_for("ferry")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete a loaded model")
def test_the_tables_carry_on_when_the_model_vanishes(start, installed_neural, tiny_model, chips):
    user = start()
    wait_for_chips(user, chips("The ", 3, Assistant.load(tiny_model, neural=True)))
    shutil.rmtree(installed_neural.folder)
    user.type("harbour is l")

    def retype_last_letter():
        """The failure of a pass that is late shows at a later key."""
        user.press("Backspace")
        user.type("l")
        user.settle()
        assert "cannot be read" in user.notice

    user.qtbot.waitUntil(retype_last_letter)
    user.wait_for("late")


@pytest.fixture
def phrase(user, engine):
    """The window at "I l|", with the phrase "look forward to" showing."""
    user.type("I ")
    user.settle()
    engine.phrase = ["look", "forward", "to"]
    user.type("l")
    user.qtbot.waitUntil(user.find("phrase").isVisible)
    engine.phrase = []
    return user.find("phrase")


def test_a_phrase_is_no_part_of_the_text(user, phrase):
    assert phrase.text() == "ook forward to"
    assert user.find("wordCount").text() == "2 words  ·  3 characters"
    user.control("A")
    user.control("C")
    assert (QGuiApplication.clipboard().text(), phrase.isVisible()) == ("I l", False)


def test_one_key_takes_the_phrase_as_one_undo_step(user, phrase):
    user.press("F4")
    assert (user.text, phrase.isVisible()) == ("I look forward to |", False)
    user.control("Z")
    assert user.text == "I l|"


def test_another_key_takes_it_word_by_word(user, phrase):
    user.press("F5")
    assert (user.text, phrase.text()) == ("I look |", "forward to")
    user.type("fo")
    user.press("F5")
    assert (user.text, phrase.text()) == ("I look forward |", "to")


@pytest.mark.parametrize("key", ["I", "Left", "Return"])
def test_a_phrase_goes_when_the_writer_strays(user, phrase, key):
    user.press(key)
    text = user.text
    user.press("F4")
    assert (user.text, phrase.isVisible()) == (text, False)


def test_the_offer_is_not_made_where_its_figures_do_not_hold(open_window, tiny_neural):
    user = open_window(lambda model: Assistant.load(language="it"))
    user.qtbot.waitUntil(lambda: all(user.chips))
    assert not user.find("banner").isVisible()
