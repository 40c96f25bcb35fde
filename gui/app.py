"""Start Qt and open the window."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QLocale, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from wordpilot.engine.base.heap import share_one_heap
from wordpilot.engine.language.choice import Naming
from wordpilot.engine.service.languages import follow_system
from wordpilot.gui.controllers.ending import Ending
from wordpilot.gui.window import MainWindow

# Each call between Qt and Python waits this long if the engine is at work. The default is 5 ms.
_SWITCH_SECONDS = 0.0002
_SETTLED_MS = 3000


def run(
    path: Path | None, model: Path | None, encoding: str | None = None, language: Naming = None
) -> int:
    _window = open_window(path, model, encoding, language)  # Qt holds no reference to it.
    return QApplication.exec()


def open_window(
    path: Path | None, model: Path | None, encoding: str | None = None, language: Naming = None
) -> MainWindow:
    share_one_heap(largest_mb=1, spare_mb=4)
    sys.setswitchinterval(_SWITCH_SECONDS)
    application = _start_qt()
    application.setApplicationName("WordPilot")
    application.setDesktopFileName("wordpilot")
    # The other styles draw parts of a dialog in the system's colours, whatever the theme.
    application.setStyle("Fusion")
    follow_system(QLocale.system().uiLanguages())
    window = MainWindow(path=path, model=model, encoding=encoding, language=language)
    Ending(application, window.files)
    application.aboutToQuit.connect(window.end)
    window.show()
    # A search of all that has been loaded for garbage would stall a key. The engine has no cycles.
    QTimer.singleShot(_SETTLED_MS, gc.freeze)
    return window


def _start_qt() -> QApplication:
    """Qt aborts when it cannot reach a screen. Exit with one plain message instead."""
    warnings: list[str] = []

    def handle(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        warnings.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"wordpilot: {_explain(warnings)}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(handle)
    application = QApplication(["wordpilot"])
    qInstallMessageHandler(None)
    return application


def _explain(warnings: list[str]) -> str:
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not has_display or any("could not connect to display" in line for line in warnings):
        return (
            "There is no display to open the window on. Start WordPilot from a desktop, "
            "or use `wordpilot predict TEXT` in a terminal."
        )
    return (
        f"Qt cannot open a window. The README lists the system libraries it needs. ({warnings[0]})"
    )
