"""Run the simulated typist through a real ibus-daemon, at 15 keys a second with one core busy.

Real programs show that the text is exact, and how many keys it takes. For a key's wait, the
benchmark plays the program itself. IBus's own plain engine, which is written in C, is the peer.
"""

import sys
import time
from collections import deque

from jeepney import DBusAddress, HeaderFields, MatchRule, new_method_call
from jeepney.io.blocking import open_dbus_connection
from typist import print_waits, start

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.bus import DAEMON
from wordpilot.desktop.ibus.keyboard import Key
from wordpilot.engine.base.files import home

# isort: split
from ibus_desktop import EDITABLE, WORDPILOT, Desktop, Panel, until

PRE_EDIT, FOCUS, SURROUNDING_TEXT = 1 << 0, 1 << 3, 1 << 5
RELEASE = 1 << 30
PLAIN = "plain-engine"
PLAYED = {"played-gtk": FOCUS | SURROUNDING_TEXT, "played-chromium": FOCUS | PRE_EDIT}
REAL = ["gtk", "qt", "chromium", "chromium-editable", "firefox", "firefox-editable"]
READ_CLIPBOARD = "from PySide6.QtGui import QGuiApplication as A; print(A([]).clipboard().text())"


class Played:
    """Sends each key to IBus, waits for the answer, and makes the edits that it is sent."""

    def __init__(self, desktop, panel, name):
        self._panel, self._capabilities = panel, PLAYED[name]
        self._text = self._held = ""
        self._bus = open_dbus_connection(desktop.env["IBUS_ADDRESS"])
        self._signals = self._bus.filter(MatchRule(type="signal"), queue=deque())
        made = new_method_call(DAEMON, "CreateInputContext", "s", (f"gtk3-im:{name}",))
        path = self._bus.send_and_get_reply(made).body[0]
        self._context = DBusAddress(path, DAEMON.bus_name, "org.freedesktop.IBus.InputContext")
        self._call("SetCapabilities", "u", self._capabilities)
        self._call("FocusIn")
        time.sleep(0.5)

    def press(self, character):
        return self._key(Key.ENTER if character == "\n" else ord(character), character)

    def pick(self, index):
        return self._key(Key.F1 + index, "")

    def words(self):
        return self._panel.words

    def text(self):
        return self._text + self._held

    def close(self):
        self._bus.close()

    def _key(self, symbol, character):
        pressed = time.perf_counter()
        (is_used,) = self._call("ProcessKeyEvent", "uuu", symbol, 0, 0)
        wait = time.perf_counter() - pressed
        self._follow("" if is_used else character)
        self._call("ProcessKeyEvent", "uuu", symbol, 0, RELEASE)
        self._follow("")
        return wait

    def _follow(self, typed):
        while self._signals.queue:
            signal = self._signals.queue.popleft()
            match signal.header.fields[HeaderFields.member], signal.body:
                case "CommitText", (text,):
                    self._text += values.first_field(text)
                case "DeleteSurroundingText", (offset, _):
                    self._text = self._text[:offset]
                case "UpdatePreeditText", (text, *_):
                    self._held = values.first_field(text)
        self._text = text = self._text + typed
        if self._capabilities & SURROUNDING_TEXT:
            self._call("SetSurroundingText", "vuu", values.text(text), len(text), len(text))

    def _call(self, method, signature=None, *body):
        call = new_method_call(self._context, method, signature, body)
        return self._bus.send_and_get_reply(call).body


class Real:
    def __init__(self, desktop, panel, name):
        self._desktop, self._panel = desktop, panel
        self._form = desktop.open(name.removesuffix("-editable"))
        self._field = EDITABLE if name.endswith("-editable") else 0
        self.close = self._form.close

        def shows_words():
            self._form.clear(self._field)
            desktop.type("A")
            time.sleep(0.5)
            return panel.words

        until(shows_words, seconds=60)
        self._form.clear(self._field)

    def press(self, character):
        # In an editable page, Enter alone would begin a paragraph.
        self._desktop.keys("shift+Return") if character == "\n" else self._type(character)

    def pick(self, index):
        self._desktop.run("xdotool", "key", f"F{index + 1}")

    def words(self):
        return self._panel.words

    def text(self):
        # Firefox cuts a long title short.
        self._desktop.keys("ctrl+a", "ctrl+c")
        return self._desktop.run(sys.executable, "-c", READ_CLIPBOARD)

    def _type(self, character):
        self._desktop.run("xdotool", "type", "--", character)


def time_plain_engine(desktop, panel, typist):
    desktop.run("ibus", "engine", "xkb:us::eng", check=False)
    program = Played(desktop, panel, "played-gtk")
    print_waits("IBus's plain engine", typist.time_bare_keys(program))
    program.close()


def main():
    options, typist = start(__doc__, [PLAIN, *PLAYED, *REAL], neural=True)
    holds = True
    with Desktop() as desktop:
        if options.neural:
            desktop.home.mkdir()
            (desktop.home / "neural").symlink_to(home() / "neural")
        panel = Panel(desktop)
        if PLAIN in options.program:
            options.program.remove(PLAIN)
            time_plain_engine(desktop, panel, typist)
        desktop.run(*WORDPILOT, "ibus")
        time.sleep(5)  # for the models to load
        for name in options.program:
            front = (Played if name in PLAYED else Real)(desktop, panel, name)
            holds &= typist.write(name, front)
            front.close()
        memory = sum(process.memory_info().rss for process in desktop.processes("ibus"))
        print(f"Memory of its two processes: {memory / 1e6:.0f} MB")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
