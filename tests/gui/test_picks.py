import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

Modifier = Qt.KeyboardModifier


@pytest.mark.parametrize(
    ("key", "modifiers", "result"),
    [
        ("F1", Modifier.NoModifier, "one |"),
        ("F2", Modifier.NoModifier, "two |"),
        ("F3", Modifier.NoModifier, "three |"),
        ("1", Modifier.AltModifier, "one |"),
        ("2", Modifier.AltModifier, "two |"),
        ("3", Modifier.AltModifier, "three |"),
        ("Tab", Modifier.NoModifier, "one |"),
        ("Tab", Modifier.ControlModifier, "\t|"),
        ("Space", Modifier.NoModifier, " |"),
        ("Return", Modifier.NoModifier, "\n|"),
        ("1", Modifier.NoModifier, "1|"),
    ],
)
def test_what_a_key_does(user, key, modifiers, result):
    user.press(key, modifiers)
    assert user.text == result


@pytest.mark.parametrize(
    ("modifiers", "text"),
    [
        pytest.param(Modifier.ControlModifier | Modifier.AltModifier, "@", id="altgr-on-windows"),
        pytest.param(Modifier.GroupSwitchModifier, "@", id="altgr-on-x11"),
        pytest.param(Modifier.AltModifier | Modifier.KeypadModifier, "", id="alt-code"),
    ],
)
def test_typing_a_symbol_never_picks(user, modifiers, text):
    QApplication.sendEvent(
        user.editor, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_2, modifiers, text)
    )
    assert user.text == f"{text}|"


def test_tab_takes_the_only_word_left_wherever_it_stands(user, engine, qtbot):
    engine.words = ["three"]
    user.type("th")
    qtbot.waitUntil(lambda: user.chips == ["", "", "three"])
    user.press("Tab")
    assert user.text == "three |"


def test_tab_takes_the_likeliest_word_wherever_it_stands(user, engine, qtbot):
    engine.words = ["two", "ten", "three"]
    user.type("t")
    qtbot.waitUntil(lambda: user.chips == ["ten", "two", "three"])
    user.press("Tab")
    assert user.text == "two |"


def test_a_held_key_does_not_pick_again(user):
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Tab, Modifier.NoModifier, "\t", True)
    QApplication.sendEvent(user.editor, held)
    assert user.text == "|"


def test_a_click_picks_and_leaves_the_caret_in_the_editor(user):
    user.click("chip2")
    assert (user.text, user.editor.hasFocus()) == ("two |", True)


@pytest.mark.parametrize("key", ["F6", "Backtab"])
def test_the_keyboard_can_leave_the_editor_and_reach_clear(user, key):
    user.press(key)
    assert user.find("chip1").hasFocus()
    for _ in range(3):
        user.press("Tab")
    assert user.find("clear").hasFocus()
    user.press("F6")
    assert user.editor.hasFocus()


@pytest.mark.parametrize(
    ("text", "word", "typed", "result"),
    [
        ("Until Fri|", "Friday", ". ", "Until Friday. |"),
        ("Until Fri|", "Friday", "?! Yes", "Until Friday?! Yes|"),
        ("Until Fri|", "Friday", ",then", "Until Friday, then|"),
        ("Until Fri|", "Friday", "  x", "Until Friday  x|"),
        ('A "fine da|', "day", '".', 'A "fine day". |'),
        ("She |", "typed", '"', 'She typed "|'),
        ("She |", "typed", "'so' ", "She typed 'so' |"),
        ("my sis|", "sister", "'s dog", "my sister's dog|"),
        ("Yes, |.", "but", "no", "Yes, but no|."),
        ("😀😀 a wond|rful 😀", "wonderful", "", "😀😀 a wonderful |😀"),
        ("re\u0301sume\u0301|", "résumés", "", "résumés |"),
    ],
)
def test_a_pick_and_the_keys_after_it(user, offer, text, word, typed, result):
    offer(text, word)
    user.pick(word)
    user.type(typed)
    assert user.text == result


def test_a_space_that_the_writer_typed_is_left_alone(user):
    user.type("Quoi ? a , b  c")
    assert user.text == "Quoi ? a , b  c|"


@pytest.mark.parametrize(
    ("text", "keys", "word", "result"),
    [
        ("is |it so", "d e f", "definitely", "is definitely |it so"),
        ("sit |on it", "u p", "upon", "sit upon |on it"),
        ("sit |on it", "u p Left Right", "upon", "sit upon |on it"),
        ("sit |on it", "u p Right Left", "upon", "sit upon |on it"),
        ("sit |on it", "u p End Left Left Left Left Left", "upon", "sit upon |on it"),
        ("sit |on it", "u Left Right", "upon", "sit upon |on it"),
        ("a re-|run", "Left Left Left n", "new", "a new |re-run"),
        ("sit |on it", "u p Left", "upon", "sit upon |on it"),
        ("sit |on it", "x Backspace u", "upon", "sit upon |on it"),
        ("sit a |on it", "Backspace Backspace u", "upon", "sit upon |on it"),
        ("sit |a on it", "Delete Delete u", "upon", "sit upon |on it"),
        ("sit|on it", "Space u", "upon", "sit upon |on it"),
        ("(|on it)", "u", "upon", "(upon |on it)"),
        ("the con|tainers go", "", "concert", "the concert |go"),
        ("the con|tainers go", "c", "concert", "the concert |go"),
        ("the k|at sat", "Backspace c", "cat", "the cat |sat"),
        ("the |kat sat", "Delete c", "cat", "the cat |sat"),
        ("the |contains go", "Right Right", "code", "the code |go"),
    ],
)
def test_a_word_typed_in_front_of_stays_and_one_gone_into_goes(
    user, engine, text, keys, word, result
):
    user.start_with(text)
    for key in keys.split():
        user.type(key) if len(key) == 1 else user.press(key)
    user.editor.pick(word)
    assert user.text == result


@pytest.mark.parametrize(("key", "modifiers"), [("Left", "Control"), ("Left", "No")])
def test_a_chip_does_not_outlast_a_move_inside_its_word(user, engine, offer, key, modifiers):
    offer("in the gar|", "garden")
    engine.ready.clear()
    user.type("d")
    user.press(key, getattr(Modifier, f"{modifiers}Modifier"))
    user.press("F1")
    assert user.editor.toPlainText() == "in the gard"


@pytest.mark.parametrize(("position", "anchor"), [(2, 7), (7, 2)])
def test_a_pick_replaces_the_selection(user, engine, position, anchor):
    user.start_with("a small room|")
    engine.words = ["tiny"]
    user.place_cursor(position, anchor)
    user.pick("tiny")
    assert user.text == "a tiny |room"
    user.control("Z")
    assert user.editor.toPlainText() == "a small room"


@pytest.mark.parametrize("typed", ["so unbel", "so "])
def test_a_pick_is_one_undo_step_between_typing(user, engine, typed):
    user.type(typed[:-1])
    engine.words = ["unbelievable"]
    user.type(typed[-1])
    user.settle()
    user.pick("unbelievable")
    user.type("news")
    user.control("Z")
    assert user.text == "so unbelievable |"
    user.control("Z")
    assert user.text == f"{typed}|"
    user.redo()
    assert user.text == "so unbelievable |"


def test_backspace_after_a_pick_only_deletes(user, offer):
    offer("a comp|", "computing")
    user.pick("computing")
    for _ in range(4):
        user.press("Backspace")
    user.type("er")
    assert user.text == "a computer|"


def test_backspace_takes_a_letter_with_its_accent(user):
    user.start_with("ole\u0301|")
    user.press("Backspace")
    assert user.text == "ol|"
    user.control("Z")
    assert user.text == "ole\u0301|"


def test_nothing_picks_while_an_input_method_composes(user):
    user.type("t")
    user.compose("^")
    user.press("F1")
    user.press("Tab")
    user.click("chip1")
    user.compose("", commit="ê")
    user.type("te")
    assert user.text == "tête|"


@pytest.mark.parametrize("by_menu", [False, True])
def test_a_pick_follows_an_undo_that_leaves_the_cursor_where_it_was(user, offer, qtbot, by_menu):
    offer("so o|", "open")
    user.press("Left", Modifier.ShiftModifier)
    user.type("x")
    user.action("undo").trigger() if by_menu else user.control("Z")
    qtbot.waitUntil(lambda: user.editor.surroundings.before == "so o")
    user.pick("open")
    assert user.text == "so open |"


@pytest.mark.parametrize(
    ("before", "word", "keys", "result"),
    [
        ("a ", "well", "-known", "a well-known|"),
        ("it is ", "late", "- go", "it is late - go|"),
        ("it is ", "late", "--go", "it is late--go|"),
        ("then ", "run", " -v", "then run -v|"),
        ("call ", "get", "_user", "call get_user|"),
        ("run `pip ", "list", "`.", "run `pip list`. |"),
        ("", "Run", "`pip", "Run `pip|"),
        ("the ", "kids", "' faces", "the kids' faces|"),
        ("he ", "says", "'no", "he says 'no|"),
        ("he ", "says", "'...", "he says '...|"),
        ("it is *", "really", "*good", "it is *really* good|"),
        ("it is **", "really", "**.", "it is **really**. |"),
        ("* ", "width", "* 2", "* width * 2|"),
        ("*a* and ", "then", "*b", "*a* and then *b|"),
    ],
)
def test_marks_that_may_join_a_pick(user, before, word, keys, result):
    user.type(before)
    user.editor.pick(word)
    user.type(keys)
    assert user.text == result


@pytest.mark.parametrize(
    ("key", "modifiers", "result"),
    [
        ("Left", Modifier.NoModifier, "कि x|𝐀𝐁"),
        ("Right", Modifier.NoModifier, "कि 𝐀𝐁x|"),
        ("Left", Modifier.ShiftModifier, "कि x|𝐁"),
        ("Right", Modifier.ShiftModifier, "कि 𝐀x|"),
        ("Delete", Modifier.NoModifier, "कि 𝐀x|"),
        ("Backspace", Modifier.NoModifier, "कि x|𝐁"),
    ],
)
def test_no_key_splits_a_letter_of_two_units(user, key, modifiers, result):
    user.start_with("कि 𝐀|𝐁")
    user.press(key, modifiers)
    user.type("x")
    assert user.text == result
