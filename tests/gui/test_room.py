"""What must stay in sight when room is short."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt

from wordpilot.gui.controllers.speech import Speech
from wordpilot.gui.widgets.theme import COLOURS, set_state

PHRASE = "look forward to hearing from you"


def crowd(user, **settings):
    user.click("welcomeDone")
    user.click("bannerNo")
    user.start_with("Text " * 200 + "|")
    user.choose(shows_keyboard=True, **settings)
    user.command("Ctrl+T")
    user.settle()


@pytest.mark.parametrize(("size", "spacing"), [(14, 300), (32, 100), (32, 150), (48, 100)])
def test_two_lines_stay_in_sight_with_the_keyboard_and_the_reply_panel(user, size, spacing):
    crowd(user, font_size=size, line_spacing=spacing)
    user.window.resize(user.window.width(), 1)
    user.settle()
    (bar := user.editor.verticalScrollBar()).setValue(bar.maximum())
    above = user.editor.textCursor()
    above.movePosition(above.MoveOperation.Up)
    lines = user.editor.cursorRect() | user.editor.cursorRect(above)
    assert user.editor.viewport().rect().contains(lines)


def test_the_text_never_pushes_the_keyboard_off_the_screen(user):
    crowd(user, font_size=72, line_spacing=200)
    assert user.window.frameSize().height() <= user.window.screen().availableSize().height()
    assert user.editor.viewport().rect().contains(user.editor.cursorRect())


def test_the_reply_panel_invites_a_paste_in_the_present_size(user):
    crowd(user, font_size=22)
    user.choose(font_size=12)
    assert user.find("aboutText").viewport().font().pointSize() == 12


def offer_phrase_near_the_edge(user, engine, above, below):
    """Leave room on the line for a part of the phrase only."""
    user.click("welcomeDone")
    user.choose(font_size=24)
    user.start_with(f"{above}|{below}")
    user.settle()
    while user.editor.cursorRect().x() < user.editor.viewport().width() / 2:
        user.type("so ")
    user.settle()
    engine.phrase = PHRASE.split()
    user.type("l")
    user.qtbot.waitUntil(user.find("phrase").isVisible)
    engine.phrase = []


def test_on_the_last_line_in_sight_the_grey_phrase_covers_none_above(user, engine):
    offer_phrase_near_the_edge(user, engine, "Text\n" * 30, "")
    box = user.find("phraseBox").geometry()
    assert box.top() >= user.editor.cursorRect().top()
    assert user.editor.viewport().rect().contains(box)


def test_the_grey_phrase_is_cut_short_rather_than_cover_text(user, engine):
    offer_phrase_near_the_edge(user, engine, "", below := "\nText")
    box, caret = user.find("phraseBox").geometry(), user.editor.cursorRect()
    corner = QPoint(user.editor.viewport().rect().right(), caret.bottom())
    assert QRect(caret.topLeft(), corner).contains(box)
    shown = "l" + user.find("phrase").text()
    assert PHRASE.startswith(f"{shown} ")
    user.press("F4")
    assert user.text.endswith(f"so {shown} |{below}")


@pytest.mark.parametrize("below", ["", "\n\nText"])
def test_the_grey_phrase_goes_whole_onto_an_empty_line(user, engine, below):
    offer_phrase_near_the_edge(user, engine, "", below)
    assert user.find("phraseBox").y() > user.editor.cursorRect().bottom()
    assert user.find("phrase").text() == PHRASE[1:]


@pytest.mark.parametrize("count", [8, 80])
def test_voices_that_come_late_fit_the_screen_and_can_all_be_reached(user, monkeypatch, count):
    waiting = []
    monkeypatch.setattr(Speech, "list_voices", lambda speech, then: waiting.append(then))
    menu, screen = user.find("voices"), user.window.screen().availableGeometry()
    menu.popup(screen.bottomRight())
    waiting.pop()({str(n): f"English (Great Britain), woman {n}" for n in range(count)})
    user.qtbot.keyClick(menu, Qt.Key.Key_End)
    assert screen.contains(menu.geometry())
    assert menu.rect().contains(menu.actionGeometry(menu.actions()[-1]))
    assert not waiting
    menu.hide()


def test_the_hint_on_a_scanned_suggestion_has_the_colour_of_its_word(user, engine):
    engine.words = ["their"]
    user.type("See ")
    user.wait_for("their")
    user.choose(theme="contrast", font_size=32)
    user.settle()
    set_state(chip := user.find("chip1"), "scanned", True)
    picture = chip.grab(user.find("caption").geometry()).toImage()
    row = [picture.pixelColor(x, picture.height() // 2).name() for x in range(picture.width())]
    assert COLOURS["contrast"]["on_accent"] in row
