"""How soon the window marks a finished sentence, and what checking costs its keys.

Times are of the processor, so other programs do not change them. A mark also waits for a timer.
"""

import itertools
import os
import time

import numpy as np
from arguments import Parser
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scratch import scratch_home
from texts import lines_of
from window import wait

from wordpilot.engine.proofread.sentences import sentences
from wordpilot.gui.window import MainWindow

QUIET_MS = 700


def until_idle():
    """Give the processor's seconds until the window next does nothing."""
    began = now = time.process_time()
    while True:
        wait(QUIET_MS)
        earlier, now = now, time.process_time()
        if now - earlier < 0.003:
            return now - began


def watch_questions(service):
    """Time the engine's thread in each question. Only a pass of the network can be cut short."""
    times, ask = [], service.ask

    def timed(question, assistant):
        began = time.thread_time()
        answer = question(assistant)
        times.append(1000 * (time.thread_time() - began))
        return answer

    service.ask = lambda question, then: ask(lambda assistant: timed(question, assistant), then)
    return times


def main():
    parser = Parser(__doc__, ["prose"], neural=True)
    parser.add_argument("--sentences", type=int, default=12)
    options = parser.parse_args()
    text = "\n".join(itertools.islice(lines_of(*options.files), 2000))
    written = (text[start:end] for start, end in sentences(text))
    finished = [each for each in written if each.endswith(".") and 40 < len(each) < 200]
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with scratch_home(options.neural):
        QApplication([]).setStyle("Fusion")
        window = MainWindow()
        window.show()
        editor, marks = window.editor, []
        until_idle()
        steps = watch_questions(window.worker.service)
        for number, sentence in enumerate(finished[: options.sentences + 1]):
            editor.pick(sentence[:-1])
            until_idle()
            if number == 1:
                steps.clear()  # The first also loads the proofreader.
            QTest.keyClick(editor, ".")
            marks.append(1000 * until_idle())
            QTest.keyClick(editor, " ")
        print(f"First sentence, ms: {marks.pop(0):.0f}")
        print(
            f"From a full stop to its marks, ms: p50 {np.median(marks):.0f}, most {max(marks):.0f}"
        )
        print(
            "A step, ms: p50 {:.1f}, p99 {:.1f}, most {:.1f}".format(
                *np.percentile(steps, [50, 99, 100])
            )
        )
        page = "\n".join(finished)
        for megabytes in (0.1, 10):
            editor.setPlainText((page * (10**7 // len(page) + 1))[: int(megabytes * 1e6)])
            print(f"To settle in {megabytes} MB, s: {until_idle():.2f}", flush=True)
        began = time.process_time()
        wait(3000)
        print(f"Idle: {100 * (time.process_time() - began) / 3:.2f}% of a core")
        window.end()


if __name__ == "__main__":
    main()
