"""The process that IBus talks to. It answers each key at once; the predictor works apart."""

import asyncio
import os
import sys
import threading
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from jeepney import (
    DBusAddress,
    HeaderFields,
    Message,
    MessageType,
    new_error,
    new_method_call,
    new_method_return,
    new_signal,
)
from jeepney.bus_messages import message_bus
from jeepney.io.asyncio import DBusConnection, open_dbus_connection

from wordpilot.desktop.command import own_command
from wordpilot.desktop.controls import Pause
from wordpilot.desktop.ibus import bus, gnome, switch
from wordpilot.desktop.ibus.clients import PROPERTIES, Client
from wordpilot.desktop.ibus.component import BUS_NAME, component_value
from wordpilot.desktop.ibus.desktops import Desktop, is_gnome, marks_secret_fields
from wordpilot.desktop.ibus.input_method import InputMethod
from wordpilot.desktop.ibus.key_queue import KeyQueue
from wordpilot.desktop.ibus.keyboard import Keyboard
from wordpilot.desktop.ibus.stand_in import HeldWord
from wordpilot.desktop.link import Link
from wordpilot.engine.base.errors import explain

# Unless it is on or paused, the process ends once it has not been the chosen engine for so long.
_UNUSED_SECONDS = 15
# A key's answer is on its way to the program for about so long.
_ANSWER_SECONDS = 0.004
_ENGINES = "/org/freedesktop/IBus/Engine/"


def run() -> None:
    with bus.Daemon() as daemon:
        if daemon.has_wordpilot_running():
            return
        is_known = daemon.has_component_file()
    try:
        keyboard = Keyboard()
    except OSError as error:
        raise bus.IBusError(
            f"The input method needs libxkbcommon0 and libx11-data. ({error})"
        ) from error
    with suppress(EOFError, ConnectionError):
        asyncio.run(_serve(keyboard, is_known))


async def _serve(keyboard: Keyboard, is_known: bool) -> None:
    connection = await open_dbus_connection(bus.address())
    server = _Server(connection, keyboard)
    if not is_known:
        component = component_value(own_command())
        server.send(new_method_call(bus.DAEMON, "RegisterComponent", "v", (component,)))
    server.send(message_bus.RequestName(BUS_NAME))
    threading.Thread(target=gnome.keep_chosen, daemon=True).start()
    calls = KeyQueue(server.reply, server.must_wait)
    while True:
        try:
            async with asyncio.timeout(None if server.engines else _UNUSED_SECONDS):
                message = await connection.receive()
        except TimeoutError:
            if not (switch.starts_at_login() or server.pause.is_on):
                return
            continue
        if message.header.message_type == MessageType.method_call:
            calls.take(message)


class _Server:
    def __init__(self, connection: DBusConnection, keyboard: Keyboard) -> None:
        self.engines: dict[str, Client] = {}
        self.pause = Pause()
        self._connection, self._keyboard = connection, keyboard
        ibus = bus.version()
        self._desktop = Desktop(ibus, is_gnome(), marks_secret_fields(ibus))
        self._numbers = count(1)
        self._link, self._held = Link(_ANSWER_SECONDS), HeldWord()
        self._linking: asyncio.Task[None] | None = None
        self._unsent: list[tuple[Message, bytes]] = []
        self._is_answering = False

    def send(self, message: Message) -> None:
        """Messages leave in the order of these calls: a pick's edit before its key's answer."""
        self._unsent.append((message, message.serialise(next(self._connection.outgoing_serial))))
        if self._is_answering:
            return
        batch, self._unsent = self._unsent, []
        self._connection.writer.write(b"".join(data for _, data in batch))
        for sent, _ in batch:
            self._held.follow(sent)

    def reply(self, call: Message) -> None:
        """A key's edits leave in one piece with its answer, so that IBus wakes only once."""
        self._is_answering = True
        answer = self._answer(call)
        self._is_answering = False
        self.send(answer)

    def must_wait(self, key: Message) -> bool:
        engine = self.engines.get(key.header.fields[HeaderFields.path])
        return engine is not None and engine.must_wait(*key.body)

    def _answer(self, call: Message) -> Message:
        path, method = (call.header.fields[f] for f in (HeaderFields.path, HeaderFields.member))
        if method == "CreateEngine":
            return new_method_return(call, "o", (self._create_engine(),))
        if method == bus.END_PAUSE:
            self.pause.is_on = False
            return new_method_return(call)
        if method == "Get" and call.body[1] in PROPERTIES:
            return new_method_return(call, "v", (("b", PROPERTIES[call.body[1]]),))
        if method in ("Get", "GetAll", "Introspect") or not path.startswith(_ENGINES):
            return new_error(call, "org.freedesktop.DBus.Error.UnknownMethod")
        engine = self._engine(path)
        try:
            is_used = engine.call(method, call.body)
        except Exception as error:
            # Whatever went wrong, the key must reach the application.
            print("wordpilot:", explain(error), file=sys.stderr)
            is_used = False
            engine.forget()
        if method == "Destroy":
            del self.engines[path]
        is_key = method == "ProcessKeyEvent"
        return new_method_return(call, "b", (is_used,)) if is_key else new_method_return(call)

    def _create_engine(self) -> str:
        # The predictor gets a copy of the socket, to stand in if this process fails.
        socket = self._connection.writer.get_extra_info("socket").fileno()
        shared, env = [socket, self._held.descriptor], os.environ | self._held.environment
        self._linking = self._linking or asyncio.create_task(
            self._link.run("ibus", "--predict", str(socket), pass_fds=shared, env=env)
        )
        return f"{_ENGINES}{next(self._numbers)}"

    def _engine(self, path: str) -> Client:
        """Make it at its first use: IBus never destroys an engine whose choice it cancelled."""
        if path not in self.engines:
            emit = partial(self._emit, DBusAddress(path, interface="org.freedesktop.IBus.Engine"))
            method = InputMethod(emit, self._link, self._keyboard, self.pause, self._desktop)
            self.engines[path] = Client(method, emit, self._desktop)
        return self.engines[path]

    def _emit(self, engine: DBusAddress, name: str, signature: str, body: tuple[Any, ...]) -> None:
        self.send(new_signal(engine, name, signature or None, body))
