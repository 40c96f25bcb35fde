"""Types into the real program on a private X server, with real keyboard layouts."""

import os
import shutil
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))),
    reason="needs Xvfb, xdotool and setxkbmap",
)

# The program, reporting its text and chips to a file.
WATCHED = """
import pathlib, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
from wordpilot.gui.window import MainWindow
application = QApplication([])
window = MainWindow()
def report():
    chips = [window.findChild(QWidget, f"chip{n}").text() for n in (1, 2, 3)]
    text = window.findChild(QWidget, "editor").toPlainText()
    pathlib.Path(sys.argv[1]).write_text(f"[{text}] {' '.join(chips)} ", encoding="utf-8")
timer = QTimer(interval=20, timeout=report)
timer.start()
window.show()
application.exec()
"""
ALT, ALTGR, TWO, E, BRACKET, F1 = "64", "108", "11", "26", "34", "67"  # X key codes


@pytest.fixture
def desktop(request, tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        display = f":{int(server.stdout.readline())}"
        env = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}
        env["QT_IM_MODULE"] = "compose"
        report = tmp_path / "report"
        report.touch()

        def run(*words):
            subprocess.run(words, env=env, check=True, timeout=30)

        def expect(part):
            deadline = time.monotonic() + 20
            while part not in (seen := report.read_text(encoding="utf-8")):
                assert time.monotonic() < deadline, seen
                time.sleep(0.02)
            return seen

        # The first key from xdotool resets the layout, so send one before choosing it.
        run("xdotool", "key", "shift")
        run("setxkbmap", *request.param.split())
        program = subprocess.Popen([sys.executable, "-c", WATCHED, report], env=env)
        try:
            expect(" The ")
            run(
                "xdotool",
                "search",
                "--sync",
                "--onlyvisible",
                "--name",
                "WordPilot",
                "windowfocus",
                "--sync",
            )
            yield lambda *keys: run("xdotool", *keys), expect
        finally:
            program.kill()
            program.wait()
            server.terminate()


@pytest.mark.parametrize("desktop", ["es"], indirect=True)
def test_altgr_types_its_symbol(desktop):
    xdotool, expect = desktop
    xdotool("keydown", ALTGR, "key", TWO, "keyup", ALTGR)
    expect("[@]")


@pytest.mark.parametrize("desktop", ["us", "fr"], indirect=True)
def test_alt_and_the_top_row_picks_on_any_layout(desktop):
    xdotool, expect = desktop
    second = expect(" The ").split()[2]
    xdotool("keydown", ALT, "key", TWO, "keyup", ALT)
    expect(f"[{second} ]")


@pytest.mark.parametrize("desktop", ["fr"], indirect=True)
def test_dead_keys_compose_and_hold_picks_back(desktop):
    xdotool, expect = desktop
    xdotool("key", "--delay", "50", BRACKET, F1, BRACKET, E)
    expect("[ê]")


@pytest.mark.parametrize("desktop", ["us -option compose:menu"], indirect=True)
@pytest.mark.parametrize("accent", ["apostrophe", "quotedbl"])
def test_the_compose_key_holds_picks_back(desktop, accent):
    xdotool, expect = desktop
    xdotool("key", "--delay", "50", "Multi_key", accent, F1, "Multi_key", "apostrophe", E)
    expect("[é]")
