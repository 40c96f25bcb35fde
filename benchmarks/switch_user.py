"""Write messages through the real window with switches alone, and count the scan's steps.

The user sees only what is lit. A step is one place of the highlight, the one that is taken
included. The plain keyboard has no suggestions and no commands, and gets each advantage: Space
first, every mark as cheap as the first after "z", and its best number of columns. Capitals count
for neither.
"""

import re
import sys
from collections import Counter
from string import ascii_lowercase

from arguments import Parser
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget
from scratch import scratch_home
from texts import first_lines, lines_of

from wordpilot.engine import Assistant
from wordpilot.engine.base.files import home
from wordpilot.gui.window import MainWindow

NAMES = {" ": "Space", "\n": "Enter"}
LONGEST_ROW = 20


class SwitchUser:
    """Space takes. Enter moves on, unless `wait` is given, which lets one step's time pass."""

    def __init__(self, window, wait=None):
        self.window, self.editor = window, window.findChild(QWidget, "editor")
        self.steps, self.keys = 0, Counter()
        self._move_on = wait or (lambda: QTest.keyClick(self.editor, Qt.Key.Key_Return))

    def write(self, message):
        """Go on from the text that is there, which may end in a pick's space."""
        wanted = message.lower()
        for _ in range(3 * len(wanted)):
            text = self.editor.toPlainText().lower()
            if text.rstrip() == wanted:
                return
            if chip := self._best_chip(text, wanted):
                self.keys["pick"] += 1
                self.choose(chip)
            elif wanted.startswith(text):
                self.type(wanted[len(text)])
            elif wanted.startswith(text.rstrip()) and not wanted[len(text.rstrip())].isalnum():
                self.type(wanted[len(text.rstrip())])  # A mark goes before a pick's space.
            else:
                self.press("Backspace")
        raise ValueError(f"{message!r} was never finished")

    def type(self, character):
        self.keys[character] += 1
        self.press(NAMES.get(character, character))

    def press(self, name):
        keys = self.window.findChildren(QWidget, f"key:{name}")
        if not keys:
            raise ValueError(f"there is no key for {name!r}")
        if not any(key.isVisible() for key in keys):
            self.press("123")
        self.choose(next(key for key in keys if key.isVisible()))

    def choose(self, button):
        """Take its row, and then the button."""
        if not self._is_scanning():
            self._take()
        for _ in ("row", "key"):
            for _ in range(LONGEST_ROW):
                self.steps += 1
                if button.property("scanned"):
                    break
                self._move_on()
            else:
                raise ValueError(f"the scan never reached {button.objectName()}")
            self._take()
        self.settle()

    def settle(self):
        service, loop = self.window.worker.service, QEventLoop()
        service.wait_for_tasks()
        service.ask(bool, lambda _: loop.quit())
        loop.exec()

    def _is_scanning(self):
        buttons = self.window.findChildren(QAbstractButton)
        return any(each.property("scanned") for each in buttons)

    def _take(self):
        QTest.keyClick(self.editor, Qt.Key.Key_Space)

    def _best_chip(self, text, wanted):
        """Give the longest chip that is wholly right."""
        start = re.search(r"[\w'-]*$", text).start()
        if not wanted.startswith(text):
            return None
        right = [
            chip
            for chip in self.window.chips.filled
            if re.match(rf"{re.escape(chip.word.lower())}[.,!?;:]*(\s|$)", wanted[start:])
            and start + len(chip.word) + 1 > len(text)
        ]
        return max(right, key=lambda chip: len(chip.word), default=None)


def plain_steps(text):
    order = " " + ascii_lowercase
    places = Counter(order.index(each) if each in order else len(order) for each in text.lower())
    return min(
        sum(count * (sum(divmod(place, columns)) + 2) for place, count in places.items())
        for columns in range(1, len(order))
    )


def main():
    parser = Parser(__doc__, ["sayings"], kind="a message to a line", words=1000, neural=True)
    add = parser.add_argument
    add("--language", help="a bundled language's tag")
    add("--alphabetical", action="store_true", help="with the letters in alphabetical order")
    add("--order", action="store_true", help="list the keys, most used first, to fit a layout")
    options = parser.parse_args()
    QApplication([])
    with scratch_home(options.neural):
        (home() / "settings.ini").write_text(
            "[General]\nneural=off\nlearns=false\nunderlines=false\nscans=true\n"
            "second_switch=Enter\nshows_keyboard=true\n"
            f"keyboard_is_alphabetical={str(options.alphabetical).lower()}\n"
        )
        assistant = Assistant.load(neural=options.neural, language=options.language)
        window = MainWindow(lambda model: assistant)
        window.show()
        user, written, skipped = SwitchUser(window), [], 0
        for line in first_lines(lines_of(*options.files), options.words):
            window.editor.setPlainText("")
            user.settle()
            steps = user.steps
            try:
                user.write(line)
                written.append(line)
            except ValueError as error:
                print(error, file=sys.stderr)
                user.steps, skipped = steps, skipped + 1
        window.close()
    text = "".join(written)
    ours, plain = user.steps / len(text), plain_steps(text) / len(text)
    print(f"{len(written):,} messages, {len(text):,} characters; {skipped} could not be written")
    print(f"Steps for each character: {ours:.2f}, against {plain:.2f}: {ours / plain:.0%}")
    print(f"Choices for each character: {user.keys.total() / len(text):.2f}")
    if options.order:
        print(user.keys.most_common())


if __name__ == "__main__":
    main()
