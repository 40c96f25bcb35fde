"""Where no field can be marked as secret, the input method stays off and says why."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from ibus_desktop import NEEDED, WORDPILOT, Desktop, Panel, until
from jeepney import DBusAddress, MatchRule, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from wordpilot.desktop.ibus import values
from wordpilot.desktop.ibus.bus import DAEMON
from wordpilot.desktop.ibus.component import component_xml

pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {NEEDED}")

XIM_BRIDGE = Path("/usr/libexec/ibus-x11")
WHY = "cannot tell it where you type a password"


@pytest.fixture
def desktop():
    with Desktop({"wordpilot.xml": component_xml(WORDPILOT)}) as desktop:
        yield desktop


def pose_as(desktop, version, session="wayland"):
    """Have the `ibus` command give another version, in a session of some type."""
    command = desktop.folder / "bin" / "ibus"
    command.parent.mkdir()
    real = shutil.which("ibus")
    command.write_text(f'#!/bin/sh\n[ $1 = version ] && echo IBus {version} || exec {real} "$@"\n')
    command.chmod(0o755)
    desktop.env["PATH"] = f"{command.parent}:{desktop.env['PATH']}"
    desktop.env["XDG_SESSION_TYPE"] = session


def said(desktop, *arguments):
    return desktop.run("sh", "-c", '"$@" 2>&1', "sh", *WORDPILOT, *arguments, check=False)


@contextmanager
def type_as(desktop, client, text):
    """Play a client of IBus whose field shows its keys."""
    with open_dbus_connection(desktop.env["IBUS_ADDRESS"]) as bus:
        made = bus.send_and_get_reply(new_method_call(DAEMON, "CreateInputContext", "s", (client,)))
        field = DBusAddress(made.body[0], DAEMON.bus_name, "org.freedesktop.IBus.InputContext")
        calls = [("SetCapabilities", "u", (41,)), ("FocusIn", None, ())]
        for end, key in enumerate(text, 1):
            calls.append(("ProcessKeyEvent", "uuu", (ord(key), 0, 0)))
            calls.append(("SetSurroundingText", "vuu", (values.text(text[:end]), end, end)))
        for call in calls:
            bus.send_and_get_reply(new_method_call(field, *call))
        yield


def serve(desktop):
    desktop.start(*WORDPILOT, "ibus", "--serve")
    with open_dbus_connection(desktop.env["IBUS_ADDRESS"]) as bus:
        question = message_bus.NameHasOwner("org.freedesktop.IBus.WordPilot")
        until(lambda: bus.send_and_get_reply(question).body[0])


def test_it_is_not_turned_on_behind_the_old_wayland_bridge(desktop):
    pose_as(desktop, "1.5.33")
    assert WHY in said(desktop, "ibus")
    assert desktop.chosen_engine() != "wordpilot"
    assert not (desktop.folder / ".config" / "autostart").exists()


@pytest.mark.parametrize(
    ("version", "session", "owner"),
    [
        pytest.param("1.5.34", "wayland", "org.kde.KWin", id="newer-bridge"),
        pytest.param("1.5.27", "wayland", "org.gnome.Shell", id="gnome"),
        pytest.param("1.5.27", "x11", "org.kde.KWin", id="x11"),
    ],
)
def test_it_is_turned_on_wherever_fields_are_marked(desktop, version, session, owner):
    pose_as(desktop, version, session)
    with open_dbus_connection(desktop.env["DBUS_SESSION_BUS_ADDRESS"]) as shell:
        shell.send_and_get_reply(message_bus.RequestName(owner))
        desktop.run(*WORDPILOT, "ibus")
    assert desktop.chosen_engine() == "wordpilot"


def test_a_login_entry_from_another_desktop_gives_a_notification_instead(desktop):
    desktop.run("ibus", "engine", "xkb:us::eng", check=False)
    pose_as(desktop, "1.5.32")
    with open_dbus_connection(desktop.env["DBUS_SESSION_BUS_ADDRESS"]) as session:
        session.send_and_get_reply(message_bus.RequestName("org.freedesktop.Notifications"))
        login = desktop.start(*WORDPILOT, "ibus", "--login")
        with session.filter(MatchRule(member="Notify")) as notes:
            note = session.recv_until_filtered(notes, timeout=60)
        session.send(new_method_return(note, "u", (1,)))
    assert WHY in note.body[4]
    assert login.wait()
    assert desktop.chosen_engine() == "xkb:us::eng"


def test_chosen_in_ibus_list_it_only_says_why(desktop):
    pose_as(desktop, "1.5.32")
    serve(desktop)
    panel = Panel(desktop)
    desktop.run("ibus", "engine", "wordpilot", check=False)
    form = desktop.open("gtk")
    until(lambda: (panel.cursor or [0] * 4)[3])
    desktop.type("W")
    until(lambda: WHY in panel.message)
    desktop.type("e met Quenneby. Thank y")
    desktop.keys("F1", "Return")
    form.expect("We met Quenneby. Thank y\n")
    assert not panel.history


@pytest.mark.parametrize("client", ["xim", "wayland"])
def test_a_bridge_gets_no_words_on_a_desktop_where_others_do(desktop, client):
    pose_as(desktop, "1.5.32", session="x11")
    panel = Panel(desktop)
    desktop.run(*WORDPILOT, "ibus")
    with type_as(desktop, "QIBusInputContext", "Thank y"):
        panel.key_for("you")
    with type_as(desktop, client, "Good mor"):
        until(lambda: WHY in panel.message)
    with type_as(desktop, "QIBusInputContext", "See you tom"):
        panel.key_for("tomorrow")
        assert not panel.message
    assert not any("morning" in words for _, words in panel.history)


@pytest.mark.skipif(not (XIM_BRIDGE.exists() and shutil.which("xprop")), reason="needs XIM, xprop")
def test_a_program_that_uses_xim_gets_its_keys_and_no_words(desktop):
    panel = Panel(desktop)
    desktop.run(*WORDPILOT, "ibus")
    desktop.start(XIM_BRIDGE)
    until(lambda: "ibus" in desktop.run("xprop", "-root", "XIM_SERVERS"))
    desktop.env |= {"GTK_IM_MODULE": "xim", "XMODIFIERS": "@im=ibus"}
    form = desktop.open("gtk")
    until(lambda: desktop.keys("shift") or WHY in panel.message)
    desktop.type("Thank y", delay=100)
    form.expect("Thank y")
    assert not panel.history
