"""Open the real window, with an empty folder of its own."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from wordpilot.engine.neural.catalog import STANDARD, installed
from wordpilot.gui.window import MainWindow


@contextmanager
def real_window(neural=False):
    with tempfile.TemporaryDirectory() as folder:
        if neural:
            Path(folder, "neural").mkdir()
            Path(folder, "neural", STANDARD.name).symlink_to(installed(STANDARD.name).folder)
        os.environ["WORDPILOT_HOME"] = folder
        application = QApplication([])
        application.setStyle("Fusion")
        window = MainWindow()
        window.show()
        wait(6000 if neural else 1500)
        yield window
        window.editor.setPlainText("")
        window.close()


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, loop.quit)
    loop.exec()


def megabytes():
    """Give the resident memory. psutil would add some of its own."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
