"""Time whole processes: launch to first chips, `predict` and `--help`. Needs a display."""

import os
import sys
from pathlib import Path

from arguments import Parser
from processes import WORDPILOT, cost_of, medians
from scratch import scratch_home
from texts import first_lines, lines_of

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


def main():
    parser = Parser(__doc__, ["prose"], neural=True)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    prose = " ".join(first_lines(lines_of(*options.files), 15_000))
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
            output, end, _, memory = medians([cost_of(command) for _ in range(options.rounds)])
            print(f"{name:26}{output:10.2f}{end:10.2f}{memory:10.0f}", flush=True)


if __name__ == "__main__":
    main()
