"""A private desktop with a real GNOME Shell on Wayland. tests/gnome/run.py builds what it needs."""

import json
import shutil
import sys
import time
from contextlib import contextmanager, suppress

import ibus_desktop
from ibus_desktop import COMMANDS, PROGRAMS, Desktop, firefox_profile, until
from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

# With run.py's --deb, the tests use the program that it installed.
IS_INSTALLED = bool(shutil.which("wordpilot"))
WORDPILOT = ["wordpilot"] if IS_INSTALLED else ibus_desktop.WORDPILOT

_SHELL = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.gnome.Shell")
_REMOTE = "org.gnome.Mutter.RemoteDesktop"
_SYMBOLS = {
    "BackSpace": 0xFF08,
    "Tab": 0xFF09,
    "Return": 0xFF0D,
    "Escape": 0xFF1B,
    "dead_acute": 0xFE51,
    "Left": 0xFF51,
    "Right": 0xFF53,
    "End": 0xFF57,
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
_LEFT_BUTTON = 0x110
# Note all that the shell's own candidate window is told to show.
_WATCH = """(async () => {
    const ibus = (await import("resource:///org/gnome/shell/misc/ibusManager.js")).getIBusManager();
    if (!ibus._ready || Main.layoutManager._startingUp) return false;
    globalThis.popup = ibus._candidatePopup;
    globalThis.seen = {words: [], message: "", history: [], cursor: 0};
    ibus._panelService.connect("update-lookup-table", (_, table, visible) => {
        const length = visible ? table.get_number_of_candidates() : 0;
        seen.words = Array.from({length}, (_, index) =>
            table.get_candidate(index).get_text().replace(/^F[1-3]( ✓)? /, ""));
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
        self.env["XDG_CURRENT_DESKTOP"] = "GNOME"
        self.env["DBUS_SYSTEM_BUS_ADDRESS"] = self._start_bus("system-bus")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = address = self._start_bus("bus")
        self._bus = self._stack.enter_context(open_dbus_connection(address))
        self.start("/usr/libexec/dconf-service")
        until(lambda: self._send(message_bus.NameHasOwner("ca.desrt.dconf"))[0])
        self.run("gsettings", "set", "org.gnome.desktop.interface", "enable-hot-corners", "false")
        self.run("gsettings", "set", "org.gnome.desktop.input-sources", "sources", self.SOURCES)
        self.run("gsettings", "set", "org.gnome.desktop.interface", "enable-animations", "false")
        self.run("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "999")
        # The unsafe mode lets the tests ask the shell what it shows.
        options = "--headless --wayland --no-x11 --unsafe-mode --virtual-monitor 800x600"
        self.start("gnome-shell", *options.split())
        until(self._begin_watching, seconds=60)
        remote = DBusAddress("/org/gnome/Mutter/RemoteDesktop", _REMOTE, _REMOTE)
        (path,) = self._send(new_method_call(remote, "CreateSession"))
        self._hands = DBusAddress(path, _REMOTE, f"{_REMOTE}.Session")
        self._act("Start", None)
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
                    self._act("NotifyKeyboardKeysym", "ub", symbol, is_down)
            time.sleep(delay / 1000)

    def type(self, text, delay=60):
        self.keys(*("Return" if key == "\n" else key for key in text), delay=delay)

    def click(self, x, y):
        """The place is counted from the corner of the screen."""
        now = self.ask("global.get_pointer()")
        self._act("NotifyPointerMotionRelative", "dd", x - now[0], y - now[1])
        until(lambda: self.ask("global.get_pointer()")[:2] == [x, y])
        for is_down in True, False:
            self._act("NotifyPointerButton", "ib", _LEFT_BUTTON, is_down)

    def screenshot(self, path):
        name = "org.gnome.Shell.Screenshot"
        camera = DBusAddress("/org/gnome/Shell/Screenshot", _SHELL.bus_name, name)
        self._send(new_method_call(camera, "Screenshot", "bbs", (False, False, str(path))))

    @contextmanager
    def form(self, name, field=0):
        self.ask("seen.cursor = 0")
        process = self.start(*self._command(name, field))
        try:
            until(self.fields, seconds=90)
            if name != "qt-ibus":
                until(lambda: self.ask("!!Main.inputMethod.currentFocus"))
            elif not field:  # In its password field, Qt gives IBus no cursor.
                until(lambda: self.ask("seen.cursor"))
            self.take_shown()
            yield
        finally:
            process.terminate()
            until(lambda: self.ask("!global.display.focus_window"))

    def layout(self):
        return self.ask("sources.currentSource.id")

    def choose_layout(self, index):
        self.ask(f"sources.inputSources[{index}].activate(false)")

    def fields(self):
        title = self.ask("global.display.focus_window?.title") or ""
        if title.startswith("form "):
            return json.JSONDecoder().raw_decode(title.removeprefix("form "))[0]
        return None

    def expect(self, text, field=0):
        until(lambda: self.fields()[field], text.__eq__)

    def key_for(self, word):
        words = until(lambda: self.ask("seen.words"), lambda words: word in words)
        return f"F{words.index(word) + 1}"

    def place_of(self, word):
        """Give the middle of a word in the shell's list, on the screen."""
        index = int(self.key_for(word)[1:]) - 1
        box = f"popup._candidateArea._candidateBoxes[{index}]"
        until(lambda: self.ask(f"{box}.mapped && {box}.has_allocation()"))
        x, y = self.ask(f"{box}.get_transformed_position()")
        return round(x) + 20, round(y) + 10

    def take_shown(self):
        """Give every word and message since the last call."""
        return self.ask("seen.history.splice(0)")

    def _command(self, name, field):
        """A browser gets no flag for Wayland or for input methods, and fills the screen."""
        if name == "firefox":
            return [*COMMANDS[name], "--kiosk", "--profile", firefox_profile(self.folder)]
        return (
            [*COMMANDS[name], "--kiosk"] if name == "chromium" else [*_COMMANDS[name], str(field)]
        )

    def _begin_watching(self):
        with suppress(DBusErrorResponse):
            return self.ask(_WATCH)

    def _act(self, method, signature, *body):
        self._send(new_method_call(self._hands, method, signature, body))

    def _send(self, message):
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=60))
