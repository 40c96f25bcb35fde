"""Run the `wordpilot` command until its three chips show, print them, and close the window."""

import sys

from wordpilot.cli.lasting import lasting
from wordpilot.cli.main import main

with lasting():
    # In the command's own order: the engine, the window's package, and then Qt.
    import wordpilot.engine  # noqa: F401
    from wordpilot.gui import app

    # isort: split
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QPushButton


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
sys.exit(main(sys.argv[1:]))
