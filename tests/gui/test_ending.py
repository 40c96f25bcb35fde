import os
import signal
import subprocess
import sys

import pytest

from wordpilot.engine.documents import draftfile

# The draft's timer is put off, so that only the ending can have written the text.
WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from wordpilot.gui import app
from wordpilot.gui.controllers import draft

def write(window):
    window.settings.private = "private" in sys.argv
    QTest.keyClicks(window.editor, "the last words")
    QTimer.singleShot(0, lambda: print(window.winId(), flush=True))
    if "asking" in sys.argv:
        window.files.new()

class Window(app.MainWindow):
    def show(self):
        super().show()
        QTimer.singleShot(0, lambda: write(self))

draft._DELAY_MS, app.MainWindow = 10**8, Window
sys.exit(app.run(None, None))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("name", "state"),
    [("SIGTERM", "typing"), ("SIGHUP", "typing"), ("SIGINT", "asking"), ("SIGTERM", "private")],
)
def test_a_signal_ends_the_window_with_its_draft_kept(home, name, state):
    def allow():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", WINDOW, state]
    with subprocess.Popen(command, preexec_fn=allow, **pipes) as window:
        try:
            assert int(window.stdout.readline())
            window.send_signal(getattr(signal, name))
            errors = window.communicate(timeout=60)[1]
        finally:
            window.kill()
    assert (window.returncode, "Traceback" in errors) == (0, False)
    texts = [draftfile.read(path).text for path in home.glob("drafts/*")]
    assert texts == ["the last words"] * (state != "private")


@pytest.mark.skipif(sys.platform != "win32", reason="sends Windows' messages")
def test_logging_out_of_windows_keeps_the_draft(home):
    import win32con
    import win32gui

    settings = os.environ | {"QT_QPA_PLATFORM": "windows"}
    command = [sys.executable, "-c", WINDOW]
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE) as window:
        try:
            handle = int(window.stdout.readline())
            assert win32gui.SendMessage(handle, win32con.WM_QUERYENDSESSION, 0, 0)
        finally:
            window.kill()  # as Windows may, once it has its answer
    assert [draftfile.read(path).text for path in home.glob("drafts/*.json")] == ["the last words"]
