"""A private desktop with a real GNOME Shell on Wayland. tests/gnome/run.py builds what it needs."""

import json
import sys
import time
from contextlib import contextmanager, suppress

from ibus_desktop import PROGRAMS, Desktop, until
from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

_SHELL = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.gnome.Shell")
_REMOTE = "org.gnome.Mutter.RemoteDesktop"
_SYMBOLS = {
    "BackSpace": 0xFF08,
    "Tab": 0xFF09,
    "Return": 0xFF0D,
    "Escape": 0xFF1B,
    "shift": 0xFFE1,
    "ctrl": 0xFFE3,
    **{f"F{number}": 0xFFBD + number for number in range(1, 13)},
}
_COMMANDS = {
    "gtk3": ["/usr/bin/python3", PROGRAMS / "gtk.py"],
    "gtk4": ["/usr/bin/python3", PROGRAMS / "gtk4.py"],
    # Qt reaches IBus through the shell from GNOME 49, and by itself before that.
    "qt": ["env", "QT_IM_MODULES=wayland;ibus", sys.executable, PROGRAMS / "qt.py"],
    "qt-ibus": ["env", "QT_IM_MODULE=ibus", sys.executable, PROGRAMS / "qt.py"],
}
# Note all that the shell's own candidate window is told to show.
_WATCH = """(async () => {
    const ibus = (await import("resource:///org/gnome/shell/misc/ibusManager.js")).getIBusManager();
    if (!ibus._ready || Main.layoutManager._startingUp) return false;
    globalThis.seen = {words: [], message: "", history: [], cursor: 0};
    ibus._panelService.connect("update-lookup-table", (_, table, visible) => {
        const length = visible ? table.get_number_of_candidates() : 0;
        seen.words = Array.from({length}, (_, index) => table.get_candidate(index).get_text());
        seen.history.push(...seen.words);
    });
    ibus._panelService.connect("update-auxiliary-text", (_, text, visible) => {
        seen.message = visible ? text.get_text() : "";
        if (visible) seen.history.push(seen.message);
    });
    for (const signal of ["set-cursor-location", "set-cursor-location-relative"])
        ibus._panelService.connect(signal, (_, x, y, width, height) => seen.cursor = height);
    const keyboard = await import("resource:///org/gnome/shell/ui/status/keyboard.js");
    globalThis.sources = keyboard.getInputSourceManager();
    Main.overview.hide();
    return true;
})()"""


class Gnome(Desktop):
    SOURCES = "[('xkb', 'gb'), ('xkb', 'de')]"

    def _start(self):
        for name in ("IBUS_ADDRESS", "GTK_IM_MODULE", "QT_IM_MODULE"):
            del self.env[name]
        self.env |= {"QT_QPA_PLATFORM": "wayland", "GSK_RENDERER": "cairo", "GTK_A11Y": "none"}
        self.env |= {"WAYLAND_DISPLAY": "wayland-0", "XDG_SESSION_TYPE": "wayland"}
        self.env["DBUS_SYSTEM_BUS_ADDRESS"] = self._start_bus("system-bus")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = address = self._start_bus("bus")
        self._bus = self._stack.enter_context(open_dbus_connection(address))
        self.run("gsettings", "set", "org.gnome.desktop.input-sources", "sources", self.SOURCES)
        self.run("gsettings", "set", "org.gnome.desktop.interface", "enable-animations", "false")
        self.run("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "999")
        # The unsafe mode lets the tests ask the shell what it shows.
        options = "--headless --wayland --no-x11 --unsafe-mode --virtual-monitor 800x600"
        self.start("gnome-shell", *options.split())
        until(self._begin_watching, seconds=60)
        remote = DBusAddress("/org/gnome/Mutter/RemoteDesktop", _REMOTE, _REMOTE)
        (path,) = self._send(new_method_call(remote, "CreateSession"))
        self._keyboard = DBusAddress(path, _REMOTE, f"{_REMOTE}.Session")
        self._send(new_method_call(self._keyboard, "Start"))
        self.keys("shift")

    def ask(self, script):
        """Give the value of some JavaScript in the shell."""
        worked, answer = self._send(new_method_call(_SHELL, "Eval", "s", (script,)))
        assert worked, answer
        return json.loads(answer or "null")

    def keys(self, *names, delay=40):
        for name in names:
            parts = name.split("+") if len(name) > 1 else [name]
            symbols = [_SYMBOLS.get(part) or ord(part) for part in parts]
            for is_down, order in (True, symbols), (False, symbols[::-1]):
                for symbol in order:
                    body = symbol, is_down
                    self._send(new_method_call(self._keyboard, "NotifyKeyboardKeysym", "ub", body))
            time.sleep(delay / 1000)

    def type(self, text, delay=60):
        self.keys(*("Return" if key == "\n" else key for key in text), delay=delay)

    @contextmanager
    def form(self, name, field=0):
        self.ask("seen.cursor = 0")
        process = self.start(*_COMMANDS[name], str(field))
        try:
            until(self.fields)
            if name != "qt-ibus":
                until(lambda: self.ask("!!Main.inputMethod.currentFocus"))
            elif not field:  # In its password field, Qt gives IBus no cursor.
                until(lambda: self.ask("seen.cursor"))
            self.take_shown()
            yield
        finally:
            process.kill()
            until(lambda: not self.fields())

    def layout(self):
        return self.ask("sources.currentSource.id")

    def choose_layout(self, index):
        self.ask(f"sources.inputSources[{index}].activate(false)")

    def fields(self):
        title = self.ask("global.display.focus_window?.title") or ""
        return json.loads(title.removeprefix("form ")) if title.startswith("form ") else None

    def expect(self, text, field=0):
        until(lambda: self.fields()[field], text.__eq__)

    def key_for(self, word):
        words = until(lambda: self.ask("seen.words"), lambda words: word in words)
        return f"F{words.index(word) + 1}"

    def take_shown(self):
        """Give every word and message since the last call."""
        return self.ask("seen.history.splice(0)")

    def _begin_watching(self):
        with suppress(DBusErrorResponse):
            return self.ask(_WATCH)

    def _send(self, message):
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=60))
