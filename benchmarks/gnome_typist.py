"""Run the simulated typist under a real GNOME Shell, at 15 keys a second with one core busy.

Start it with `tests/gnome/run.py --typist`. A key's wait is timed in the shell, from its question
to IBus until the answer. IBus's own plain engine, which is written in C, is the peer.
"""

import sys
import time

import numpy as np
from arguments import Parser
from typist import Typist, busy_core, page_of

from wordpilot.engine import Assistant

# isort: split
from gnome_desktop import WORDPILOT, Gnome
from ibus_desktop import until

PROGRAMS = ["gtk4", "qt", "chromium", "firefox"]
TIME_KEYS = """(() => {
    const context = Main.inputMethod._context, ask = context.process_key_event_async;
    const now = imports.gi.GLib.get_monotonic_time, RELEASE = 1 << 30;
    globalThis.waits = [];
    context.process_key_event_async = (symbol, code, state, timeout, cancel, then) => {
        const asked = now();
        ask.call(context, symbol, code, state, timeout, cancel, (...answer) => {
            if (!(state & RELEASE)) waits.push((now() - asked) / 1000);
            then(...answer);
        });
    };
})()"""

CLIPBOARD = """new Promise(give => imports.gi.St.Clipboard.get_default().get_text(
    imports.gi.St.ClipboardType.CLIPBOARD, (_, text) => give(text)))"""


class Front:
    def __init__(self, gnome):
        self._gnome = gnome

    def press(self, character):
        self._gnome.type(character, delay=0)

    def pick(self, index):
        self._gnome.keys(f"F{index + 1}", delay=0)

    def words(self):
        return self._gnome.ask("seen.words")

    def text(self):
        """A browser cuts its title short, so the text is copied."""
        self._gnome.keys("ctrl+a", "ctrl+c", delay=300)
        return self._gnome.ask(CLIPBOARD) or ""


def print_waits(gnome):
    middle, slow = np.percentile(gnome.ask("waits.splice(0)"), [50, 99])
    print(f"  a key waits {middle:.2f} ms, p99 {slow:.2f}", flush=True)


def main():
    parser = Parser(__doc__, ["prose"], words=100)
    parser.add_argument("--program", action="append", choices=PROGRAMS)
    options = parser.parse_args()
    page = page_of(options.files, options.words)
    typist, holds = Typist(page, Assistant.load()), True
    with Gnome() as gnome:
        gnome.ask(TIME_KEYS)
        with gnome.form("gtk4"), busy_core():
            gnome.type(page[:150], delay=1000 / 15)
            print("IBus's plain engine:")
            print_waits(gnome)
        gnome.run(*WORDPILOT, "ibus")
        for name in options.program or PROGRAMS:
            with gnome.form(name):
                until(lambda: gnome.type("a", delay=300) or gnome.ask("seen.words"))
                gnome.keys("ctrl+a", "BackSpace", "Left")
                time.sleep(2)  # for a browser to finish starting
                gnome.ask("waits.length = 0")
                with busy_core():
                    holds &= typist.write(name, Front(gnome))
                print_waits(gnome)
                gnome.ask("imports.gi.St.Clipboard.get_default().set_text(1, '')")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
