"""Time the window as it opens, searches and saves long files, up to the size limit."""

import os
import resource
import tempfile
import time
from pathlib import Path

from arguments import Parser
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton
from texts import lines_of

from wordpilot.engine.documents.limits import MAX_CHARACTERS
from wordpilot.gui.window import MainWindow


def seconds(job):
    began = time.perf_counter()
    job()
    QApplication.processEvents()
    return time.perf_counter() - began


def measure(path):
    window = MainWindow()
    window.show()
    times = [seconds(lambda: window.files.open(path))]
    if window.notice.isHidden():
        window.findChild(QAction, "find").trigger()
        window.findChild(QLineEdit, "findText").setText("the")
        times.append(seconds(window.findChild(QAction, "findNext").trigger))
        window.editor.pick("word")
        times.append(seconds(window.files.save))
        window.findChild(QLineEdit, "replaceText").setText("THE")
        times.append(seconds(window.findChild(QPushButton, "replaceAll").click))
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return times


def main():
    prose = "\n".join(lines_of(*Parser(__doc__, ["prose"]).parse_args().files))
    application = QApplication([])
    print(f"{'seconds':28}{'peak MB':>8}{'open':>7}{'find':>7}{'save':>7}  replace all")
    for name, size, text in [
        ("0.6 MB (100,000 words)", 600_000, prose),
        ("6 MB", 6_000_000, prose),
        ("6 MB, mixed line ends", 6_000_000, prose.replace("\n", "\r\n", 100)),
        ("500,000 short lines", 2_000_000, "the\n"),
        ("just under the limit", MAX_CHARACTERS - 100, prose),
        ("a tenth over it: refused", MAX_CHARACTERS * 11 // 10, prose),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["WORDPILOT_HOME"] = folder
            data = (text.encode() * (size // len(text) + 1))[:size]
            path = Path(folder, "long.txt")
            path.write_bytes(data.decode(errors="ignore").encode())
            times = "".join(f"{each:7.2f}" for each in measure(path))
            print(
                f"{name:28}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:8.0f}{times}"
            )
    application.quit()


if __name__ == "__main__":
    main()
