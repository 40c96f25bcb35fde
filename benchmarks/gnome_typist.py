"""Run the simulated typist under a real GNOME Shell, at 15 keys a second with one core busy.

Start it with `tests/gnome/run.py --typist`. A key's wait is timed in the shell, from its question
to IBus until the answer. IBus's own plain engine, which is written in C, is the peer.
"""

import sys
import time

from typist import print_waits, start

# isort: split
from gnome_desktop import WORDPILOT, Gnome
from ibus_desktop import until

PLAIN = "plain-engine"
PROGRAMS = ["gtk4", "qt", "chromium", "firefox"]
TIME_KEYS = """(() => {
    const context = Main.inputMethod._context, ask = context.process_key_event_async;
    const now = imports.gi.GLib.get_monotonic_time, RELEASE = 1 << 30;
    globalThis.waits = [];
    context.process_key_event_async = (symbol, code, state, timeout, cancel, then) => {
        const asked = now();
        ask.call(context, symbol, code, state, timeout, cancel, (...answer) => {
            const isModifier = 0xffe1 <= symbol && symbol <= 0xffee;
            if (!(state & RELEASE || isModifier)) waits.push((now() - asked) / 1e6);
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


def main():
    options, typist = start(__doc__, [PLAIN, *PROGRAMS])
    holds = True
    with Gnome() as gnome:
        gnome.ask(TIME_KEYS)
        if PLAIN in options.program:
            options.program.remove(PLAIN)
            with gnome.form("gtk4"):
                typist.time_bare_keys(Front(gnome))
                print_waits("IBus's plain engine", gnome.ask("waits"))
        gnome.run(*WORDPILOT, "ibus")
        for name in options.program:
            with gnome.form(name):
                until(lambda: gnome.type("a", delay=300) or gnome.ask("seen.words"))
                gnome.keys("ctrl+a", "BackSpace", "Left")
                time.sleep(2)  # for a browser to finish starting
                gnome.ask("waits.length = 0")
                holds &= typist.write(name, Front(gnome))
                print_waits(name, gnome.ask("waits"))
                gnome.ask("imports.gi.St.Clipboard.get_default().set_text(1, '')")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
