"""Time whole processes: launch to first chips, `predict` and `--help`. Needs a display."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORDPILOT = Path(sys.executable).with_name("wordpilot")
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
    return first_line, time.perf_counter() - began, usage.ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    scratch = tempfile.TemporaryDirectory()
    os.environ["WORDPILOT_HOME"] = scratch.name
    print(f"{'median':16}{'output s':>10}{'exit s':>10}{'peak MB':>10}")
    for name, command in COMMANDS.items():
        columns = zip(*(run(command) for _ in range(runs)), strict=True)
        output, end, memory = map(statistics.median, columns)
        print(f"{name:16}{output:10.2f}{end:10.2f}{memory:10.0f}")


if __name__ == "__main__":
    main()
