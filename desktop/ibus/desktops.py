"""Tell which desktop this is, and whether it can mark secret fields."""

import os
from contextlib import suppress
from typing import Any, NamedTuple

from jeepney import DBusAddress, Message, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

# GNOME Shell speaks to IBus itself. KDE, Sway and the other Wayland desktops use IBus's bridge,
# which threw the type of a field away until this version.
FIRST_MARKING_BRIDGE = (1, 5, 34)
CANNOT_MARK = (
    "WordPilot stays off on this desktop, which cannot tell it where you type a password. "
    "It needs IBus 1.5.34 or later, or GNOME, or an X11 session."
)
_NOTIFICATIONS = "org.freedesktop.Notifications"
_PATIENCE_SECONDS = 10


class Desktop(NamedTuple):
    ibus: tuple[int, ...]  # its version
    is_gnome: bool
    marks_secret_fields: bool


def marks_secret_fields(ibus: tuple[int, ...]) -> bool:
    """`ibus` is its version."""
    is_wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland" or "WAYLAND_DISPLAY" in os.environ
    return not is_wayland or ibus >= FIRST_MARKING_BRIDGE or is_gnome()


def is_gnome() -> bool:
    return True in _ask(message_bus.NameHasOwner("org.gnome.Shell"))


def notify(message: str) -> None:
    """At login there is no window or terminal to say it in."""
    service = DBusAddress("/org/freedesktop/Notifications", _NOTIFICATIONS, _NOTIFICATIONS)
    note: tuple[object, ...] = ("WordPilot", 0, "wordpilot", "WordPilot", message, [], {}, -1)
    _ask(new_method_call(service, "Notify", "susssasa{sv}i", note))


def _ask(message: Message) -> tuple[Any, ...]:
    with suppress(OSError, KeyError), open_dbus_connection("SESSION") as session:
        return tuple(session.send_and_get_reply(message, timeout=_PATIENCE_SECONDS).body)
    return ()
