import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from wordpilot.desktop.windows.sighting import Box
from wordpilot.desktop.windows.view import View
from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.text.edits import Surroundings
from wordpilot.engine.writing.offer import Chips
from wordpilot.gui.tray.icon import TrayIcon, TraySettings
from wordpilot.gui.tray.popup import Popup

WORDS = [Suggestion("because", Kind.CORRECTION), Suggestion("R&D")]


class Login:
    is_on = False

    def starts_at_login(self):
        return self.is_on

    def start_at_login(self, is_wanted):
        self.is_on = is_wanted


def chips(before):
    return Chips().then(WORDS, Surroundings(before), 3)


@pytest.fixture
def settings(qtbot):
    qtbot.addWidget(owner := QWidget())
    yield TraySettings(owner)  # noqa: PT022 (the owner must outlast the test)


@pytest.fixture
def popup(qtbot, settings):
    qtbot.addWidget(popup := Popup(settings))
    return popup


def test_the_list_marks_the_best_word_and_corrections_and_takes_clicks(qtbot, popup):
    popup.offer(chips("be"), Box(50, 50, 0, 20))
    marks = [(chip.spoken, chip.property("best") or False) for chip in popup.chips[:3]]
    assert marks == [("because (correction)", True), ("R&D", False), ("", False)]
    with qtbot.waitSignal(popup.chosen) as chosen:
        qtbot.mouseClick(popup.chips[1], Qt.MouseButton.LeftButton)
    assert chosen.args == [WORDS[1]]
    popup.offer(Chips(), None)
    assert not popup.isVisible()
    assert not any(chip.word for chip in popup.chips)


def test_it_keeps_still_during_a_word_and_moves_for_the_next(popup):
    places = []
    for before in ("b", "be", "be b"):
        popup.offer(chips(before), Box(50 + 8 * len(before), 50, 0, 20))
        places.append(popup.x())
    assert places == [58, 58, 82]


def test_in_a_corner_it_stays_on_the_screen_and_off_the_line(popup):
    room = popup.screen().availableGeometry()
    popup.offer(chips("b"), Box(room.right() - 5, room.bottom() - 25, 0, 20))
    assert room.contains(popup.geometry())
    assert popup.geometry().bottom() < room.bottom() - 25


def test_it_follows_the_windows_settings(popup, settings):
    usual = popup.chips[0].height()
    settings.font_size, settings.chip_count, settings.pick_keys = 30, 5, "keypad"
    popup.offer(chips("b"), Box(50, 50, 0, 20))
    assert sum(chip.isVisible() for chip in popup.chips) == 5
    assert popup.chips[0].height() > 1.5 * usual
    assert popup.chips[0].key == settings.picks.label(0) != "F1"


def test_the_menu_turns_a_program_off_and_on_and_starts_at_login(qtbot, settings):
    icon = TrayIcon(settings, login := Login())
    icon.follow(View(program="notepad.exe"))

    def choose(name):
        icon.menu.aboutToShow.emit()
        icon.menu.findChild(QAction, name).trigger()

    choose("notepad.exe")
    assert settings.programs_off == ["notepad.exe"]
    choose("notepad.exe")
    choose("login")
    assert (settings.programs_off, login.is_on) == ([], True)
    for name, signal in (("pause", icon.pause_toggled), ("open", icon.window_wanted)):
        with qtbot.waitSignal(signal):
            choose(name)
    icon.follow(View(is_paused=True))
    assert icon.toolTip() == "WordPilot is paused. F9 starts it again."
