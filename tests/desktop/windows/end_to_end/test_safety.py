import ctypes
import time
from contextlib import suppress

import psutil
import pytest
import win32api
import win32con
import win32gui
from windows_desktop import COMMAND, Control, Program, holds, parts, press, tray, wait_for, write

from wordpilot.desktop.windows import api, programs, switch
from wordpilot.engine import Assistant

SECRET = "plumtrellis quixbarrow plumtrellis quixbarrow tomor"


def never_shows(shown, text):
    for character in text:
        write(character)
        assert not shown.window


def learn_a_name(open_field, shown, tray_home, name):
    """Once this is stored, so is any lesson that came before it."""
    open_field("controls", "line")
    write(f"Please ask {name} about it. I met {name} today. See you tomor")
    shown.place_of("tomorrow")
    press("Esc")
    wait_for(lambda: name.lower() in kept(tray_home))


def kept(folder):
    texts = []
    for path in folder.rglob("*"):
        with suppress(OSError):  # A journal comes and goes.
            texts.append(path.read_text("latin-1"))
    return "".join(texts).lower()


def test_secret_and_unknown_fields_show_and_keep_nothing(open_field, shown, choose, tray_home):
    choose("learns_elsewhere", True, False)
    for place in [
        ("controls", "password"),
        ("controls", "rich password"),
        ("controls", "unknown"),
        ("qt", "password"),
    ]:
        field = open_field(*place)
        never_shows(shown, SECRET)
        press("F1")
        if place == ("qt", "password"):  # The system's fields do not give their secrets out.
            holds(field, SECRET)
    learn_a_name(open_field, shown, tray_home, "Zorvane")
    assert "plumt" not in kept(tray_home)
    write(" Ask Zorv")
    shown.place_of("Zorvane")


@pytest.mark.parametrize("kind", ["controls", "qt"])
def test_tab_into_a_password_takes_the_list_away(open_field, shown, kind):
    open_field(kind, "line")
    write("See you tomor")
    shown.place_of("tomorrow")
    press("Tab")
    wait_for(lambda: not shown.window)
    never_shows(shown, "See you tomor")


def test_nothing_is_learned_until_chosen_nor_in_private(open_field, shown, choose, tray_home):
    open_field("notepad")
    for _ in ("not chosen", "private"):
        write(SECRET)
        shown.place_of("tomorrow")
        choose("private", True, False)
        choose("learns_elsewhere", True, False)
        write(". ")
    choose("private", False, False)
    learn_a_name(open_field, shown, tray_home, "Marisolde")
    assert "plumt" not in kept(tray_home)
    assert "Marisolde" in [it.text for it in Assistant.load(profile=tray_home).suggest("Marisold")]


def test_a_program_on_the_users_list_gets_nothing(open_field, shown, choose):
    choose("programs_off", ["notepad.exe"], [])
    open_field("controls")
    write("See you tomor")
    shown.place_of("tomorrow")
    open_field("notepad")
    wait_for(lambda: not shown.window)
    never_shows(shown, "See you tomor")


@pytest.mark.skipif(
    not hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Windows would ask for consent, and lets no test type into such a program.",
)
def test_an_elevated_program_gets_nothing(open_field, shown):
    open_field("controls")
    write("See you tomor")
    shown.place_of("tomorrow")
    win32api.ShellExecute(0, "runas", "notepad.exe", None, None, win32con.SW_SHOW)
    wait_for(lambda: win32gui.GetClassName(win32gui.GetForegroundWindow()) == "Notepad")
    notepad = psutil.Process(programs.process_of(win32gui.GetForegroundWindow()))
    try:
        wait_for(lambda: not shown.window)
        never_shows(shown, "See you tomor")
        holds(Control(api.focus()), "See you tomor")
    finally:
        notepad.kill()


def test_the_pause_key(open_field, shown):
    field = open_field("notepad")
    write("See you tomor")
    shown.place_of("tomorrow")
    press("F9")
    wait_for(lambda: not shown.window)
    never_shows(shown, "row or on ")
    press("F9")
    write("tues")
    shown.pick("Tuesday")
    holds(field, "See you tomorrow or on Tuesday ")


def test_the_window_keeps_its_own_suggestions(shown, open_field):
    window = Program(COMMAND, None, "WordPilot")
    try:
        window.bring_forward()
        wait_for(switch.window_is_in_use)
        never_shows(shown, "See you tomor")
    finally:
        window.close()
    assert not switch.window_is_in_use()


@pytest.mark.parametrize(
    ("role", "fail"),
    [
        pytest.param("--predict", psutil.Process.suspend, id="the engine hangs"),
        pytest.param("--predict", psutil.Process.kill, id="the engine dies"),
        pytest.param("--keys", psutil.Process.kill, id="the hook dies"),
    ],
)
def test_no_key_is_lost_and_the_words_come_back(open_field, shown, role, fail):
    field = open_field("notepad")
    write("See you tomor")
    shown.place_of("tomorrow")
    for process in parts(role):
        fail(process)
    write("row, or on ")
    holds(field, "See you tomorrow, or on ")

    def is_back():
        write("t")
        time.sleep(0.5)
        words = shown.words
        press("Backspace")
        return any(word.lower().startswith("th") for word in words)

    wait_for(is_back, 90)
    write("tues")
    shown.pick("Tuesday")
    holds(field, "See you tomorrow, or on Tuesday ")


def test_a_hook_that_hangs_while_nobody_types_is_replaced(open_field, shown):
    field = open_field("notepad")
    time.sleep(1)  # The tray goes on looking for a moment after a click.
    for process in (hung := parts("--keys")):
        process.suspend()
    wait_for(lambda: not any(process.is_running() for process in hung))

    def is_back():
        write("So ")
        return shown.window

    wait_for(is_back, 90)
    write("tomor")
    shown.pick("tomorrow")
    wait_for(lambda: field.text.endswith("So tomorrow "))


def test_if_the_tray_hangs_or_dies_no_key_is_lost(open_field, shown):
    field = open_field("controls")
    write("See you tomor")
    shown.place_of("tomorrow")
    shown.let_go()
    for process in (trays := parts("--serve")):
        process.suspend()
    press("F1")
    write("row")
    holds(field, "See you tomorrow")
    for process in trays:
        process.kill()
    write(" at noon")
    holds(field, "See you tomorrow at noon")
    wait_for(lambda: not (parts("--keys") or parts("--predict")))
    assert tray() == 0


def test_it_is_on_only_once_and_starts_at_login_only_if_asked(choose):
    earlier = {process.pid for process in parts("--serve")}
    assert (tray(), switch.starts_at_login()) == (0, False)
    assert {process.pid for process in parts("--serve")} == earlier
    assert (tray("--login"), switch.starts_at_login()) == (0, True)
    assert (tray("--off"), switch.starts_at_login(), switch.is_on()) == (0, False, False)
    assert (tray("--quit"), tray()) == (1, 0)


@pytest.mark.filterwarnings("ignore:subprocess .* is still running")  # as the tray should be
def test_it_makes_way_for_a_removal_and_comes_back_only_if_it_was_on(choose):
    with pytest.raises(PermissionError), switch.stopped():  # noqa: PT012
        assert not switch.is_on()
        raise PermissionError
    assert tray("--quit") == 0
    with switch.stopped():
        pass
    assert (tray("--quit"), tray()) == (1, 0)
