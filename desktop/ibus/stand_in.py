"""Keep typing whole when the server hangs or dies. This runs in the predictor's process.

IBus holds each key for 15 seconds while the server hangs. If its connection then just closed,
Qt would drop the waiting keys and GTK would shuffle them. So the predictor has a copy of that
connection, and lets them through in order. IBus puts a held word into the text as it changes
the engine, so the keys wait for that.
"""

import os
import signal
import socket
import threading
from contextlib import suppress
from itertools import count

from jeepney import HeaderFields, MessageType, Parser, new_method_return

from wordpilot.desktop.ibus import switch
from wordpilot.desktop.link import HEARTBEAT_SECONDS
from wordpilot.engine import WordPilotError

_MISSED_BEATS = 4
_FIRST_SERIAL = 1 << 31  # past any that the server has used


class StandIn:
    def __init__(self, connection: int) -> None:
        self._connection = socket.socket(fileno=connection)
        self._server = os.getppid()
        self.heard = threading.Event()  # set at each sign of life from the server
        threading.Thread(target=self._watch, daemon=True).start()

    def take_over(self) -> None:
        """Call this once the server is gone."""
        threading.Thread(target=self._pass_keys_on, daemon=True).start()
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

    def _pass_keys_on(self) -> None:
        parser, serials = Parser(), count(_FIRST_SERIAL)
        replies, has_left = b"", False
        with suppress(OSError):
            self._connection.setblocking(True)
            while data := self._connection.recv(1 << 16):
                for call in parser.feed(data):
                    if call.header.message_type == MessageType.method_call:
                        method = call.header.fields[HeaderFields.member]
                        is_key = method == "ProcessKeyEvent"
                        has_left |= method.startswith("FocusOut")
                        reply = new_method_return(call, *(("b", (False,)) if is_key else ()))
                        replies += reply.serialise(next(serials))
                if has_left:
                    self._connection.sendall(replies)
                    replies = b""
