import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from wordpilot.engine.documents import draftfile

LONG = "The tide came in over the flats 😀 again. " * 700 + "\nA last line.\n"


def test_text_and_cursor_come_back(user, open_window, engine):
    user.start_with("ten\u00a0km 😀 |more\nlines")
    user.window.close()
    assert open_window(lambda model: engine).text == "ten\u00a0km 😀 |more\nlines"


def test_the_cursor_is_in_sight_after_a_restart_and_in_a_smaller_window(user, restart):
    user.start_with("a long line " * 900 + "\n" * 40 + "here|" + "\nbelow" * 40)
    user = restart(user)
    for change in ({}, {"compact": True}, {"font_size": 30}, {"line_spacing": 200}):
        user.choose(**change)
        user.settle()
        assert user.editor.viewport().rect().contains(user.editor.cursorRect()), change


def test_text_is_on_disk_without_a_close(user, home, qtbot):
    user.type("not closed")
    qtbot.waitUntil(lambda: any("not closed" in p.read_text() for p in home.glob("drafts/*.json")))


def test_two_windows_keep_two_drafts(user, open_window, engine, home, qtbot):
    user.type("first")
    qtbot.waitUntil(lambda: any(home.glob("drafts/*.json")))
    second = open_window(lambda model: engine)
    second.type("second")
    user.window.close()
    second.window.close()
    assert {open_window(lambda model: engine).text for _ in range(2)} == {"first|", "second|"}


def test_a_damaged_draft_is_reported_and_kept(open_window, engine, home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/old.json").write_text('{"version": 1, "text": "half')
    user = open_window(lambda model: engine)
    user.type("new")
    user.window.close()
    assert "old.json" in user.find("notice").text()
    assert (home / "drafts/old.json").read_text().endswith("half")


def test_closing_asks_first_when_the_text_cannot_be_kept(user, home, qtbot):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("a file in the folder's way")
    user.type("precious")

    user.command("Ctrl+Q", "Cancel")
    assert (user.window.isVisible(), user.text) == (True, "precious|")
    assert "No draft can be kept" in user.notice
    (home / "drafts").unlink()
    user.type("!")
    qtbot.waitUntil(lambda: not user.notice)


def test_the_first_releases_draft_and_settings_open_whole(open_window, engine, home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/a.json").write_text(
        '{"version": 1, "cursor": 4, "text": "\\ud83d\\ude00 a\\nb"}'
    )
    (home / "drafts/a.json.lock").touch()  # as a kill at the wrong moment leaves it
    (home / "settings.ini").write_text(
        "[General]\nneural=135M\noffers_download=false\nshows_phrases=false\nversion=1\n"
    )
    user = open_window(lambda model: engine)
    settings = user.window.settings
    assert (user.text, user.notice) == ("😀 a|\nb", "")
    assert (settings.neural, settings.offers_download, settings.shows_phrases) == (
        "135M",
        False,
        False,
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_draft_of_a_long_text_follows_any_edits(user, home, qtbot, seed):
    chance = random.Random(seed)
    user.start_with(LONG + "|")

    def is_on_disk():
        drafts = [draftfile.read(path) for path in home.glob("drafts/*.json")]
        now = user.editor.toPlainText(), user.editor.textCursor().position()
        return [(draft.text, draft.cursor) for draft in drafts] == [now]

    qtbot.waitUntil(is_on_disk)
    QGuiApplication.clipboard().setText("two\nlines 😀")
    for _ in range(40):
        block = user.editor.document().findBlockByNumber(chance.randrange(user.editor.blockCount()))
        user.place_cursor(block.position())
        for keys in chance.choices("Backspace Del Return Shift+Left Ctrl+V Ctrl+Z X".split(), k=2):
            user.command(keys)
    qtbot.waitUntil(is_on_disk)
    (path,) = home.glob("drafts/*.json")
    assert b"\n" in path.read_bytes()  # It was saved by its changes.


def recent_drafts(user):
    user.command("Ctrl+Shift+O")
    rows = user.find("drafts")
    return [rows.item(row).text().split("  ·  ")[-1] for row in range(rows.count())]


def test_cleared_text_comes_back_after_a_restart(user, restart):
    user.start_with("An hour's <b>work</b>|\nand more")
    user.click("clear")
    user = restart(user)
    assert user.text == "|"
    assert recent_drafts(user) == ["An hour's <b>work</b> and more"]
    user.command("Return")
    assert restart(user).editor.toPlainText() == "An hour's <b>work</b>\nand more"


def test_a_text_that_one_key_replaced_is_a_recent_draft(user, restart):
    user.start_with("page " * 30 + "|")
    user.command("Ctrl+A")
    user.type("x")
    user = restart(user)
    assert (user.text, recent_drafts(user)) == ("x|", [" ".join(["page"] * 16)])


def test_a_cleared_text_stays_in_its_draft_if_the_list_cannot_be_written(user, home, restart):
    user.type("precious")
    user = restart(user)
    (home / "drafts/recent").write_text("a file in the folder's way")
    user.click("clear")
    assert restart(user).text == "precious|"


def test_the_list_is_short_and_can_be_erased(user, home, stored):
    (home / "drafts").mkdir(parents=True)
    for number in range(22):
        user.type(f"secret {number}")
        user.click("clear")
    assert len(recent_drafts(user)) == 20
    user.command("Alt+E", "Erase")
    assert user.find("drafts").count() == 19
    user.command("Alt+A", "Erase all")
    assert "secret" not in stored()


def test_the_list_has_a_closed_windows_draft_but_no_open_ones(user, open_window, engine):
    user.type("open")
    second = open_window(lambda model: engine)
    second.type("closed")
    second.window.close()
    assert recent_drafts(user) == ["closed"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits on file sizes")
def test_kills_and_failing_writes_damage_nothing():
    script = Path(__file__).parents[2] / "benchmarks/kills.py"
    command = [sys.executable, script, "--kills=4", "--seed=1", "--within=0.9", "--may-lose=inf"]
    assert "4 kills, 0 faults" in subprocess.check_output(command, text=True, timeout=80)


def test_the_notice_of_a_failing_draft_stands_until_one_is_kept(user, home, qtbot):
    (home / "drafts").write_text("a file in the folder's way")
    user.type("precious")
    qtbot.waitUntil(lambda: "No draft can be kept" in user.notice)
    (home / "settings.lock").mkdir()
    user.choose(font_size=20)
    assert ("No draft" in user.notice, "settings cannot be kept" in user.notice) == (True, True)
    user.press("Escape")
    assert ("No draft" in user.notice, "settings" in user.notice) == (True, False)
    (home / "drafts").unlink()
    user.type("!")
    qtbot.waitUntil(lambda: not user.notice)


def test_texts_keep_their_order_when_the_clock_has_been_put_back(user, home, restart):
    for number in range(20):
        user.type(f"old {number}")
        user.click("clear")
    user = restart(user)
    draftfile.write(home / "drafts/closed.json", draftfile.Snapshot("closed"))
    for path in home.glob("drafts/**/*.json"):
        os.utime(path, (time.time() + 3600,) * 2)
    for text in ("first", "second"):
        user.type(text)
        user.click("clear")
    user.type("present")
    user = restart(user)
    listed = recent_drafts(user)
    assert (user.text, listed[:2], len(listed)) == ("present|", ["second", "first"], 21)


@pytest.fixture
def diary(tmp_path):
    path = tmp_path / "diary.txt"
    path.write_text("plum " + LONG, encoding="utf-8")
    return path


@pytest.mark.parametrize("steps", [(), ("X", "Ctrl+S"), ("X", "Ctrl+Z")])
def test_an_unedited_files_draft_is_a_path_and_a_cursor(user, diary, restart, stored, steps):
    user.command("Ctrl+O", diary)
    user.place_cursor(9)
    for keys in steps:
        user.command(keys)
        settle(user)
    text = user.text
    user = restart(user)
    assert (user.text, "plum" in stored(), user.notice) == (text, False, "")
    user.type("edited")
    assert "edited|" in restart(user).text


def settle(user):
    assert user.window.files.keep_text()


def test_an_unedited_file_that_has_gone_is_named(user, diary, open_window, engine, stored):
    user.command("Ctrl+O", diary)
    user.window.close()
    diary.unlink()
    user = open_window(lambda model: engine)
    assert (user.text, "diary.txt" in user.notice, "plum" in stored()) == ("|", True, False)


def test_an_unedited_file_that_has_shrunk_opens_as_it_is(user, diary, open_window, engine):
    user.command("Ctrl+O", diary)
    user.command("Ctrl+End")
    user.window.close()
    diary.write_text("short", encoding="utf-16")
    assert open_window(lambda model: engine).text == "short|"


# As version 0.1.0 wrote them, but for the path.
OLD_DRAFT = (
    r'{"version": 2, "text": "Un TYPEDcaf\u00e9 noir, s\u2019il vous pla\u00eet.\nMerci.\n", '
    r'"cursor": 3, "file": {"path": PATH, "encoding": "cp1252", "has_mark": false, '
    r'"line_end": "\r\n", "digest": '
    r'"b13573156c7fbc4257a085fb0dba234601fd1f86a171f738f6e678d6d949cce3"}, "modified": MODIFIED}'
)


@pytest.mark.parametrize("is_there", [True, False])
@pytest.mark.parametrize("typed", ["", "Oui. "])
def test_a_draft_of_version_2_opens_whole(open_window, engine, home, diary, typed, is_there):
    text = "Un café noir, s’il vous plaît.\r\nMerci.\r\n"
    diary.write_bytes(text.encode("cp1252")) if is_there else diary.unlink()
    content = OLD_DRAFT.replace("TYPED", typed).replace("MODIFIED", json.dumps(bool(typed)))
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/a.json").write_text(content.replace("PATH", json.dumps(str(diary))))
    user = open_window(lambda model: engine)
    assert user.text == f"Un |{typed}café noir, s’il vous plaît.\nMerci.\n"
    user.command("Ctrl+S")
    assert diary.read_bytes() == text.replace("Un ", f"Un {typed}").encode("cp1252")
