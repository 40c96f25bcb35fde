"""Have the typist write a page into programs on Windows, with another core busy.

It needs the desktop to itself. A key's wait is the time for SendInput, which returns once every
hook has let the key through.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from typist import print_waits, start

from wordpilot.engine.service.settings import SharedSettings

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import windows_desktop as desktop

PLACES = {
    "notepad": (desktop.Notepad, "text"),
    "rich-edit": (desktop.Controls, "rich"),
    "qt": (desktop.QtForm, "text"),
}


class Front:
    def __init__(self, name):
        kind, field = PLACES[name]
        self.program, self._list = kind(), desktop.List()
        self.program.bring_forward()
        self._field = self.program.field(field)
        self._field.click()

    def warm_up(self):
        desktop.write("See you tomor")
        self._list.place_of("tomorrow")
        for chord in ("Ctrl+A", "Backspace"):
            desktop.press(chord)
        desktop.holds(self._field, "")
        time.sleep(1)

    def press(self, character):
        return desktop.write(character, gap=0)

    def pick(self, index):
        return desktop.press(f"F{index + 1}")

    def words(self):
        return self._list.words

    def text(self):
        return self._field.text


def time_bare_keys(typist):
    front = Front("notepad")
    print_waits("Without WordPilot", typist.time_bare_keys(front))
    front.program.close()


def main():
    options, typist = start(__doc__, PLACES)
    holds = True
    desktop.tray("--quit")
    time_bare_keys(typist)
    with TemporaryDirectory() as home:
        os.environ["WORDPILOT_HOME"] = home
        SharedSettings(complain=sys.exit).neural = "off"
        desktop.tray()
        try:
            for name in options.program:
                front = Front(name)
                front.warm_up()
                holds &= typist.write(name, front)
                front.program.close()
        finally:
            desktop.tray("--quit")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
