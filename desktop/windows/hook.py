"""The process that sees each key before its program does. It has no engine, and never waits.

It reads one JSON order a line, and writes one event a line. A null answers "sync".
"""

import gc
import json
import os
import sys
import threading
import time
from ctypes.wintypes import POINT
from queue import SimpleQueue

assert sys.platform == "win32"

import win32api
import win32con
import win32gui
import win32process

from wordpilot.desktop.windows import api, keyboard
from wordpilot.desktop.windows.gate import Gate
from wordpilot.desktop.windows.keys import Effect, Event, Orders, Stroke

_BUTTONS = (win32con.WM_LBUTTONDOWN, win32con.WM_RBUTTONDOWN, win32con.WM_MBUTTONDOWN)
_BEAT_MS, _STALL_SECONDS = 250, 0.55


def run() -> None:
    # Every key and move of the mouse waits for this process, however busy the computer is.
    win32process.SetPriorityClass(win32api.GetCurrentProcess(), win32process.HIGH_PRIORITY_CLASS)
    gc.freeze()
    api.SetThreadDpiAwarenessContext(api.PER_MONITOR_AWARE_V2)  # as the mouse hook's points are
    _Hook().run()


class _Hook:
    def __init__(self) -> None:
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._gate = Gate(self._events.put, keyboard.modifiers, api.focus)
        self._is_orphan = False
        self._beat_at = time.monotonic()
        self._hooks: list[int] = []
        self._procedures = {
            win32con.WH_KEYBOARD_LL: api.HOOKPROC(self._on_key),
            win32con.WH_MOUSE_LL: api.HOOKPROC(self._on_mouse),
        }

    def run(self) -> None:
        self._install()
        on_focus = api.WINEVENTPROC(self._on_focus)
        for event in (win32con.EVENT_SYSTEM_FOREGROUND, win32con.EVENT_OBJECT_FOCUS):
            api.SetWinEventHook(event, event, None, on_focus, 0, 0, win32con.WINEVENT_OUTOFCONTEXT)
        on_beat = api.TIMERPROC(self._on_beat)
        api.SetTimer(None, 0, _BEAT_MS, on_beat)
        self._on_focus()
        for work in (self._read_orders, self._write_events, self._send_kept_keys):
            threading.Thread(target=work, daemon=True).start()
        win32gui.PumpMessages()

    def _install(self) -> None:
        for hook in self._hooks:
            api.UnhookWindowsHookEx(hook)
        module = win32api.GetModuleHandle(None)
        self._hooks = [api.SetWindowsHookExW(*each, module, 0) for each in self._procedures.items()]

    def _on_focus(self, *details: int) -> None:
        self._gate.moved(Event(Effect.MOVE))

    def _on_beat(self, *details: int) -> None:
        """Windows removes a hook that is slow to answer, as after sleep, and tells nobody."""
        earlier, self._beat_at = self._beat_at, time.monotonic()
        if self._beat_at - earlier > _STALL_SECONDS:
            self._install()

    def _on_key(self, code: int, message: int, address: int) -> int:
        # Screen readers and switch software come first: a key that they use up types nothing.
        if (verdict := api.CallNextHookEx(None, code, message, address)) or code < 0:
            return int(verdict)
        key = api.KBDLLHOOKSTRUCT.from_address(address)
        is_down, is_extended = (
            not key.flags & win32con.LLKHF_UP,
            key.flags & win32con.LLKHF_EXTENDED,
        )
        stroke = Stroke(key.vkCode, key.scanCode, is_down, bool(is_extended))
        return key.dwExtraInfo != keyboard.OWN and self._gate.swallows(stroke)

    def _on_mouse(self, code: int, message: int, address: int) -> int:
        if code >= 0 and message in _BUTTONS:
            point = POINT.from_address(address)
            clicked = win32gui.WindowFromPoint((point.x, point.y))
            # A click on the list or an on-screen keyboard leaves the field as it was.
            root = clicked and win32gui.GetAncestor(clicked, win32con.GA_ROOT)
            if root == win32gui.GetForegroundWindow():
                self._gate.moved(Event(Effect.CLICK))
        return int(api.CallNextHookEx(None, code, message, address))

    def _read_orders(self) -> None:
        try:
            for line in sys.stdin.buffer:
                match json.loads(line):
                    case ["sync"]:
                        self._events.put(None)
                    case ["follow", orders]:
                        self._gate.orders = Orders(*orders)
                    case ["hold"]:
                        self._gate.want_hold()
                    case ["release", until, is_used]:
                        self._gate.release(until, is_used)
        finally:
            self._gate.orders, self._is_orphan = Orders(), True
            self._gate.has_news.set()

    def _write_events(self) -> None:
        while True:
            event = self._events.get()
            try:
                os.write(sys.stdout.fileno(), json.dumps(event).encode() + b"\n")
            except OSError:
                return

    def _send_kept_keys(self) -> None:
        gate = self._gate
        while not (self._is_orphan and gate.seconds_left is None):
            gate.has_news.wait(gate.seconds_left)
            gate.has_news.clear()
            for stroke in iter(gate.next_due, None):
                keyboard.send([stroke])
        os._exit(0)
