"""A writer at a Windows desktop, real or Wine's: keys, clicks, programs and the list."""

import ctypes
import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import win32api
import win32con
import win32gui

from wordpilot.desktop.command import own_command
from wordpilot.desktop.windows import api, keyboard, uia
from wordpilot.desktop.windows.automation import Property
from wordpilot.desktop.windows.keys import Key, Stroke

PROGRAMS = Path(__file__).parent / "desktop/windows/end_to_end/programs"
COMMAND = [program] if (program := os.environ.get("WORDPILOT_PROGRAM")) else own_command()
KEYS = {
    **{f"F{number}": Key.F1 + number - 1 for number in range(1, 13)},
    **{"Tab": Key.TAB, "Enter": Key.ENTER, "Backspace": Key.BACKSPACE, "Delete": Key.DELETE},
    **{"Shift": Key.LEFT_SHIFT, "Ctrl": Key.LEFT_CONTROL, "Alt": Key.LEFT_ALT},
    **{"Esc": win32con.VK_ESCAPE, "Left": win32con.VK_LEFT, "Right": win32con.VK_RIGHT},
}
_NAME, _DESCRIPTION, _BUTTON = 30005, 30013, 50000
_MARKS = {
    "full stop": ".",
    "comma": ",",
    "question mark": "?",
    "exclamation mark": "!",
    "colon": ":",
}

api.SetThreadDpiAwarenessContext(api.PER_MONITOR_AWARE_V2)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.01)
    return found


def holds(field, text):
    with suppress(AssertionError):
        wait_for(lambda: field.text == text, 10)
    assert (found := field.text) == text, found[-200:]


def tray(*arguments):
    return subprocess.run([*COMMAND, "tray", *arguments], capture_output=True, text=True).returncode


def parts(role):
    """Give the tray's processes that have the role, such as "--predict"."""
    return [
        it
        for it in psutil.process_iter(["cmdline"])
        if (it.info["cmdline"] or [])[-2:] == ["tray", role]
    ]


def press(chord):
    """Press "F1" or "Ctrl+A". The keys are injected, as those of an on-screen keyboard are."""
    return _press([keyboard.stroke(KEYS.get(name) or ord(name)) for name in chord.split("+")])


def write(text, gap=1 / 15):
    for character in text:
        code = Key.ENTER if character == "\n" else win32api.VkKeyScan(character)
        if code < 0 or code >> 9 or not character.isascii():
            wait = _press([Stroke(Key.PACKET, ord(character))])
        else:
            wait = _press([*map(keyboard.stroke, [Key.LEFT_SHIFT] * (code >> 8) + [code & 0xFF])])
        time.sleep(gap)
    return wait


def _press(strokes):
    """Give the seconds that the last key took to get past the hooks."""
    for stroke in strokes:
        began = time.perf_counter()
        keyboard.send([stroke], mark=0)
    wait = time.perf_counter() - began
    keyboard.send([stroke._replace(is_down=False) for stroke in reversed(strokes)], mark=0)
    return wait


def click(point):
    win32api.SetCursorPos(tuple(map(round, point)))
    x, y = (round(at * 65536 / win32api.GetSystemMetrics(axis)) for axis, at in enumerate(point))
    for flag in (win32con.MOUSEEVENTF_LEFTDOWN, win32con.MOUSEEVENTF_LEFTUP):
        win32api.mouse_event(flag | win32con.MOUSEEVENTF_MOVE | win32con.MOUSEEVENTF_ABSOLUTE, x, y)


def _window(kind, title):
    with suppress(win32gui.error):
        window = win32gui.FindWindow(kind, title)
        return window if win32gui.IsWindowVisible(window) else 0
    return 0


class List:
    """Read as a screen reader reads it."""

    def __init__(self):
        self._client = uia.CoCreateInstance(uia._CLIENT, uia.Client)
        self._chips = {}

    @property
    def window(self):
        return _window(None, "WordPilot suggestions")

    @property
    def names(self):
        names = [chip.says(_NAME) for chip in self.chips]
        return ["" if name == "No suggestion" else name for name in names]

    @property
    def words(self):
        return [_written(name) for name in self.names]

    @property
    def chips(self):
        if not (window := self.window):
            return []
        if len(self._chips.get(window, ())) < 3:
            anything = self._client.CreatePropertyCondition(Property.IS_PASSWORD, False)
            found = self._client.ElementFromHandle(window).FindAll(2, anything)
            count = found.get_Length() if found else 0  # It may have hidden meanwhile.
            controls = [uia.Control(found.GetElement(at)) for at in range(count)]
            self._chips[window] = [
                it for it in controls if it.says(Property.CONTROL_TYPE) == _BUTTON
            ]
        return self._chips[window]

    def let_go(self):
        """Call this before the tray is killed."""
        self._chips.clear()

    def place_of(self, word):
        """Wait until it shows, and keeps its place."""

        def find():
            words = self.words
            time.sleep(0.15)
            return word in words and words == self.words and words.index(word) + 1

        return wait_for(find)

    def pick(self, word):
        press(f"F{self.place_of(word)}")

    def click(self, word):
        x, y, width, height = self.chips[self.place_of(word) - 1].says(Property.OUTLINE)
        click((x + width / 2, y + height / 2))


def _written(name):
    words, _, mark = name.rpartition(", ")
    return (
        words + _MARKS[mark] if mark in _MARKS else re.sub(r" \((correction|snippet)\)$", "", name)
    )


class Control:
    def __init__(self, window):
        self.window = window

    @property
    def text(self):
        buffer = ctypes.create_unicode_buffer(1 << 18)
        win32gui.SendMessage(
            self.window, win32con.WM_GETTEXT, len(buffer), ctypes.addressof(buffer)
        )
        return re.sub("\r\n?", "\n", buffer.value)

    def click(self):
        _, _, right, bottom = win32gui.GetWindowRect(self.window)

        def has_focus():
            click((right - 40, bottom - 30))
            time.sleep(0.6)  # longer than a double click
            return api.focus() == self.window

        wait_for(has_focus)


class Program:
    def __init__(self, command, kind, title):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.window = wait_for(lambda: _window(kind, title), 90)

    def bring_forward(self):
        def is_forward():
            # Windows lets the process that sent the last key choose the foreground window.
            keyboard.send(keyboard.tap(Key.NOTHING))
            with suppress(win32gui.error):
                win32gui.SetForegroundWindow(self.window)
            time.sleep(0.5)  # A window that has just closed may yet take the focus with it.
            return win32gui.GetForegroundWindow() == self.window

        wait_for(is_forward)

    def close(self):
        for process in [*psutil.Process(self.process.pid).children(recursive=True), self.process]:
            process.kill()
        self.process.communicate()
        wait_for(lambda: not win32gui.IsWindow(self.window))


class Notepad(Program):
    def __init__(self):
        super().__init__(["notepad.exe"], "Notepad", None)

    def field(self, name):
        return Control(wait_for(api.focus))


class Controls(Program):
    NAMES = ("text", "line", "password", "rich", "rich password", "unknown")

    def __init__(self):
        super().__init__([sys.executable, PROGRAMS / "controls.py", *self.NAMES], "Form", None)
        wait_for(lambda: win32gui.FindWindowEx(self.window, 0, "Homemade", None))

    def field(self, name):
        return Control(win32gui.GetDlgItem(self.window, self.NAMES.index(name) + 1))


class QtForm(Program):
    def __init__(self):
        super().__init__([sys.executable, PROGRAMS / "qt.py"], None, "Qt form")

    def field(self, name):
        return QtField(self.process, name)


class QtField:
    def __init__(self, process, name):
        self._process, self._name = process, name

    @property
    def text(self):
        return self._ask()[0]

    def click(self):
        click(self._ask()[1])
        time.sleep(0.6)  # As the pointer comes in, Wine resets which modifiers are down.

    def _ask(self):
        self._process.stdin.write(b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())[self._name]
