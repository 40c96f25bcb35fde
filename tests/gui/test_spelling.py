import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication


@pytest.fixture
def real(open_window):
    user = open_window()
    user.wait_for("I")
    return user


def underlined(user):
    return [line.cursor.selectedText() for line in user.editor.extraSelections()]


def test_a_correction_looks_different_and_changes_nothing_unpicked(real):
    real.type("I stayed in becau")
    real.wait_for("because")
    chip = real.find(f"chip{real.chips.index('because') + 1}")
    completing = chip.grab().toImage()
    real.start_with("I stayed in bceau|")
    real.qtbot.waitUntil(lambda: chip.accessibleName() == "because (correction)")
    assert chip.grab().toImage() != completing
    real.type(" ")
    assert real.text == "I stayed in bceau |"


@pytest.mark.parametrize(
    ("text", "word", "result"),
    [
        ("I left bceau|", "because", "I left because |"),
        ("I left bceau|se it rained", "because", "I left because |it rained"),
        ("a lot of nollij|, then", "knowledge", "a lot of knowledge|, then"),
    ],
)
def test_a_picked_correction_replaces_the_slip(real, text, word, result):
    real.start_with(text)
    real.pick(word)
    assert real.text == result


def test_a_word_is_underlined_once_it_is_finished(real, qtbot):
    real.start_with("😀 Teh end. |")
    real.type("We recie")
    qtbot.waitUntil(lambda: underlined(real) == ["Teh"])
    real.type("ve it")
    qtbot.waitUntil(lambda: underlined(real) == ["Teh", "recieve"])
    real.choose(underlines=False)
    qtbot.waitUntil(lambda: underlined(real) == [])


def test_underlines_follow_the_view(real, qtbot):
    real.start_with("Teh start\n" + "So it goes.\n" * 500 + "The ennd |")
    qtbot.waitUntil(lambda: underlined(real) == ["ennd"])
    real.editor.verticalScrollBar().setValue(0)
    qtbot.waitUntil(lambda: underlined(real) == ["Teh"])


def test_f7_corrects_the_nearest_word_and_leaves_the_cursor(real):
    real.start_with("😀 I recieve teh mail, Quillfeather. So|")
    for _ in range(2):
        real.command("F7")
        real.take_from_menu(None)
    real.command("F7")
    real.take_from_menu("correction1")
    assert real.text == "😀 I receive teh mail, Quillfeather. So|"
    real.control("Z")
    assert real.editor.toPlainText() == "😀 I recieve teh mail, Quillfeather. So"


def test_f7_and_f12_work_while_the_corrections_are_open(real, qtbot):
    def press_in_menu(word, key):
        qtbot.waitUntil(lambda: real.editor.selected_text() == word)
        qtbot.keyClick(QApplication.activePopupWidget(), key)

    real.start_with("Quillfeather got teh mail. So|")
    real.command("F7")
    press_in_menu("teh", Qt.Key.Key_F7)
    press_in_menu("Quillfeather", Qt.Key.Key_F12)
    assert real.text == "Quillfeather got teh mail. So|"
    assert ("Quillfeather", "Added") in real.open_my_words(expect="Quillfeather")


def test_a_right_click_adds_a_word(real, qtbot):
    real.start_with("Quillf|eather came")
    qtbot.waitUntil(lambda: underlined(real) == ["Quillfeather"])
    point = real.editor.cursorRect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    QApplication.sendEvent(real.editor.viewport(), event)
    real.take_from_menu("addWord")
    qtbot.waitUntil(lambda: underlined(real) == [])


def test_one_key_keeps_a_term(real, qtbot):
    real.type("We use teh kubectl daily")
    qtbot.waitUntil(lambda: underlined(real) == ["teh", "kubectl"])
    real.command("F12")
    qtbot.waitUntil(lambda: underlined(real) == ["teh"])
    real.type(" and kube")
    real.wait_for("kubectl")


@pytest.mark.parametrize("by_menu", [False, True])
def test_a_correction_that_is_undone_and_passed_keeps_the_word(real, qtbot, by_menu):
    real.type("Teh file is in jsonc")
    if by_menu:
        real.command("F7")
        real.take_from_menu("correction1")
    else:
        qtbot.waitUntil(lambda: real.editor.writing.is_answered)
        real.press("Tab")
    assert "jsonc" not in real.text
    real.control("Z")
    real.press("End")
    real.type(" now")
    qtbot.waitUntil(lambda: underlined(real) == ["Teh"])


def test_a_correction_that_is_undone_for_another_keeps_nothing(real, qtbot):
    real.type("I recieve")
    real.pick("receive")
    real.control("Z")
    real.pick("receive")
    real.type("it, recieve it")
    real.window.worker.service.wait_for_tasks()
    assert not real.window.worker.service.assistant.profile.choices().added


def test_a_new_language_is_trained_chosen_and_remembered(real, open_window, qtbot, tmp_path):
    (tmp_path / "text.txt").write_text("Завтра мы пойдём в библиотеку.\n" * 3, encoding="cp1251")
    real.find("languages").aboutToShow.emit()
    real.answers.waiting += ["Русский", "Choose files…", tmp_path / "text.txt"]
    real.action("newLanguage").trigger()
    qtbot.waitUntil(lambda: "Завтра" in real.chips, timeout=60_000)
    assert not real.find("banner").isVisible()
    real.window.close()
    again = open_window()
    again.wait_for("Завтра")
    again.find("languages").aboutToShow.emit()
    again.action("language-English (built in)").trigger()
    again.wait_for("I")


def test_a_failed_or_cancelled_training_changes_nothing(real, qtbot, tmp_path, home):
    (tmp_path / "text.txt").write_text("12 34")
    for cancel in (True, False):
        real.find("languages").aboutToShow.emit()
        real.answers.waiting += ["Numbers", "Choose files…", tmp_path / "text.txt"]
        real.action("newLanguage").trigger()
        if cancel:
            real.click("jobBarNo")
    qtbot.waitUntil(lambda: "no words" in real.notice, timeout=60_000)
    assert (list(home.glob("languages/*")), "I" in real.chips) == ([], True)
