"""The on-screen keyboard."""

import unicodedata
from string import ascii_lowercase, digits

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractButton, QWidget

from listener import Listener, english_and_spanish, linux
from switch_user import SwitchUser, plain_steps
from window_typist import stored_uses
from wordpilot.engine import Assistant
from wordpilot.engine.ngram.training import train
from wordpilot.gui.access.key import Key
from wordpilot.gui.access.layouts import layout_for


@pytest.fixture
def board(user):
    user.command("Ctrl+Shift+B")
    user.settle()
    return user


def key(user, name):
    keys = user.window.findChildren(QWidget, f"key:{name}")
    return next(each for each in keys if each.isVisible())


def click(user, *names):
    for name in names:
        user.qtbot.mouseClick(key(user, name), Qt.MouseButton.LeftButton)
        user.settle()


def places(user):
    return {
        each.objectName(): (each.mapTo(user.window, QPoint()), each.size())
        for each in user.window.findChildren(Key)
        if each.isVisible()
    }


def lit(user):
    return [each for each in user.window.findChildren(QAbstractButton) if each.property("scanned")]


def let_a_step_pass(user):
    """Its time comes at once."""
    (timer,) = (each for each in user.window.page.scanner.findChildren(QTimer) if each.isActive())
    timer.timeout.emit()


def test_it_is_not_built_until_it_is_wanted(user):
    assert not user.window.findChildren(Key)
    user.command("Ctrl+Shift+B")
    user.qtbot.waitUntil(user.find("keyboard").isVisible)
    assert all(each.accessibleName() for each in user.window.findChildren(Key))
    user.command("Ctrl+Shift+B")
    user.qtbot.waitUntil(lambda: not user.window.findChildren(Key))


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        pytest.param("h i . Space o k Enter a", "Hi. Ok\nA|", id="sentences-get-capitals"),
        pytest.param("h i . s o , w e ? ! a", "Hi. So, we?! A|", id="marks-bring-spaces"),
        pytest.param("e . g Space w w w . a b . c", "E.g www.ab.c|", id="inner-marks"),
        pytest.param("b b c . Space Backspace c o", "Bbc.co|", id="space-called-off"),
        pytest.param("m r . Space x", "Mr. x|", id="abbreviation"),
        pytest.param("Shift a Shift b c", "aBc|", id="shift"),
        pytest.param("a Shift Shift b c Shift d", "ABCd|", id="all-capitals"),
        pytest.param("a b Backspace", "A|", id="backspace"),
        pytest.param("123 1 : 5 Space a", "1:5 a|", id="digits-never-pick"),
        pytest.param("a b 123 Left &", "A&|b", id="arrows"),
        pytest.param("a b Undo", "|", id="undo"),
        pytest.param("a b Undo Redo", "Ab|", id="redo"),
        pytest.param("a b Clear Clear c Undo Undo", "Ab|", id="slip-on-clear"),
    ],
)
def test_clicks_type(board, keys, text):
    board.choose(pick_keys="digits", scans=True)
    click(board, *keys.split())
    assert (board.text, board.editor.hasFocus()) == (text, True)


def test_a_mark_after_a_pick_takes_its_space(board):
    board.pick("one")
    click(board, ",", "Space", "a")
    assert board.text == "one, a|"


def test_keys_never_move(board, engine):
    board.window.resize(800, 700)
    board.settle()
    before = places(board)
    engine.words = []
    click(board, "Shift", "q", "123", "7", "Space", "Messages", "Messages", "Clear")
    board.window.notice.warn("Something went wrong.")
    board.settle()
    assert places(board) == before


def test_keys_follow_the_text_size_and_leave_room_for_the_text(board):
    board.choose(font_size=30)
    board.window.resize(420, 480)
    board.settle()
    assert (key(board, "a").font().pointSize(), board.window.width()) == (30, 420)
    assert board.editor.viewport().height() >= board.editor.fontMetrics().height()
    assert min(min(size.toTuple()) for _, size in places(board).values()) >= 24


def test_it_is_there_again_at_the_next_start(board, restart):
    board.choose(font_size=20)
    assert key(restart(board), "a").font().pointSize() == 20


def test_messages_are_paged_by_group_and_one_is_inserted(board, engine):
    for number in range(9):
        engine.profile.keep_message(f"Message <b>&{number}.")
    engine.profile.keep_message("I am cold.", "Care")
    click(board, "o", "h", "Messages", "more")
    assert (key(board, "message1").word, key(board, "message2").word) == ("Message <b>&8.", "")
    click(board, "earlier", "nextGroup", "message1", "a")
    assert board.text == "Oh I am cold. A|"


@pytest.mark.parametrize(("private", "kept"), [(False, ["Hi"]), (True, [])])
def test_the_text_can_be_kept_as_a_message(board, engine, private, kept):
    board.choose(private=private)
    click(board, "h", "i", "Messages", "keep")
    board.qtbot.waitUntil(lambda: key(board, "message1").word == "".join(kept))
    assert [each.text for each in engine.profile.messages()] == kept


def rest_on(user, name, x=10):
    place = key(user, name).mapTo(user.window, QPoint(x, 10))
    QCursor.setPos(user.window.mapToGlobal(place))
    user.qtbot.mouseMove(user.window.windowHandle(), place)
    for dwell in user.window.findChildren(QVariantAnimation):
        if dwell.state() == QVariantAnimation.State.Running:
            dwell.setCurrentTime(dwell.duration())
    user.settle()


def test_a_resting_pointer_types_once_for_each_visit(board):
    board.choose(dwells=True, dwell_ms=5000)
    for name, x in (("o", 10), ("o", 14), ("h", 10), ("o", 10)):
        rest_on(board, name, x)
    assert board.text == "Oho|"


def test_a_key_that_turns_up_under_the_pointer_is_not_typed(board, engine):
    engine.profile.keep_message("Thanks.")
    board.choose(dwells=True, dwell_ms=5000)
    rest_on(board, "Messages")
    rest_on(board, "message1")
    rest_on(board, layout_for([]).letters[0][0], x=12)
    assert board.text == "Thanks. |"


def test_the_scan_takes_the_chips_first_and_a_wrong_row_is_let_pass(board):
    board.choose(scans=True, scan_ms=10_000)
    board.settle()
    board.press("Space")
    assert lit(board) == board.window.chips.chips
    let_a_step_pass(board)
    row = lit(board)
    board.press("Space")
    for each in row:
        assert lit(board) == [each]
        let_a_step_pass(board)
    assert (lit(board), board.text) == (board.window.chips.chips, "|")


def test_the_scan_rests_after_three_rounds(board):
    board.choose(scans=True, scan_ms=10_000)
    board.settle()
    board.press("Space")
    for _ in range(3 * 6):
        let_a_step_pass(board)
    assert not lit(board)


@linux
@pytest.mark.parametrize("second_switch", ["", "Enter"])
def test_a_switch_user_writes_and_speaks(open_window, home, tmp_path, monkeypatch, second_switch):
    message = "Please ask Zuzka to move my pillow at 7. I can't reach it, and my neck hurts!"
    assistant = Assistant.load(profile=home)
    user = open_window(lambda model: assistant)
    ear = Listener(user, tmp_path, monkeypatch)
    user.choose(shows_keyboard=True, scans=True, scan_ms=10_000, second_switch=second_switch)
    user.settle()
    switch = SwitchUser(user.window, None if second_switch else lambda: let_a_step_pass(user))
    switch.write("Please ask")
    switch.press("Shift")
    switch.write(message)
    switch.press("Clear")
    switch.press("Undo")
    switch.press("Speak")
    assert ear.hear_out() == [message]
    assert user.window.close()
    reader = Assistant.load()
    reader.learn(message)
    assert stored_uses(assistant.profile) == stored_uses(reader.profile)


def test_everyday_messages_take_under_half_the_steps_of_a_plain_keyboard(open_window):
    assistant = Assistant.load()
    user = open_window(lambda model: assistant)
    user.choose(shows_keyboard=True, scans=True, second_switch="Enter")
    user.settle()
    switch = SwitchUser(user.window)
    text = "Could you open the window? I would like some fresh air. When is the nurse coming?"
    switch.write(text)
    assert switch.steps < plain_steps(text) / 2


@pytest.mark.parametrize("alphabetical", [False, True])
@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("El niño comió más, ¿y tú?", ascii_lowercase + "ñóáú"),
        ("Съешь же ещё этих мягких булок, ok?", "съешьжщёэтихмягкбуло"),
    ],
)
def test_the_letters_are_those_of_the_language(tmp_path, text, letters, alphabetical):
    (tmp_path / "text.txt").write_text(f"{text}\n" * 5, encoding="utf-8")
    layout = layout_for([train([tmp_path / "text.txt"])], alphabetical=alphabetical)
    keys = "".join(layout.letters)
    assert sorted(filter(str.isalpha, keys)) == sorted(letters)
    assert set(" .,?\n\b") <= set(keys)
    assert set(digits + "ok") <= set(keys + "".join(layout.symbols))


def test_a_change_of_language_brings_its_letters(open_window, tmp_path):
    assistant = english_and_spanish(tmp_path)
    user = open_window(lambda model: Assistant.load())
    user.choose(shows_keyboard=True)
    user.settle()
    assert "key:ñ" not in places(user)
    user.window.worker.use(lambda: assistant)
    user.qtbot.waitUntil(lambda: "key:ñ" in places(user))


def test_syllables_that_are_too_many_for_keys_are_typed_in_parts(open_window, tmp_path):
    syllables = [chr(0xAC00 + 37 * number) for number in range(300)]
    (tmp_path / "text.txt").write_text(f"{' '.join(syllables)}\n" * 5, encoding="utf-8")
    train([tmp_path / "text.txt"]).save(tmp_path / "korean.msgpack")
    user = open_window(lambda model: Assistant.load(tmp_path / "korean.msgpack"))
    user.choose(shows_keyboard=True)
    user.settle()
    user.qtbot.waitUntil(lambda: "key:\u1112" in places(user))
    click(user, *unicodedata.normalize("NFD", "한글"))
    assert user.text == "한글|"


@linux
def test_a_chosen_message_is_spoken_if_finished_sentences_are(board, engine, tmp_path, monkeypatch):
    ear = Listener(board, tmp_path, monkeypatch)
    engine.profile.keep_message("I need help")
    board.choose(speaks_sentences=True)
    click(board, "Messages", "message1")
    assert ear.hear_out() == ["I need help"]


def test_the_switch_comes_back_from_a_field_that_a_helper_left_the_cursor_in(board):
    board.choose(scans=True, scan_ms=10_000)
    board.command("Ctrl+F")
    field = board.window.focusWidget()
    board.qtbot.keyClicks(field, "a b c ")
    assert (field.text(), field.hasFocus(), lit(board)) == ("a b c ", True, [])
    board.qtbot.keyClick(field, Qt.Key.Key_Space)
    assert (board.editor.hasFocus(), lit(board)) == (True, board.window.chips.chips)
    assert (field.text(), board.text) == ("a b c ", "|")
