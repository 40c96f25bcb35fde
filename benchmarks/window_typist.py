"""Write a page through the real window with key events, reading the chips as a person would.

The text must come out exact, and the store as `Assistant.learn` of the page leaves it. Without
mishaps, the keys must be as few as the engine's own suggestions allow.
"""

import json
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from arguments import Parser
from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget
from scratch import scratch_home
from texts import first_lines, lines_of
from typist import NEEDS_SPACE, longest_right

from wordpilot.engine import Assistant
from wordpilot.engine.base.files import home
from wordpilot.engine.evaluation.typist import TARGET
from wordpilot.gui.controllers.learner import Learner
from wordpilot.gui.window import MainWindow

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
CHIP_KEYS = (Key.Key_F1, Key.Key_F2, Key.Key_F3)


class WindowTypist:
    def __init__(self, window, mishaps=0.0, seed=0):
        """`mishaps` is the chance, for each word, of each kind of slip, and of a long pause."""
        self.window, self.editor = window, window.findChild(QWidget, "editor")
        self.keys, self.events = 0, Counter()
        self._mishaps, self._chance = mishaps, random.Random(seed)

    def write(self, page):
        done = 0
        for target in TARGET.finditer(page):
            start = target.start(1)
            if start >= done:
                self._type_marks(page, done, start)
                length = self._take_phrase(page[start:]) or self._write_word(
                    target[1], page[start:]
                )
                done = start + length
                self._maybe_go_back(page[:done])
        self._type_marks(page, done, len(page))

    @property
    def before(self):
        return self.editor.surroundings.before

    def _type_marks(self, page, start, end):
        for place in range(start, end):
            is_there = page[place] == " " and self.before.endswith(page[place - 1 : place + 1])
            if not is_there or page.startswith(NEEDS_SPACE, place + 1):
                self._type(page[place])

    def _write_word(self, word, text):
        """Write the first `word` of `text`, or a phrase that begins it. Give how much that was."""
        if len(word) > 4 and word.isalpha() and word[2] != word[3] and self._happens():
            return self._misspell(word, text, word[:2] + word[3] + word[2] + word[4:])
        for letter in word:
            chips = self._read_chips()
            if chip := longest_right(chips, word, text):
                self.events["phrase on a chip"] += chip != word
                self._pick(chips.index(chip))
                return len(chip)
            if chips[0] and self._happens("wrong pick, undone"):
                self._press(self._chance.choice(CHIP_KEYS[: 1 + all(chips) * 2]))
                self._press(Key.Key_Z, CONTROL)
            self._type(letter)
        return len(word)

    def _misspell(self, word, text, slip):
        for letter in slip:
            self._type(letter)
        if word in (chips := self._read_chips()):
            self.events["correction"] += 1
            self._pick(chips.index(word))
            return len(word)
        for _ in slip:
            self._press(Key.Key_Backspace)
        return self._write_word(word, text)

    def _pick(self, index):
        self.events["pick"] += 1
        chip = self.window.findChild(QWidget, f"chip{index + 1}")
        self._press(Key.Key_Tab if chip.is_best else CHIP_KEYS[index])
        if self._happens("pick undone and redone"):
            self._press(Key.Key_Z, CONTROL)
            self._press(Key.Key_Z, CONTROL | Qt.KeyboardModifier.ShiftModifier)
            self._press(Key.Key_Backspace)

    def _take_phrase(self, text):
        self._read_chips()
        label = self.window.findChild(QLabel, "phrase")
        phrase = label.text() if label.isVisible() else ""
        if phrase and re.match(rf"{re.escape(phrase)}[.,!?]?\s", text):
            self.events["grey phrase"] += 1
            self._press(Key.Key_F4)
            return len(phrase)
        return 0

    def _maybe_go_back(self, written):
        """Change an earlier word for another, and after a pause write it again."""
        found = list(re.finditer(r"(?<= )[a-z]{3,}(?= [a-z])", written[-200:]))
        if not (found and self._happens("edit in mid-text")):
            self._pause() if self._happens("pause") else None
            return
        word = self._chance.choice(found)
        if self.before.endswith(" "):
            self._press(Key.Key_Backspace)
        self._pause()
        for _ in word.string[word.end() + 1 :]:
            self._press(Key.Key_Left)
        for old, new in ((word[0], "altogether"), ("altogether", word[0])):
            for _ in f"{old} ":
                self._press(Key.Key_Backspace)
            self._write_word(new, new)
            if not self.before.endswith(" "):
                self._type(" ")
            self._pause()
        self._press(Key.Key_End, CONTROL)

    def _pause(self):
        self.window.findChild(Learner).pause.timeout.emit()

    def _happens(self, name=None):
        happens = self._chance.random() < self._mishaps
        if happens and name:
            self.events[name] += 1
        return happens

    def _read_chips(self):
        """The service takes a question only when it has sent the chips and the phrase."""
        service, loop = self.window.worker.service, QEventLoop()
        service.wait_for_tasks()
        service.ask(bool, lambda _: loop.quit())
        loop.exec()
        return [self.window.findChild(QWidget, f"chip{n}").word for n in (1, 2, 3)]

    def _type(self, character):
        if character == "\n":
            return self._press(Key.Key_Return)
        self.keys += 1
        # QTest has no key for most characters outside ASCII.
        for kind in (QKeyEvent.Type.KeyPress, QKeyEvent.Type.KeyRelease):
            event = QKeyEvent(kind, 0, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self.editor, event)
        return None

    def _press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        self.keys += 1
        QTest.keyClick(self.editor, key, modifiers)


def fewest_keys(assistant, page, phrases=True):
    """Work the keys out from the engine alone: a pick costs one, and types the next space."""
    keys, done = len(page), 0
    for target in TARGET.finditer(page):
        start, word = target.start(1), target[1]
        for typed in range(len(word) if start >= done else 0):
            chips = [it.text for it in assistant.suggest(page[: start + typed], phrases=phrases)]
            if chip := longest_right(chips, word, page[start:]):
                done = start + len(chip)
                keys -= len(chip) - typed - 1 + bool(re.match(r"\S* ", page[done:]))
                break
    return keys


def stored_uses(profile):
    with tempfile.TemporaryDirectory() as folder:
        profile.export(path := Path(folder, "words.json"))
        content = json.loads(path.read_text(encoding="utf-8"))
    return content["added"], {phrase: round(uses) for phrase, uses in content["uses"].items()}


def main():
    parser = Parser(__doc__, ["prose"], words=500, neural=True)
    parser.add_argument("--mishaps", type=float, default=0.0)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    page = "\n".join(first_lines(lines_of(*options.files), options.words)) + "\n"
    QApplication([])
    with scratch_home(options.neural):
        plain = Assistant.load(neural=options.neural)
        engine_keys, without = fewest_keys(plain, page), fewest_keys(plain, page, phrases=False)
        plain.learn(page)
        # The window gets no neural model of its own, which could be late for a key.
        (home() / "settings.ini").write_text("[General]\nneural=off\n")
        assistant = Assistant.load(neural=options.neural, profile=home())
        window = MainWindow(lambda model: assistant)
        window.show()
        typist = WindowTypist(window, options.mishaps, options.seed)
        typist.write(page)
        is_exact = window.editor.toPlainText() == page
        window.close()
        is_same = stored_uses(assistant.profile) == stored_uses(plain.profile)
    print(f"{len(page):,} characters: {typist.keys:,} keys; the engine allows {engine_keys:,}")
    print(f"Without phrases it allows {without:,}.")
    print(", ".join(f"{name}: {count}" for name, count in typist.events.most_common()))
    print(f"The text is exact: {is_exact}. The store is the page's: {is_same}.")
    return 0 if is_exact and is_same else 1


if __name__ == "__main__":
    sys.exit(main())
