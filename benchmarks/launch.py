"""Time whole processes: launch to first chips, `predict` and `--help`. Needs a display."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from scratch import WORDPILOT, scratch_home

BARE_QT = """
from PySide6.QtWidgets import QApplication, QPlainTextEdit
application = QApplication([])
editor = QPlainTextEdit()
editor.show()
while not editor.windowHandle().isExposed():
    application.processEvents()
editor.repaint()
print(flush=True)
"""
COMMANDS = {
    "bare Qt window": [sys.executable, "-c", BARE_QT],
    "first chips": [sys.executable, Path(__file__).with_name("first_chips.py")],
    "predict": [WORDPILOT, "predict", "Thank you "],
    "predict, a correction": [WORDPILOT, "predict", "I left becuase"],
    "--help": [WORDPILOT, "--help"],
}


def run(command):
    """Give the seconds to the first line of output and to the end, and the peak MB."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        first_line = time.perf_counter() - began
        process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return first_line, time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="English prose for `predict -`")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--neural", action="store_true", help="with the downloaded 135M model")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # A child starts with its parent's peak memory, so this process must stay small.
    with options.text.open(encoding="utf-8") as file:
        prose = " ".join(file.read(80_000).split())
    print(f"{'median':26}{'output s':>10}{'exit s':>10}{'peak MB':>10}")
    with scratch_home(options.neural) as home:
        commands = dict(COMMANDS)
        if options.neural:
            neural = [WORDPILOT, "predict", "--neural", "Thank you "]
            commands = {"first chips": COMMANDS["first chips"], "predict --neural": neural}
        for count in () if options.neural else (1_000, 10_000):
            lines = home / f"{count}.txt"
            lines.write_text("".join(f"{prose[n * 7 :][:80]}\n" for n in range(count)), "utf-8")
            command = ["sh", "-c", 'exec "$0" predict - <"$1"', WORDPILOT, lines]
            commands[f"predict -, {count:,} lines"] = command
        for name, command in commands.items():
            columns = zip(*(run(command) for _ in range(options.runs)), strict=True)
            output, end, memory = map(statistics.median, columns)
            print(f"{name:26}{output:10.2f}{end:10.2f}{memory:10.0f}", flush=True)


if __name__ == "__main__":
    main()
