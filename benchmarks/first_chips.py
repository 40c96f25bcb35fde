"""Run the `wordpilot` command until its three chips show, print them, and close the window."""

import sys

from wordpilot.cli import window
from wordpilot.cli.main import main


def run_watched(options):
    # As in the command, Qt comes after the engine: PySide slows down each import after its own.
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QPushButton

    from wordpilot.gui import app

    class WatchedWindow(app.MainWindow):
        def showEvent(self, event):
            self.watch = QTimer(self, interval=2, timeout=self.report)
            self.watch.start()

        def report(self):
            words = [self.findChild(QPushButton, f"chip{n}").text() for n in (1, 2, 3)]
            if all(words) and self.windowHandle().isExposed():
                self.watch.stop()
                self.repaint()
                print(*words, flush=True)
                QApplication.closeAllWindows()

    app.MainWindow = WatchedWindow
    return run(options)


run, window.run = window.run, run_watched
sys.exit(main(sys.argv[1:]))
