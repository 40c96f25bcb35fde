"""Time the window as it opens, searches and saves long texts, up to the size limit.

For each step it gives the longest block of the event loop, and then the whole time for which a key
would wait. The block includes what follows the step: counting words, and writing the draft.
"""

import os
import resource
import textwrap
import time
from functools import partial
from itertools import pairwise

import docx
from arguments import Parser
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton
from scratch import scratch_home
from texts import lines_of

from wordpilot.engine.documents.limits import MAX_CHARACTERS
from wordpilot.engine.documents.wordfile import WordFile
from wordpilot.gui.window import MainWindow

STEPS = ("open", "find", "type", "save", "replace all", "undo", "close", "restore", "paste")
AFTERMATH_SECONDS = 0.7  # The draft is written half a second after a change.


class Watch:
    def __init__(self, clock):
        self.clock = clock

    def step(self, window, job):
        """Give the longest gap between the ticks of a quick timer, and the job's own time."""
        loop, ticks, times = QEventLoop(), [self.clock()], []

        def run():
            began = self.clock()
            job()
            times.extend([self.clock() - began, time.monotonic() + AFTERMATH_SECONDS])

        def tick():
            ticks.append(self.clock())
            if times and time.monotonic() > times[1] and "word" in counter.text():
                loop.quit()

        counter = window.findChild(QLabel, "wordCount")
        timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=tick)
        timer.start()
        QTimer.singleShot(0, run)
        loop.exec()
        timer.stop()
        return max(later - earlier for earlier, later in pairwise(ticks)), times[0]

    def start(self):
        """Give a window that is at rest, and how long it took to show."""
        began = self.clock()
        window = MainWindow()
        window.show()
        QApplication.processEvents()
        seconds = self.clock() - began
        while not window.worker.service.assistant:
            self.step(window, bool)
        return window, seconds


def discard(window):
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def measure(watch, path):
    window, empty_start = watch.start()
    step = partial(watch.step, window)

    def command(name):
        return window.findChild(QAction, name).trigger

    figures = [step(partial(window.files.open, path))]
    if text := window.editor.toPlainText():
        command("replace")()
        window.findChild(QLineEdit, "findText").setText("the")
        window.findChild(QLineEdit, "replaceText").setText("THE")
        figures += [
            step(command("findNext")),
            step(partial(window.editor.pick, "a few more words")),
        ]
        figures.append(step(command("save")))
        assert not window.files.draft.is_unsaved
        figures += [step(window.findChild(QPushButton, "replaceAll").click), step(command("undo"))]
        window.editor.pick("unsaved")
        text = window.editor.toPlainText()
        figures.append(step(window.close))
        discard(window)
        window, seconds = watch.start()
        assert window.editor.toPlainText() == text
        figures.append((max(0, seconds - empty_start),) * 2)
        window.editor.setPlainText("")
        QApplication.clipboard().setText(text)
        figures.append(watch.step(window, command("paste")))
        assert window.editor.toPlainText() == text
    discard(window)
    return figures


def plain(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding, "ignore"))
    return path


def own_word_file(path, text):
    return WordFile(path.with_suffix(".docx")).save(text).path


def formatted_word_file(path, text):
    document = docx.Document()
    end = document.add_heading("The end")
    for line in text.split("\n"):
        end.insert_paragraph_before(line[:20]).add_run(line[20:]).italic = True
    document.save(path := path.with_suffix(".docx"))
    return path


def main():
    parser = Parser(__doc__, ["prose"])
    parser.add_argument("--only", default="", help="the texts whose name has this")
    parser.add_argument("--cpu", action="store_true", help="in processor time, on a busy machine")
    options = parser.parse_args()
    lines = list(lines_of(*options.files))
    prose = "\n".join(lines)
    wrapped = "\n\n".join(map(textwrap.fill, lines[:2000])).replace("\n", "\r\n")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    watch = Watch(time.process_time if options.cpu else time.perf_counter)
    with scratch_home():
        discard(watch.start()[0])  # The first window pays for imports.
    print(f"{'block / whole, in seconds':32}{''.join(f'{name:>12}' for name in STEPS)}  peak MB")
    for name, size, text, write in [
        ("0.6 MB (100,000 words)", 600_000, prose, plain),
        ("6 MB: paragraphs", 6_000_000, prose, plain),
        ("6 MB: short lines, Windows-1252", 6_000_000, wrapped, partial(plain, encoding="cp1252")),
        ("6 MB: mixed line ends", 6_000_000, prose.replace("\n", "\r\n", 100), plain),
        ("6 MB: one paragraph", 6_000_000, " ".join(lines), plain),
        ("6 MB: .docx of WordPilot's", 6_000_000, prose, own_word_file),
        ("6 MB: .docx with formatting", 6_000_000, prose, formatted_word_file),
        ("limit: 500,000 lines", 1_999_000, "the\n", plain),
        ("limit: 20 MB", MAX_CHARACTERS - 100, prose, plain),
        ("limit: a tenth over, refused", MAX_CHARACTERS * 11 // 10, prose, plain),
    ]:
        if options.only in name:
            with scratch_home() as folder:
                path = write(folder / "long.txt", (text * (size // len(text) + 1))[:size])
                row = "".join(f"{block:7.2f}/{whole:.2f}" for block, whole in measure(watch, path))
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(f"{name:32}{row:{12 * len(STEPS)}}{peak:9.0f}", flush=True)
    application.quit()


if __name__ == "__main__":
    main()
