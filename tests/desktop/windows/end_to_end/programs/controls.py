"""A window of the system's own controls. Each has its name's place in the arguments as its ID."""

import sys

import win32api
import win32con
import win32gui

LINES = win32con.ES_MULTILINE | win32con.ES_WANTRETURN | win32con.ES_AUTOVSCROLL
KINDS = {
    "text": ("Edit", LINES),
    "line": ("Edit", win32con.ES_AUTOHSCROLL),
    "password": ("Edit", win32con.ES_PASSWORD | win32con.ES_AUTOHSCROLL),
    "rich": ("RICHEDIT50W", LINES),
    "rich password": ("RICHEDIT50W", win32con.ES_PASSWORD),
    "unknown": ("Homemade", 0),
}
keys = {}


def register(name, handlers):
    kind = win32gui.WNDCLASS()
    kind.lpszClassName, kind.lpfnWndProc = name, handlers
    kind.hbrBackground = win32con.COLOR_BTNFACE + 1
    win32gui.RegisterClass(kind)


def note(window, message, character, details):
    keys[window] = keys.get(window, "") + chr(character)
    win32gui.SetWindowText(window, keys[window])
    return 0


def focus(window, *details):
    win32gui.SetFocus(window)
    return 0


win32api.LoadLibrary("msftedit.dll")
register("Homemade", {win32con.WM_CHAR: note, win32con.WM_LBUTTONDOWN: focus})
register("Form", {})
style = win32con.WS_OVERLAPPEDWINDOW | win32con.WS_VISIBLE
form = win32gui.CreateWindow("Form", "Controls", style, 20, 20, 520, 520, 0, 0, 0, None)
for number, name in enumerate(sys.argv[1:], 1):
    kind, style = KINDS[name]
    style |= win32con.WS_CHILD | win32con.WS_VISIBLE | win32con.WS_BORDER | win32con.WS_TABSTOP
    win32gui.CreateWindow(kind, "", style, 10, 75 * number - 65, 480, 65, form, number, 0, None)
while message := win32gui.GetMessage(None, 0, 0)[1]:
    # Tab moves on, as in a dialog.
    if message[1:3] == (win32con.WM_KEYDOWN, win32con.VK_TAB):
        win32gui.SetFocus(win32gui.GetNextDlgTabItem(form, win32gui.GetFocus(), False))
    else:
        win32gui.TranslateMessage(message)
        win32gui.DispatchMessage(message)
