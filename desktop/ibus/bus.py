"""Find the IBus daemon, and ask things of it."""

import re
import subprocess
from collections.abc import Iterator
from typing import Any

from jeepney import AuthenticationError, DBusAddress, DBusErrorResponse, Properties, new_method_call
from jeepney.bus_messages import MatchRule, message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.component import BUS_NAME, ENGINE
from wordpilot.engine import WordPilotError

DAEMON = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
END_PAUSE = "EndPause"
_SERVER = DBusAddress("/", BUS_NAME, BUS_NAME)
_PATIENCE_SECONDS = 10


class IBusError(WordPilotError):
    """IBus is missing, or will not do what it is asked."""


def address() -> str:
    return _ask_command("address")


def version() -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", _ask_command("version"))))


def _ask_command(question: str) -> str:
    try:
        asked = subprocess.run(["ibus", question], capture_output=True, text=True, check=False)
    except OSError as error:
        raise IBusError(
            "WordPilot reaches other applications through IBus, which is not installed. "
            "Install the package ibus, then log out and in again."
        ) from error
    return asked.stdout.strip()


class Daemon:
    """A connection that waits for each answer. Use it in a `with` statement."""

    def __init__(self) -> None:
        try:
            self._connection = open_dbus_connection(address(), auth_timeout=_PATIENCE_SECONDS)
        except (OSError, ValueError, RuntimeError, AuthenticationError) as error:
            raise IBusError(
                "IBus is not running. Choose it as your desktop's input method "
                "(on Debian and Ubuntu: im-config -n ibus), then log out and in again."
            ) from error

    def __enter__(self) -> "Daemon":
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.close()

    def has_wordpilot_running(self) -> bool:
        return bool(self._ask(message_bus.NameHasOwner(BUS_NAME))[0])

    def has_component_file(self) -> bool:
        return bool(self._ask(new_method_call(DAEMON, "GetEnginesByNames", "as", ([ENGINE],)))[0])

    def chosen_engine(self) -> str | None:
        try:
            return values.first_field(self._ask(Properties(DAEMON).get("GlobalEngine"))[0][1])
        except IBusError:
            return None

    def choose_engine(self, name: str) -> None:
        self._ask(new_method_call(DAEMON, "SetGlobalEngine", "s", (name,)))

    def end_pause(self) -> None:
        if self.has_wordpilot_running():
            self._ask(new_method_call(_SERVER, END_PAUSE))

    def engine_changes(self) -> Iterator[object]:
        """Wait for each change of the chosen engine."""
        rule = MatchRule(type="signal", interface=DAEMON.interface, member="GlobalEngineChanged")
        with self._connection.filter(rule) as changes:
            self._ask(message_bus.AddMatch(rule))
            while True:
                yield self._connection.recv_until_filtered(changes)

    def _ask(self, message: Any) -> Any:
        try:
            return unwrap_msg(
                self._connection.send_and_get_reply(message, timeout=_PATIENCE_SECONDS)
            )
        except DBusErrorResponse as error:
            raise IBusError(f"IBus refused: {' '.join(map(str, error.data))}") from error
        except OSError as error:
            raise IBusError("IBus does not answer. Log out and in again.") from error
