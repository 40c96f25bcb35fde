from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication


def test_text_and_cursor_come_back(user, open_window, engine):
    user.start_with("ten\u00a0km 😀 |more\nlines")
    user.window.close()
    assert open_window(lambda: engine).text == "ten\u00a0km 😀 |more\nlines"


def test_text_is_on_disk_without_a_close(user, home, qtbot):
    user.type("not closed")
    qtbot.waitUntil(lambda: any("not closed" in p.read_text() for p in home.glob("drafts/*.json")))


def test_two_windows_keep_two_drafts(user, open_window, engine, home, qtbot):
    user.type("first")
    qtbot.waitUntil(lambda: any(home.glob("drafts/*.json")))
    second = open_window(lambda: engine)
    second.type("second")
    user.window.close()
    second.window.close()
    assert {open_window(lambda: engine).text for _ in range(2)} == {"first|", "second|"}


def test_a_damaged_draft_is_reported_and_kept(open_window, engine, home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/old.json").write_text('{"version": 1, "text": "half')
    user = open_window(lambda: engine)
    user.type("new")
    user.window.close()
    assert "old.json" in user.find("notice").text()
    assert (home / "drafts/old.json").read_text().endswith("half")


def test_closing_asks_first_when_the_text_cannot_be_kept(user, home, qtbot):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("a file in the folder's way")
    user.type("precious")

    def cancel():
        if dialog := QApplication.activeModalWidget():
            qtbot.keyClick(dialog, Qt.Key.Key_Escape)

    answering = QTimer(interval=10, timeout=cancel)
    answering.start()
    assert not user.window.close()
    assert user.text == "precious|"
    user.click("clear")
