"""Keep typing whole when the server hangs or dies. This runs in the predictor's process.

IBus holds each key for 15 seconds while the server hangs. If its connection then just closed,
Qt would drop the waiting keys and GTK would shuffle them. So the predictor has a copy of that
connection, and lets them through in order. First it puts in any word that was held as pre-edit.
"""

import ctypes
import json
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from itertools import count

from jeepney import (
    DBusAddress,
    HeaderFields,
    Message,
    MessageType,
    Parser,
    new_method_return,
    new_signal,
)

from wordpilot.desktop.ibus import switch, values
from wordpilot.desktop.link import HEARTBEAT_SECONDS
from wordpilot.engine import WordPilotError

_MISSED_BEATS = 4
_LULL_SECONDS, _LONGEST_STAND_SECONDS = 0.7, 5
_FIRST_SERIAL = 1 << 31  # past any that the server has used
_HELD_WORD = "WORDPILOT_HELD_WORD"  # names the descriptor of a `HeldWord`
_MOST_BYTES = 1 << 20
_MFD_CLOEXEC = 1


class HeldWord:
    """The server's pre-edit, in memory that outlasts the server."""

    def __init__(self, descriptor: int | None = None) -> None:
        if descriptor is None:
            # conda's Python has no `os.memfd_create`.
            descriptor = ctypes.CDLL(None).memfd_create(b"held word", _MFD_CLOEXEC)
        self.descriptor = descriptor
        self.environment = {_HELD_WORD: str(self.descriptor)}

    def follow(self, sent: Message) -> None:
        if _method(sent) != "UpdatePreeditText":
            return
        engine = [sent.header.fields[each] for each in (HeaderFields.path, HeaderFields.interface)]
        text, *_, is_kept = sent.body
        line = json.dumps([*engine, values.first_field(text) if is_kept else ""]).encode() + b"\n"
        os.ftruncate(self.descriptor, os.pwrite(self.descriptor, line, 0))

    def release(self) -> list[Message]:
        """Give the signals that put it into the text."""
        line = os.pread(self.descriptor, _MOST_BYTES, 0).partition(b"\n")[0]
        path, interface, text = json.loads(line) if line else ("", "", "")
        if not text:
            return []
        engine = DBusAddress(path, interface=interface)
        return [
            new_signal(engine, "CommitText", "v", (values.text(text),)),
            new_signal(engine, "UpdatePreeditText", "vubu", values.pre_edit("")),
        ]


class StandIn:
    def __init__(self, connection: int) -> None:
        self._connection = socket.socket(fileno=connection)
        self._server = os.getppid()
        self._held = HeldWord(int(os.environ[_HELD_WORD]))
        self._is_busy = threading.Event()
        self._parser, self._serials = Parser(), count(_FIRST_SERIAL)
        self.heard = threading.Event()  # set at each sign of life from the server
        threading.Thread(target=self._watch, daemon=True).start()

    def take_over(self) -> None:
        """Call this once the server is gone."""
        with suppress(OSError):
            self._catch_up()
        threading.Thread(target=self._pass_keys_on, daemon=True).start()
        # Keys can overtake each other while IBus changes engines. But dead keys need an engine.
        deadline = time.monotonic() + _LONGEST_STAND_SECONDS
        while self._is_busy.wait(_LULL_SECONDS) and time.monotonic() < deadline:
            self._is_busy.clear()
        with suppress(WordPilotError, OSError):
            switch.leave(disconnect=lambda: self._connection.shutdown(socket.SHUT_RDWR))

    def _watch(self) -> None:
        missed = 0
        # Beats are counted, not timed, so that waking from sleep does not look like a hang.
        while missed < _MISSED_BEATS:
            missed = 0 if self.heard.wait(HEARTBEAT_SECONDS) else missed + 1
            self.heard.clear()
        if os.getppid() == self._server:
            os.kill(self._server, signal.SIGKILL)

    def _catch_up(self) -> None:
        waiting: list[Message] = []
        with suppress(BlockingIOError):
            while data := self._connection.recv(_MOST_BYTES, socket.MSG_DONTWAIT):
                waiting += self._parser.feed(data)
        self._connection.setblocking(True)
        # At a click or a change of focus, the program has taken the word by itself.
        if not any(_method(call).startswith(("Reset", "FocusOut")) for call in waiting):
            self._send(self._held.release())
        self._send(_replies(waiting))

    def _pass_keys_on(self) -> None:
        with suppress(OSError):
            while data := self._connection.recv(_MOST_BYTES):
                self._is_busy.set()
                self._send(_replies(self._parser.feed(data)))

    def _send(self, messages: list[Message]) -> None:
        self._connection.sendall(b"".join(each.serialise(next(self._serials)) for each in messages))


def _method(call: Message) -> str:
    return str(call.header.fields.get(HeaderFields.member))


def _replies(calls: list[Message]) -> list[Message]:
    return [
        new_method_return(call, *(("b", (False,)) if _method(call) == "ProcessKeyEvent" else ()))
        for call in calls
        if call.header.message_type == MessageType.method_call
    ]
