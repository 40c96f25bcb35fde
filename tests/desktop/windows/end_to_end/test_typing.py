import pytest
import win32con
import win32gui
from windows_desktop import api, holds, press, wait_for, write

from wordpilot.engine import Assistant

EVERYWHERE = pytest.mark.parametrize(
    "place", [("notepad",), ("controls", "rich"), ("qt",)], ids=["Notepad", "rich edit", "Qt"]
)


@EVERYWHERE
def test_completions_corrections_and_the_space_before_a_mark(open_field, shown, place):
    field = open_field(*place)
    write("Hi.\nSee you on tues")
    shown.pick("Tuesday")
    write(", as I stayed in becuase")
    assert shown.names[shown.place_of("because") - 1] == "because (correction)"
    shown.pick("because")
    write("\nOK")
    holds(field, "Hi.\nSee you on Tuesday, as I stayed in because\nOK")


@EVERYWHERE
def test_keys_right_after_a_pick_do_not_overtake_it(open_field, shown, place):
    field = open_field(*place)
    write("I will recieve")
    shown.pick("receive")
    write("All of it soon", gap=0)
    holds(field, "I will receive All of it soon")


@EVERYWHERE
def test_a_click_picks_and_the_focus_stays(open_field, shown, place):
    field = open_field(*place)
    write("See you tomor")
    focus = api.focus()
    shown.click("tomorrow")
    holds(field, "See you tomorrow ")
    assert api.focus() == focus


@EVERYWHERE
def test_after_a_move_nothing_wrong_is_offered(open_field, shown, place):
    field = open_field(*place)
    write("See you at the appoint")
    shown.place_of("appointment")
    press("Left")
    wait_for(lambda: not shown.window)
    press("Right")
    write("me")
    assert all(word.startswith("appoint") for word in shown.words if word)
    write("nt tomor")
    shown.place_of("tomorrow")
    field.click()
    wait_for(lambda: not shown.window)


def test_the_list_stands_at_the_caret(open_field, shown):
    open_field("controls")
    write("\nSee you ")
    wait_for(lambda: shown.window)
    state = api.foreground()
    x, y = win32gui.ClientToScreen(state.hwndCaret, (state.rcCaret.left, state.rcCaret.bottom))

    def is_near():
        left, top, _, _ = win32gui.GetWindowRect(shown.window)
        return abs(left - x) < 20 and 0 <= top - y < 20

    wait_for(is_near)


def test_the_windows_other_pick_keys(open_field, shown, choose):
    choose("pick_keys", "control", "function")
    choose("shows_phrases", False, True)
    field = open_field("qt")
    write("I will recieve")
    press(f"Alt+{shown.place_of('receive')}")
    write("it on tues")
    press(f"Ctrl+{shown.place_of('Tuesday')}")
    write("or tomor")
    shown.place_of("tomorrow")
    press("Tab")
    holds(field, "I will receive it on Tuesday or tomorrow ")


def test_tab_still_moves_through_a_form(open_field, shown):
    field = open_field("controls", "line")
    write("See you tomor")
    shown.place_of("tomorrow")
    press("Tab")
    wait_for(lambda: api.focus() != field.window)
    assert field.text == "See you tomor"


@pytest.mark.parametrize("name", ["text", "rich"])
def test_a_pick_in_the_middle_of_a_long_text_is_one_step_for_undo(open_field, shown, name):
    field = open_field("controls", name)
    lines = "A smile 😀 and a line.\n" * 1000
    win32gui.SendMessage(
        field.window, win32con.WM_SETTEXT, 0, f"{lines}, then".replace("\n", "\r\n")
    )
    win32gui.SendMessage(field.window, win32con.EM_SETSEL, 1 << 20, 1 << 20)
    for _ in ", then":
        press("Left")
    write("I will recieve")
    shown.pick("receive")
    holds(field, f"{lines}I will receive, then")
    win32gui.SendMessage(field.window, win32con.EM_UNDO, 0, 0)
    holds(field, f"{lines}I will recieve, then")


@EVERYWHERE
def test_a_snippet_of_two_lines(open_field, shown, tray_home, place):
    Assistant.load(profile=tray_home).profile.set_snippet("brg", "Best regards,\nZoë")
    field = open_field(*place)
    write("Thanks. brg")
    shown.pick("Best regards, ↵ Zoë")
    holds(field, "Thanks. Best regards,\nZoë ")


def test_another_language(open_field, shown, choose):
    choose("languages", ["fr"], [])
    field = open_field("notepad")
    write("Nous aimons l'éco")

    def is_french():
        write("l")
        press("Backspace")
        return any("école" in word for word in shown.words)

    wait_for(is_french, 60)
    shown.pick(next(word for word in shown.words if word.endswith("école")))
    holds(field, "Nous aimons l'école ")
