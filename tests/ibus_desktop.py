"""A private desktop with a real ibus-daemon, for the input method's tests and its benchmark."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import psutil
from jeepney import HeaderFields, MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from wordpilot.engine import Assistant

NEEDED = ("Xvfb", "xdotool", "setxkbmap", "dbus-daemon", "ibus-daemon")
WORDPILOT = [sys.executable, "-P", "-m", "wordpilot.cli"]

PROGRAMS = Path(__file__).parent / "desktop" / "ibus" / "programs"
_BUS = Path(__file__).parent / "desktop" / "ibus" / "bus.conf"
_CHROMIUM = [
    shutil.which("chromium") or "chromium",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--password-store=basic",
    "--test-type",  # no bar that warns of these flags
]
COMMANDS = {
    "gtk": ["/usr/bin/python3", PROGRAMS / "gtk.py"],
    "qt": [sys.executable, PROGRAMS / "qt.py"],
    "chromium": [*_CHROMIUM, f"--app={(PROGRAMS / 'page.html').as_uri()}"],
    "firefox": ["firefox-esr", "--no-remote", "--new-window", (PROGRAMS / "page.html").as_uri()],
}
# The page's fields and its button, each by its place in the title; then what it notes.
EDITABLE, CHAT, SHORT, SENT, PAGE_KEYS = range(3, 8)
_HEIGHTS = {0: 100, EDITABLE: 230, CHAT: 255, SHORT: 285, SENT: 315}
_FIREFOX_BARS = 85  # pixels above the page


def until(read, holds=bool, seconds=30):
    """Give what `read` gives, once it `holds`."""
    deadline = time.monotonic() + seconds
    while not holds(seen := read()):
        assert time.monotonic() < deadline, f"still {seen!r}"
        time.sleep(0.01)
    return seen


def firefox_profile(folder):
    """Make a profile that can reach no network."""
    profile = Path(mkdtemp(dir=folder))
    shutil.copy(PROGRAMS / "firefox.js", profile / "user.js")
    return profile


class Desktop(AbstractContextManager):
    def __init__(self, components=None):
        self._stack = ExitStack()
        # A socket's path must be short.
        self.folder = Path(self._stack.enter_context(TemporaryDirectory(prefix="wp")))
        self.home = self.folder / "wordpilot"
        self.env = {
            **{name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ},
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "WORDPILOT_HOME": str(self.home),
            "IBUS_ADDRESS": f"unix:path={self.folder}/ibus-socket",
            "IBUS_COMPONENT_PATH": f"/usr/share/ibus/component:{self.folder}/components",
            "GTK_IM_MODULE": "ibus",
            "QT_IM_MODULE": "ibus",
            "QT_QPA_PLATFORM": "xcb",
            "LC_ALL": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
        }
        self._stack.callback(self._kill_all)
        try:
            (self.folder / "components").mkdir()
            for name, xml in (components or {}).items():
                (self.folder / "components" / name).write_text(xml, encoding="utf-8")
            self._start()
        except BaseException:
            self._stack.close()
            raise

    def _start(self):
        screen = self._first_line("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp")
        self.env["DISPLAY"] = f":{screen}"
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self._start_bus("bus")
        address = self.env["IBUS_ADDRESS"]
        self.start(
            "ibus-daemon",
            "--single",
            "--panel=disable",
            "--config=disable",
            "--cache=none",
            f"--address={address}",
        )
        until((self.folder / "ibus-socket").exists)
        # The first key from xdotool resets the layout, so send one before any is chosen.
        self.keys("shift")

    def __exit__(self, *exception):
        self._stack.close()

    def start(self, *command, stdout=subprocess.DEVNULL):
        process = subprocess.Popen(command, env=self.env, stdout=stdout, stderr=subprocess.DEVNULL)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def run(self, *command, check=True):
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=60)
        assert not (check and done.returncode), done.stderr
        return done.stdout.strip()

    def keys(self, *names):
        self.run("xdotool", "key", "--delay", "40", *names)

    def type(self, text, delay=25):
        self.run("xdotool", "type", "--delay", str(delay), text)

    def processes(self, argument=""):
        """Give the processes of this desktop that were started with `argument`."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("HOME") == str(self.folder)
                if is_ours and (not argument or argument in process.cmdline()):
                    found.append(process)
        return found

    def chosen_engine(self):
        return self.run("ibus", "engine", check=False)

    def learned(self):
        return {word.spelling for word in Assistant.load(profile=self.home).profile.words()}

    def open(self, name):
        if name != "firefox":
            return Form(self, self.start(*COMMANDS[name]))
        process = self.start(*COMMANDS[name], "--profile", firefox_profile(self.folder))
        return Form(self, process, top=_FIREFOX_BARS)

    def _start_bus(self, name):
        address = f"--address=unix:path={self.folder}/{name}"
        return self._first_line("dbus-daemon", f"--config-file={_BUS}", "--print-address", address)

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()

    def _kill_all(self):
        while processes := self.processes():
            for process in processes:
                with suppress(psutil.Error):
                    process.kill()


class Form:
    """A program whose title lists what its fields hold. The first field is a text area."""

    def __init__(self, desktop, process, title="^form", top=0):
        self._desktop, self.process, self.top = desktop, process, top
        # The search fails if any window closes while it runs.
        search = ("xdotool", "search", "--sync", "--onlyvisible", "--name", title)
        self.window = until(lambda: desktop.run(*search, check=False), seconds=60)
        self.focus()

    def focus(self):
        self._desktop.run("xdotool", "windowfocus", "--sync", self.window)

    def fields(self):
        title = self._desktop.run("xdotool", "getwindowname", self.window)
        return json.JSONDecoder().raw_decode(title.removeprefix("form "))[0]

    def expect(self, text, field=0):
        until(lambda: self.fields()[field], text.__eq__)

    def click(self, x, y):
        y += self.top
        self._desktop.run(
            "xdotool", "mousemove", "--window", self.window, str(x), str(y), "click", "1"
        )

    def click_on(self, field):
        self.click(300, _HEIGHTS[field])

    def clear(self, field=0):
        """Leave the field empty and in focus."""
        self.click_on(field)
        time.sleep(0.2)  # A browser holds no word while it takes the focus.
        self._desktop.keys("ctrl+a", "BackSpace", "Escape")
        self.expect("", field)

    def close(self):
        self.process.terminate()
        self.process.wait()
        search = ("xdotool", "search", "--onlyvisible", "--name", "^form")
        until(lambda: not self._desktop.run(*search, check=False))


class Panel:
    """Takes the place of the desktop's candidate window, and notes what IBus has it show."""

    def __init__(self, desktop):
        self.words, self.labels, self.message, self.cursor = [], [], "", None
        self.best = None
        self.history = []  # the time and the words of each showing
        self.focus_changes = 0
        self.connection = open_dbus_connection(desktop.env["IBUS_ADDRESS"])
        self.connection.send_and_get_reply(message_bus.RequestName("org.freedesktop.IBus.Panel"))
        threading.Thread(target=self._listen, daemon=True).start()

    def key_for(self, word):
        words = until(lambda: self.words, lambda words: word in words)
        return f"F{words.index(word) + 1}"

    def _listen(self):
        with suppress(OSError), self.connection:
            while True:
                call = self.connection.receive()
                if call.header.message_type == MessageType.method_call:
                    self._note(call.header.fields[HeaderFields.member], call.body)
                    if call.header.fields[HeaderFields.member] != "GetAll":
                        self.connection.send(new_method_return(call))
                    else:
                        self.connection.send(new_method_return(call, "a{sv}", ({},)))

    def _note(self, method, arguments):
        match method, arguments:
            case "UpdateLookupTable", ((_, (*_, place, is_marked, _, _, words, labels)), visible):
                self.best = words[place][1][2] if is_marked else None
                self.labels = [text[2] for _, text in labels]
                self.words = [text[2] for _, text in words] if visible else []
                if visible:
                    self.history.append((time.perf_counter(), self.words))
            case "UpdateAuxiliaryText", ((_, text), visible):
                self.message = text[2] if visible else ""
            case "SetCursorLocation", _:
                self.cursor = arguments
            case "FocusIn", _:
                self.focus_changes += 1
