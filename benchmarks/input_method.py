"""Time what the input method adds to a key in another program, through a real ibus-daemon.

The benchmark plays the program: it sends each key to IBus, waits for the answer, and reports its
text as GTK and Qt do. IBus's own plain engine, which is written in C, is the peer.
"""

import sys
import time
from pathlib import Path

import numpy as np
from arguments import Parser
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from texts import lines_of

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.bus import DAEMON
from wordpilot.engine.base.files import home

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from ibus_desktop import WORDPILOT, Desktop, Panel, until

KEY_SECONDS = 1 / 15
FOCUS_AND_SURROUNDING_TEXT = 1 << 3 | 1 << 5
RELEASE = 1 << 30


class Program:
    def __init__(self, desktop):
        self._bus = open_dbus_connection(desktop.env["IBUS_ADDRESS"])
        made = new_method_call(DAEMON, "CreateInputContext", "s", ("benchmark",))
        path = self._bus.send_and_get_reply(made).body[0]
        self._context = DBusAddress(path, DAEMON.bus_name, "org.freedesktop.IBus.InputContext")
        self.call("SetCapabilities", "u", FOCUS_AND_SURROUNDING_TEXT)
        self.call("FocusIn")

    def call(self, method, signature=None, *body):
        return self._bus.send_and_get_reply(new_method_call(self._context, method, signature, body))

    def type(self, text, panel, earlier=""):
        """Give each key's wait, and the time to its words where they changed, in ms."""
        waits, to_words = [], []
        for end, letter in enumerate(text, 1):
            panel.history.clear()
            pressed = time.perf_counter()
            self.call("ProcessKeyEvent", "uuu", ord(letter), 0, 0)
            waits.append(time.perf_counter() - pressed)
            line = earlier + text[:end]
            self.call("SetSurroundingText", "vuu", values.text(line), len(line), len(line))
            time.sleep(KEY_SECONDS / 2)
            self.call("ProcessKeyEvent", "uuu", ord(letter), 0, RELEASE)
            time.sleep(max(0, pressed + KEY_SECONDS - time.perf_counter()))
            to_words += [shown - pressed for shown, _ in panel.history[:1]]
        return np.array(waits) * 1000, np.array(to_words) * 1000


def report(name, waits, to_words):
    parts = [("a key waits", waits), *([("words after", to_words)] if len(to_words) else [])]
    figures = (
        f"{what} {np.median(ms):.2f} ms, p99 {np.percentile(ms, 99):.2f}" for what, ms in parts
    )
    print(f"{name:34}", "; ".join(figures), flush=True)


def main():
    parser = Parser(__doc__, ["prose"], neural=True)
    parser.add_argument("--keys", type=int, default=400)
    options = parser.parse_args()
    text = " ".join(lines_of(*options.files)).encode("ascii", "ignore").decode()
    typed, earlier = text[: options.keys], text[options.keys :][:20_000] + " "
    with Desktop() as desktop:
        if options.neural:
            desktop.home.mkdir()
            (desktop.home / "neural").symlink_to(home() / "neural")
        panel, program = Panel(desktop), Program(desktop)
        desktop.run("ibus", "engine", "xkb:us::eng", check=False)
        report("IBus's plain engine", *program.type(typed, panel))
        desktop.run(*WORDPILOT, "ibus")
        until(lambda: len(program.type("go ", panel)[1]))
        time.sleep(3)
        for name, before in (("WordPilot", ""), ("WordPilot, after 20,000 characters", earlier)):
            program.call("FocusOut")
            program.call("FocusIn")
            report(name, *program.type(typed, panel, before))
        memory = sum(process.memory_info().rss for process in desktop.processes("ibus"))
        print(f"Memory of its two processes: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
