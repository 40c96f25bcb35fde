"""Type into the real window with xdotool, at 15 keys a second. Needs an X display.

A key's time runs from the X server's stamp on it to the end of the painting of its chips.
"""

import itertools
import random
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import psutil
from arguments import Parser
from patience import Lateness
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication
from scratch import scratch_home
from texts import lines_of

from wordpilot.gui.app import open_window

KEYS_A_SECOND = 15
WORDS_IN_A_MEGABYTE = 180_000
SCENES = [  # name, words, words a paragraph, jumps of the cursor, a busy core
    ("empty", 0, 80, False, False),
    ("1 MB", WORDS_IN_A_MEGABYTE, 80, False, False),
    ("1 MB, a jump before each word", WORDS_IN_A_MEGABYTE, 80, True, False),
    ("1 MB, jumps, the other core busy", WORDS_IN_A_MEGABYTE, 80, True, True),
    ("1 MB in one paragraph, jumps", WORDS_IN_A_MEGABYTE, WORDS_IN_A_MEGABYTE, True, False),
    ("10 MB, jumps", 10 * WORDS_IN_A_MEGABYTE, 80, True, False),
]


class Stopwatch(QObject):
    def __init__(self, window, jumps):
        super().__init__()
        self.times, self.ticks, self.pressed = [], [], []
        self._editor, self._jumps, self._chance = window.editor, jumps, random.Random(0)
        self.places = [(0, self._editor.textCursor().position())]  # from which key on, and where
        self._editor.installEventFilter(self)
        window.chips.changed.connect(self._painted)
        self.clock = QTimer(self, interval=2, timeout=lambda: self.ticks.append(time.monotonic()))
        self.clock.start()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.KeyPress:
            self.pressed.append(event.timestamp())
            if self._jumps and event.text() == " ":
                QTimer.singleShot(30, self, self._jump)
        return False

    def _painted(self):
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        now = 1000 * time.monotonic()
        # X counts the same clock's whole milliseconds, in 32 bits.
        self.times += [(now - stamp) % 2**32 for stamp in self.pressed[len(self.times) :]]

    def _jump(self):
        document = self._editor.document()
        place = document.find(
            " ", self._chance.randrange(document.characterCount() - 1000)
        ).position()
        self.places.append((len(self.pressed), place))
        self._editor.select(place, place)


@contextmanager
def other_core(is_busy):
    with subprocess.Popen([sys.executable, "-c", f"while {is_busy}: pass"]) as process:
        yield
        process.kill()


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, loop.quit)
    loop.exec()


def document(words, count, paragraph):
    chosen = list(itertools.islice(itertools.cycle(words), count))
    return "\n".join(" ".join(chosen[i : i + paragraph]) for i in range(0, count, paragraph))


def type_into(window, text, keys, jumps):
    """Give each key's milliseconds, and the longest that the window did not answer."""
    window.editor.setPlainText(text)
    middle = text.find(" ", len(text) // 2) + 1
    window.editor.select(middle, middle)
    wait(1500)
    watch = Stopwatch(window, jumps)
    # xdotool spends half of its delay on each key.
    with subprocess.Popen(["xdotool", "type", "--delay", str(2000 // KEYS_A_SECOND), keys]) as hand:
        while hand.poll() is None:
            wait(200)
    wait(1000)
    watch.clock.stop()
    window.editor.removeEventFilter(watch)
    for (first, place), (last, _) in itertools.pairwise([*watch.places, (len(keys), 0)]):
        text = text[:place] + keys[first:last] + text[place:]
    stall = 1000 * np.diff(watch.ticks).max()
    if window.editor.toPlainText() != text:
        sys.exit("Keys were lost or reordered.")
    rate = 1000 / np.median(np.diff(watch.pressed))
    return *np.percentile(watch.times, [50, 99]), stall, rate


def main():
    parser = Parser(__doc__, ["prose"], neural=True)
    parser.add_argument("--keys", type=int, default=400)
    parser.add_argument("--spacing", type=int, default=100, help="line spacing, in per cent")
    parser.add_argument("--scenes", type=int, nargs="+", help="only these rows, counted from 1")
    options = parser.parse_args()
    scenes = [SCENES[number - 1] for number in options.scenes] if options.scenes else SCENES
    # A key in front of a number or an address gets no chips to time.
    words = re.findall(r"(?<!\S)[A-Za-z']+[.,!?]?(?!\S)", " ".join(lines_of(*options.files)))
    typed = (word.lower() + " " for word in words if word.isalpha())
    with scratch_home(options.neural):
        window = open_window(None, None)
        wait(6000 if options.neural else 3500)
        window.settings.line_spacing = options.spacing
        subprocess.run(["xdotool", "windowfocus", "--sync", str(window.winId())], check=True)
        print(f"{'key to painted chips, ms':36}    p50    p99  stall keys/s     MB")
        for name, count, paragraph, jumps, is_busy in scenes:
            keys = "".join(itertools.islice(typed, options.keys // 5))
            with other_core(is_busy), Lateness().counting() as lateness:
                figures = type_into(window, document(words, count, paragraph), keys, jumps)
            print(
                f"{name:36}"
                + "".join(f"{f:7.1f}" for f in figures)
                + f"{psutil.Process().memory_info().rss / 1e6:7.0f}"
                + (f"  late: {lateness}" if options.neural else ""),
                flush=True,
            )
        wait(4000)
        began = time.process_time()
        wait(5000)
        print(f"Idle: {100 * (time.process_time() - began) / 5:.2f}% of a core")
        window.close()


if __name__ == "__main__":
    main()
