import random
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from wordpilot.engine import Assistant, Suggestion
from wordpilot.engine.text.words import characters, count_words

LONG_PARAGRAPH = "The tide came in over the flats 😀 again. " * 800


def test_typing_english_with_the_bundled_model(open_window):
    user = open_window()
    assert "WordPilot" in user.window.windowTitle()
    assert not user.window.windowIcon().pixmap(32).isNull()
    user.type("Thank y")
    user.pick("you")
    user.type("ver")
    user.pick("very")
    user.pick("much")
    user.type("!")
    assert user.text == "Thank you very much! |"
    assert user.find("wordCount").text() == "4 words  ·  21 characters"


def test_chips_follow_the_cursor(open_window):
    user = open_window()
    user.start_with("Happy birthday and thank you|")
    user.place_cursor(len("Happy bir"))
    user.pick("birthday")
    assert user.text == "Happy birthday |and thank you"


def test_addresses_get_no_chips(user):
    user.type("see https://a-b.example.org/c")
    assert user.chips == ["", "", ""]
    user.start_with("jo|.ann@example.org")
    assert user.chips == ["", "", ""]


def test_clear_is_one_undo_step(user):
    user.type("Two pages")
    user.click("clear")
    assert (user.text, user.find("wordCount").text()) == ("|", "0 words  ·  0 characters")
    user.control("Z")
    assert user.editor.toPlainText() == "Two pages"


def test_chips_keep_their_size_and_a_word_its_place(user, engine, offer):
    places = [user.find(f"chip{number}").geometry() for number in (1, 2, 3)]
    engine.words = ["o" * 60, "other", "one"]
    user.type("o")
    user.wait_for("other")
    assert user.chips == ["one", "o" * 60, "other"]
    assert [user.find(f"chip{number}").geometry() for number in (1, 2, 3)] == places


def test_a_chip_still_works_while_its_word_is_typed_on(user, engine, offer):
    offer("in the gar|", "garden")
    engine.ready.clear()
    user.type("d")
    user.click("chip1")
    assert user.text == "in the garden |"


def test_a_chip_for_another_place_does_nothing_and_goes(user, engine, offer, qtbot):
    offer("in the gar|", "garden")
    engine.ready.clear()
    user.press("Home")
    user.click("chip1")
    assert user.text == "|in the gar"
    qtbot.waitUntil(lambda: user.chips == ["", "", ""])


def test_only_the_newest_request_is_answered(user, engine, qtbot):
    engine.ready.clear()
    user.type("a")
    qtbot.waitUntil(lambda: engine.asked[-1] == "a")
    user.type("bc")
    engine.ready.set()
    qtbot.waitUntil(lambda: engine.asked[-1] == "abc")
    assert "ab" not in engine.asked


def test_a_late_answer_is_dropped(user, engine, qtbot):
    held, shown = engine.suggest, []
    engine.suggest = lambda text, *rest: held(text, *rest) and [Suggestion(f"{text}ng")]
    user.window.chips.changed.connect(lambda: shown.extend(user.chips))
    engine.ready.clear()
    user.type("l")
    qtbot.waitUntil(lambda: engine.asked[-1] == "l")
    user.type("o")
    engine.ready.set()
    user.wait_for("long")
    assert "lng" not in shown


def test_the_window_takes_keys_and_closes_while_loading(open_window, engine):
    loaded = threading.Event()
    user = open_window(lambda model: loaded.wait() and engine)
    user.type("early")
    assert user.text == "early|"
    assert user.window.close()
    loaded.set()
    for thread in threading.enumerate():
        if thread.name == "predictions":
            thread.join()
    assert engine.asked == []


def test_a_bad_model_gets_a_notice_and_typing_goes_on(open_window, qtbot, tmp_path):
    user = open_window(lambda model: Assistant.load(tmp_path / "<b>absent"))
    qtbot.waitUntil(user.find("notice").isVisible)
    assert "<b>absent" in user.find("notice").text()
    assert user.find("notice").textFormat() == Qt.TextFormat.PlainText
    user.type("fine")
    assert user.text == "fine|"


@pytest.mark.parametrize(
    ("scheme", "dark"), [(Qt.ColorScheme.Dark, True), (Qt.ColorScheme.Light, False)]
)
def test_the_colours_follow_the_system(user, scheme, dark):
    QGuiApplication.styleHints().colorSchemeChanged.emit(scheme)
    assert (
        user.window.grab().toImage().pixelColor(4, user.window.height() - 4).lightness() < 128
    ) == dark


def test_a_very_long_paragraph_stays_one_paragraph(user):
    text = f"first\n{LONG_PARAGRAPH}\nlast\u00a0line"
    QGuiApplication.clipboard().setText(text)
    user.control("V")
    assert user.editor.blockCount() > 5
    user.click("clear")
    user.control("Z")
    QGuiApplication.clipboard().clear()
    user.control("A")
    user.control("C")
    assert QGuiApplication.clipboard().text() == text


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_at_the_seams_of_a_long_paragraph(user, seed):
    chance = random.Random(seed)
    start = LONG_PARAGRAPH.replace("😀", "up")
    user.start_with(start + "|")
    text = start
    for _ in range(60):
        block = user.editor.document().findBlockByNumber(chance.randrange(user.editor.blockCount()))
        here = max(1, min(len(text), block.position() + chance.randint(-1, 1)))
        user.place_cursor(here)
        key = chance.choice(["Return", "Backspace", "Delete", "X", "Space", "Cut"])
        if key == "Cut":
            end = min(len(text), max(here, block.position() + block.length() - 1))
            user.place_cursor(here, end)
            user.control("X")
            text = text[:here] + text[end:]
        else:
            user.press(key)
            added = {"Return": "\n", "X": "x", "Space": " "}.get(key, "")
            text = text[: here - (key == "Backspace")] + added + text[here + (key == "Delete") :]
        assert user.editor.toPlainText() == text
        counts = f"{count_words(text):,} words  ·  {len(characters(text)):,} characters"
        assert user.find("wordCount").text() == counts
    while user.editor.document().isUndoAvailable():
        user.control("Z")
    assert user.editor.toPlainText() == start


def test_the_program_exits_cleanly_with_its_text_on_the_clipboard():
    code = """
from PySide6.QtWidgets import QApplication, QWidget
from wordpilot.gui.window import MainWindow
application = QApplication([])
window = MainWindow()
editor = window.findChild(QWidget, "editor")
editor.setPlainText("copied")
editor.selectAll()
editor.copy()
print(application.clipboard().text())
window.close()
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["copied"]
