import sys

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QWidget

from wordpilot.gui.access import announcer

linux = pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux programs")


@pytest.mark.parametrize("keys", ["Ctrl+H", "Ctrl+,", "Ctrl+Shift+O", "Ctrl+/"])
def test_every_control_that_tab_reaches_has_a_name(user, keys):
    user.command(keys)
    top = QApplication.activeWindow()
    user.choose(private=True)
    user.window.notice.warn("A message")
    controls = [
        widget
        for widget in top.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.window() is top
        and widget.isVisibleTo(top)
        and not widget.focusProxy()
    ]
    names = {
        each: QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        for each in controls
    }
    assert len(names) >= 2
    assert [control for control, name in names.items() if not name] == []


def test_f10_opens_the_menus(user):
    user.press("F10")
    assert user.window.menuBar().activeAction().text() == "&File"


def test_stepping_through_the_chips_gives_word_and_position(user):
    user.press("F6")
    user.press("Tab")
    chip = QAccessible.queryAccessibleInterface(QApplication.focusWidget())
    assert chip.text(QAccessible.Text.Name) == "two"
    assert chip.text(QAccessible.Text.Description) == "Suggestion 2 of 3, F2"
    user.press("Return")
    assert (user.text, user.editor.hasFocus()) == ("two |", True)


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader is sent. benchmarks/screen_reader.py follows it on to Orca."""
    messages = []

    class Listener:
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: messages.append(event.message()))

    monkeypatch.setattr(announcer, "QAccessible", Listener)
    return messages


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a shell script in place of all of the system's programs."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return add


def test_the_chips_are_announced_once_after_a_pause_and_so_is_a_pick(user, heard, install):
    user.choose(announce_ms=200)
    user.type("a t")
    user.qtbot.waitUntil(lambda: bool(heard))
    user.pick("two")
    assert heard == ["F1 one, F2 two, F3 three", "Inserted two"]


@linux
@pytest.mark.parametrize(("version", "description"), [("43.1", "Inserted one"), ("46.0", "")])
def test_only_an_old_orca_gets_descriptions_too(user, heard, install, version, description):
    install("orca", f"echo {version}")
    user.choose(announce_ms=200)
    user.qtbot.waitUntil(lambda: bool(heard))

    def pick_and_check():
        user.pick("one")
        assert user.editor.accessibleDescription() == description

    user.qtbot.waitUntil(pick_and_check)


@linux
def test_missing_or_failing_speech_is_explained(user, install):
    user.find("speechMenu").aboutToShow.emit()
    advice = user.action("speechAdvice")
    assert (advice.isVisible(), "install speech-dispatcher" in advice.text()) == (True, True)
    user.command("Ctrl+R")
    assert "install speech-dispatcher" in user.notice
    install("espeak-ng", "exit 1")
    user.command("Ctrl+R")
    user.qtbot.waitUntil(lambda: "could not speak" in user.notice)


def point_at(user, name, x=30):
    place = user.find(name).mapTo(user.window, QPoint(x, 20))
    user.qtbot.mouseMove(user.window.windowHandle(), place)


def let_time_pass(user):
    """Bring any dwell that is under way to its end."""
    for dwell in user.window.chips.findChildren(QVariantAnimation):
        if dwell.state() == QVariantAnimation.State.Running:
            dwell.setCurrentTime(dwell.duration())


def test_resting_on_a_chip_picks_once_for_each_visit(user):
    user.choose(dwells=True, dwell_ms=200)
    point_at(user, "chip2")
    user.qtbot.waitUntil(lambda: user.text == "two |")
    point_at(user, "chip2", x=40)
    let_time_pass(user)
    assert user.text == "two |"
    point_at(user, "editor")
    point_at(user, "chip2")
    user.qtbot.waitUntil(lambda: user.text == "two two |")


@pytest.mark.parametrize(
    ("case", "text"), [("meant", "two |"), ("off", "|"), ("left", "|"), ("new word", "a|")]
)
def test_only_a_dwell_that_is_meant_picks(user, engine, case, text):
    user.choose(dwells=case != "off", dwell_ms=5000)
    user.settle()
    point_at(user, "editor")
    point_at(user, "chip2")
    if case == "left":
        point_at(user, "editor")
    elif case == "new word":
        engine.words = ["a", "an", "and"]
        user.type("a")
        user.wait_for("and")
    let_time_pass(user)
    assert user.text == text


@pytest.mark.parametrize("name", ["speakButton", "copyAll", "clear"])
def test_resting_on_a_button_under_the_text_presses_it(user, name):
    user.choose(dwells=True, dwell_ms=200)
    point_at(user, "editor")
    with user.qtbot.waitSignal(user.find(name).clicked):
        point_at(user, name, x=10)


def scanned(user):
    return [chip.word for chip in user.window.chips.chips if chip.property("scanned")]


def test_one_switch_starts_the_scan_and_picks(user):
    user.choose(scans=True, scan_ms=200)
    user.settle()
    user.press("Space")
    assert (scanned(user), user.text) == (["one"], "|")
    user.qtbot.waitUntil(lambda: scanned(user) == ["two"])
    user.press("Space")
    assert user.text == "two |"
    user.qtbot.waitUntil(lambda: scanned(user) == ["one"])
    user.qtbot.waitUntil(lambda: not scanned(user))  # It stops by itself.
    assert user.text == "two |"


def test_a_second_switch_moves_the_highlight_and_time_does_not(user):
    user.choose(scans=True, second_switch="Enter")
    user.settle()
    for word in ("one", "two", "three") * 4:
        user.press("Return")
        assert scanned(user) == [word]
    assert not any(each.isActive() for each in user.window.page.scanner.findChildren(QTimer))
    user.press("Space")
    assert user.text == "three |"


def test_a_tremor_does_not_press_twice(user):
    user.choose(scans=True, scan_ms=10_000, switch_rest_ms=2000)
    user.settle()
    user.press("Space")
    user.press("Space")
    assert (scanned(user), user.text) == (["one"], "|")
