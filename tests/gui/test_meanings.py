import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLabel

from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.gui.controllers.speech import Speech


@pytest.fixture
def heard(monkeypatch):
    spoken = []
    monkeypatch.setattr(Speech, "read", lambda speech, text: spoken.append(text))
    return spoken


@pytest.fixture
def choosing(user, engine):
    engine.words = ["their", "they're", "giraffes"]
    user.type("See ")
    user.wait_for("giraffes")
    return user


def card(user):
    shown = [each for each in user.window.findChildren(QLabel, "meaningCard") if each.isVisible()]
    return shown[0].accessibleName() if shown else ""


def captions(user):
    labels = (user.find(f"chip{n}").findChild(QLabel, "caption") for n in (1, 2, 3))
    return [label.text() if label else "" for label in labels]


def test_sound_alikes_always_show_a_hint_and_no_chip_changes_size(choosing, engine):
    sizes = [chip.geometry() for chip in choosing.window.chips.chips]
    assert captions(choosing) == ["belongs to them", "they are", ""]
    engine.words = ["cats", "dogs", "there"]
    choosing.type("it ")
    choosing.wait_for("dogs")
    assert captions(choosing) == ["", "", "that place; there is"]
    assert [chip.geometry() for chip in choosing.window.chips.chips] == sizes


def test_hovering_shows_a_meaning_until_the_pointer_leaves(choosing):
    chip = choosing.find("chip3")
    QApplication.sendEvent(chip, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint()))
    assert card(choosing).startswith("giraffes (from “giraffe”): tallest")
    QApplication.sendEvent(chip, QEvent(QEvent.Type.Leave))
    assert not card(choosing)


def test_the_focus_shows_a_meaning_and_a_key_speaks_it(choosing, heard):
    choosing.press("F6")
    assert card(choosing) == "their: belongs to them. As in: It is their dog."
    choosing.press("Tab")
    choosing.command("Ctrl+D")
    assert heard == ["they're: they are. As in: They're my friends."]


@pytest.mark.parametrize("key", ["Escape", "A"])
def test_a_key_explains_all_the_suggestions_and_leaves_the_editor_the_focus(choosing, heard, key):
    choosing.command("Ctrl+D")
    assert all(part in card(choosing) for part in ("belongs to them", "they are", "tallest"))
    assert (choosing.editor.hasFocus(), heard) == (True, [])
    choosing.press(key)
    assert not card(choosing)


def test_a_correction_in_the_menu_is_explained_and_spoken(open_window, qtbot, heard):
    user = open_window()
    user.settle()
    user.start_with("I will definately come|")
    user.command("F7")
    qtbot.waitUntil(lambda: card(user).startswith("definitely: for sure"))
    qtbot.keySequence(QApplication.activePopupWidget(), QKeySequence("Ctrl+D"))
    assert heard == [card(user)]
    user.take_from_menu(None)
    assert not card(user)


def test_a_phrase_has_no_hint_under_it(choosing):
    offered = [Suggestion("their"), Suggestion("their own", Kind.PHRASE)]
    choosing.window.chips.show_suggestions(offered)
    assert captions(choosing) == ["belongs to them", "", ""]


def test_another_language_gets_no_english_meanings(user, engine, tmp_path):
    from wordpilot.engine.ngram.training import train

    (tmp_path / "text.txt").write_text("Ojalá que sea pronto, porque ellos son buenos.", "utf-8")
    engine.lexicon, engine.words = Lexicon(train([tmp_path / "text.txt"])), ["sea", "son", "real"]
    user.type("que ")
    user.wait_for("sea")
    user.command("Ctrl+D")
    assert (captions(user), card(user)) == (["", "", ""], "")
