"""Type many keys into the real window, each as soon as the last has its chips, and watch memory."""

import argparse
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from real_window import megabytes, real_window

READINGS = 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, help="English prose to type")
    parser.add_argument("--keys", type=int, default=100_000)
    parser.add_argument("--neural", action="store_true", help="with the downloaded 135M model")
    options = parser.parse_args()
    text = "".join(path.read_text(encoding="utf-8") for path in options.texts)
    keys = [key for key in text if key == "\n" or " " <= key <= "~"][: options.keys]
    with real_window(options.neural) as window:
        loop, patience = QEventLoop(), QTimer(singleShot=True, interval=10)
        patience.timeout.connect(loop.quit)  # In a number or an address no chips come.
        window.worker.answered.connect(loop.quit)
        print(f"MB at each {len(keys) // READINGS:,} keys: {megabytes():.0f}", end="", flush=True)
        for number, key in enumerate(keys, 1):
            QTest.keyClick(window.editor, Qt.Key.Key_Return if key == "\n" else key)
            patience.start()
            loop.exec()
            if number % (len(keys) // READINGS) == 0:
                print(f" {megabytes():.0f}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
