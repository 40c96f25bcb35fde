"""Turning the input method on and off, what it stores, and what its faults cost."""

import shutil
import sys
import time
from configparser import ConfigParser

import pytest
from ibus_desktop import NEEDED, WORDPILOT, Desktop, Form, Panel, until
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from wordpilot.desktop.ibus.component import component_xml
from wordpilot.engine import Assistant
from wordpilot.engine.service.settings import SharedSettings

pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {NEEDED}")

CIRCUMFLEX, E = "34", "26"  # X key codes, on the French layout


@pytest.fixture
def desktop(request):
    is_packaged = getattr(request, "param", None) == "packaged"
    with Desktop({"wordpilot.xml": component_xml(WORDPILOT)} if is_packaged else {}) as desktop:
        yield desktop


@pytest.fixture
def panel(desktop):
    return Panel(desktop)


@pytest.fixture
def form(desktop, panel):
    desktop.run(*WORDPILOT, "ibus")
    return start_typing(desktop, panel)


def start_typing(desktop, panel, program="gtk"):
    form = desktop.open(program)
    until(lambda: (panel.cursor or [0] * 4)[3])  # The program has told IBus its cursor's height.
    desktop.type("Thank y")
    panel.key_for("you")
    return form


@pytest.mark.parametrize("desktop", ["packaged"], indirect=True)
def test_ibus_starts_it_from_a_packages_file(desktop, panel):
    assert "wordpilot - WordPilot" in desktop.run("ibus", "list-engine")
    desktop.run("ibus", "engine", "wordpilot", check=False)
    form = start_typing(desktop, panel)
    desktop.keys(panel.key_for("you"))
    form.expect("Thank you ")


@pytest.mark.parametrize("desktop", ["packaged", "cloned"], indirect=True)
def test_it_comes_back_at_login_until_it_is_turned_off(desktop):
    desktop.run("ibus", "engine", "xkb:fr::fra", check=False)
    desktop.run(*WORDPILOT, "ibus")
    (entry,) = (desktop.folder / ".config" / "autostart").iterdir()
    parser = ConfigParser(interpolation=None)
    parser.read(entry)
    until(lambda: desktop.processes("--predict"))
    desktop.processes("--serve")[0].kill()
    until(lambda: not desktop.processes("--predict"))
    assert desktop.chosen_engine() == "xkb:fr::fra"

    desktop.run("sh", "-c", parser["Desktop Entry"]["Exec"])
    assert desktop.chosen_engine() == "wordpilot"

    desktop.run(*WORDPILOT, "ibus", "--off")
    assert desktop.chosen_engine() == "xkb:fr::fra"
    assert not entry.exists()


def test_it_takes_the_place_of_gnomes_plain_engine_and_of_no_other(desktop, panel, form):
    desktop.keys("F9")
    until(lambda: "paused" in panel.message)
    with open_dbus_connection(desktop.env["DBUS_SESSION_BUS_ADDRESS"]) as shell:
        shell.send_and_get_reply(message_bus.RequestName("org.gnome.Shell"))
        desktop.run("ibus", "engine", "xkb:fr::fra", check=False)
        assert desktop.chosen_engine() == "xkb:fr::fra"
        desktop.run("ibus", "engine", "xkb:us::eng", check=False)
        until(desktop.chosen_engine, "wordpilot".__eq__)
        desktop.keys("F9")
        until(lambda: panel.message, "WordPilot is on.".__eq__)
        desktop.run(*WORDPILOT, "ibus", "--off")
        assert desktop.chosen_engine() == "xkb:us::eng"


def test_turning_it_on_ends_a_pause(desktop, panel, form):
    desktop.keys("F9")
    until(lambda: "paused" in panel.message)
    desktop.run(*WORDPILOT, "ibus")
    desktop.type("ou very m")
    panel.key_for("much")


def test_without_a_daemon_it_says_what_to_do(desktop):
    desktop.env["IBUS_ADDRESS"] = f"unix:path={desktop.folder}/nothing"
    said = desktop.run("sh", "-c", '"$@" 2>&1', "sh", *WORDPILOT, "ibus", check=False)
    assert said.startswith("wordpilot: IBus is not running.")
    assert not (desktop.folder / ".config" / "autostart").exists()


@pytest.mark.parametrize("fault", ["suspend", "kill"])
def test_typing_goes_on_when_the_predictor_fails_and_words_come_back(desktop, panel, form, fault):
    (predictor,) = desktop.processes("--predict")
    getattr(predictor, fault)()
    desktop.type("ou very m")
    form.expect("Thank you very m")
    if fault == "suspend":
        assert predictor.is_running()
        until(lambda: not panel.words)
    desktop.keys(panel.key_for("much"))
    form.expect("Thank you very much ")


@pytest.mark.parametrize(
    ("program", "fault"), [("gtk", "suspend"), ("qt", "suspend"), ("gtk", "kill")]
)
def test_no_key_is_lost_or_shuffled_when_the_server_fails(desktop, panel, program, fault):
    desktop.run(*WORDPILOT, "ibus")
    form = start_typing(desktop, panel, program)
    getattr(desktop.processes("--serve")[0], fault)()
    desktop.type("ou for the lovely card and flowers. ", delay=60)
    until(lambda: not desktop.processes("--predict"))
    desktop.run("setxkbmap", "fr")
    time.sleep(0.3)
    desktop.keys(CIRCUMFLEX, E)
    form.expect("Thank you for the lovely card and flowers. ê")


def test_it_learns_only_when_told_to_and_never_from_a_pin(desktop, panel, form):
    desktop.type("ou, Zorblat, for coming.\n")
    desktop.run(*WORDPILOT, "ibus", "--learn")
    desktop.keys("Tab", "Tab", "Tab")
    desktop.type("We met Quenneby today.\n")
    desktop.keys("shift+Tab", "shift+Tab")
    desktop.type("We met Vashtina today.\n")
    words = until(desktop.learned, lambda words: "Vashtina" in words)
    assert {word.lower() for word in words} == {"we", "met", "vashtina", "today"}
    desktop.type(" Ask Vash")
    panel.key_for("Vashtina")


def test_the_windows_choices_hold_there(desktop, panel, form):
    profile = Assistant.load(profile=desktop.home).profile
    profile.never_suggest("much")
    profile.set_snippet("brb", "Back soon,\nAda")
    desktop.type("ou very mu")
    panel.key_for("must")
    assert "much" not in panel.words
    desktop.type("ch. brb")
    desktop.keys(panel.key_for("Back soon, Ada"))
    form.expect("Thank you very much. Back soon,\nAda ")


def test_it_stands_aside_in_wordpilots_own_window(desktop, panel, form):
    window = Form(desktop, desktop.start(*WORDPILOT), title="WordPilot")
    time.sleep(0.5)
    panel.history.clear()
    desktop.type("Thank you v", delay=100)
    until(
        lambda: any(
            b"Thank you v" in path.read_bytes() for path in desktop.home.glob("drafts/[!.]*")
        )
    )
    assert not panel.history
    assert window.process.poll() is None
    form.focus()
    desktop.type("ou very m", delay=100)
    panel.key_for("much")


def test_the_menu_item_turns_it_on_and_off(desktop):
    script = """
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication
from wordpilot.gui.window import MainWindow
application = QApplication([])
window = MainWindow()
item = window.findChild(QAction, "elsewhere")
window.page.footer.said.connect(print)
window.page.footer.said.connect(application.quit)
item.trigger()
application.exec()
window.close()
"""
    assert "is on" in desktop.run(sys.executable, "-c", script)
    assert desktop.chosen_engine() == "wordpilot"
    assert "is off" in desktop.run(sys.executable, "-c", script)
    assert desktop.chosen_engine().startswith("xkb:")


def test_the_menus_tick_follows_ibus(desktop):
    script = """
import sys
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication
from wordpilot.gui.window import MainWindow
application = QApplication([])
window = MainWindow()
item = window.findChild(QAction, "elsewhere")
item.setChecked(sys.argv[1] == "ticked")
item.toggled.connect(print)
item.toggled.connect(application.quit)
item.parent().aboutToShow.emit()
application.exec()
window.close()
"""
    desktop.run(*WORDPILOT, "ibus")
    assert desktop.run(sys.executable, "-c", script, "unticked") == "True"
    desktop.run("ibus", "engine", "xkb:us::eng", check=False)
    assert desktop.run(sys.executable, "-c", script, "ticked") == "False"


def test_it_follows_the_languages_that_the_window_chooses(desktop, panel, form, monkeypatch):
    monkeypatch.setenv("WORDPILOT_HOME", str(desktop.home))
    SharedSettings(complain=pytest.fail).languages = ["en", "fr"]
    desktop.type("ou. Comment allez-vo")
    desktop.keys(panel.key_for("allez-vous"))
    desktop.type("?")
    form.expect("Thank you. Comment allez-vous ? ")
