"""The system's keyboard: which keys are down, what they type, and keys sent by WordPilot."""

import ctypes
import sys
from collections.abc import Iterator, Sequence

assert sys.platform == "win32"

import win32api
import win32con
import win32process

from wordpilot.desktop.windows import api
from wordpilot.desktop.windows.keys import Event, Key, Modifiers, Stroke
from wordpilot.engine.text.edits import Edit

# Marks our keys. Those of on-screen keyboards and switches are injected too, and must count.
OWN = 0x57504C54

_MODIFIERS = {
    Key.LEFT_SHIFT: Modifiers.SHIFT,
    Key.RIGHT_SHIFT: Modifiers.SHIFT,
    Key.LEFT_CONTROL: Modifiers.CONTROL,
    Key.RIGHT_CONTROL: Modifiers.CONTROL,
    Key.LEFT_ALT: Modifiers.ALT,
    Key.RIGHT_ALT: Modifiers.ALT_GR,
    win32con.VK_LWIN: Modifiers.WINDOWS,
    win32con.VK_RWIN: Modifiers.WINDOWS,
}
_EXTENDED = (Key.DELETE, Key.RIGHT_CONTROL)
_KEEP_STATE = 1 << 2  # for ToUnicodeEx, which would otherwise use up a dead key
_DOWN, _TOGGLED = 0x80, 0x01
_TO_CHARACTER = 2  # MAPVK_VK_TO_CHAR
# Their input methods hold unfinished text in the field, and have lists and keys of their own.
_COMPOSED_LANGUAGES = (win32con.LANG_CHINESE, win32con.LANG_JAPANESE, win32con.LANG_KOREAN)


def modifiers() -> Modifiers:
    return Modifiers(sum({_MODIFIERS[key] for key in _down()}))


def layout_of(window: int) -> int:
    return win32api.GetKeyboardLayout(win32process.GetWindowThreadProcessId(window)[0])


def composes(layout: int) -> bool:
    return layout & 0x3FF in _COMPOSED_LANGUAGES


def top_row_types_digits(layout: int) -> bool:
    return bool(win32api.MapVirtualKey(Key.ONE + 1, _TO_CHARACTER, layout) == ord("2"))


def character(event: Event, layout: int) -> str:
    """Give "" unless the key types just one, as a dead key does not."""
    if event.key == Key.PACKET:
        return chr(event.scan) if chr(event.scan).isprintable() else ""
    state, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
    state[win32con.VK_SHIFT] = _DOWN * bool(event.modifiers & Modifiers.SHIFT)
    is_alt_gr = bool(event.modifiers & (Modifiers.ALT | Modifiers.ALT_GR))
    state[win32con.VK_CONTROL] = state[win32con.VK_MENU] = _DOWN * is_alt_gr
    state[Key.CAPS_LOCK] = win32api.GetKeyState(Key.CAPS_LOCK) & _TOGGLED
    count = api.ToUnicodeEx(event.key, event.scan, state, text, len(text), _KEEP_STATE, layout)
    return str(text.value[:1]) if count == 1 else ""


def send(strokes: Sequence[Stroke], mark: int = OWN) -> None:
    """Windows lets no other key come between them, and returns once its hooks have seen them."""
    inputs = (api.INPUT * len(strokes))()
    for stroke, each in zip(strokes, inputs, strict=True):
        is_character = stroke.key == Key.PACKET
        flags = (
            win32con.KEYEVENTF_UNICODE * is_character
            | win32con.KEYEVENTF_EXTENDEDKEY * stroke.is_extended
            | win32con.KEYEVENTF_KEYUP * (not stroke.is_down)
        )
        key, scan = (0, stroke.scan) if is_character else (stroke.key, stroke.scan & 0xFF)
        each.type, each.ki = win32con.INPUT_KEYBOARD, api.KEYBDINPUT(key, scan, flags, 0, mark)
    api.SendInput(len(inputs), inputs, ctypes.sizeof(api.INPUT))


def type_edit(is_multiline: bool, edit: Edit) -> None:
    # Ctrl+Backspace would delete a word, Alt+Backspace undo, and Shift+Delete cut.
    harmful = Modifiers.CONTROL | Modifiers.ALT | Modifiers.SHIFT * bool(edit.delete_after)
    lifted = [key for key in _down() if _MODIFIERS[key] & harmful]
    send(
        [
            *(tap(Key.NOTHING) if lifted else ()),
            *(stroke(key, is_down=False) for key in lifted),
            *tap(Key.DELETE) * edit.delete_after,
            *tap(Key.BACKSPACE) * edit.delete_before,
            *_typing(edit.insert, is_multiline),
            *map(stroke, lifted),
        ]
    )


def stroke(key: int, *, is_down: bool = True) -> Stroke:
    # Browsers and Qt go by the scan code too.
    return Stroke(key, win32api.MapVirtualKey(key, 0), is_down, key in _EXTENDED)


def tap(key: int) -> list[Stroke]:
    return [stroke(key), stroke(key, is_down=False)]


def _typing(text: str, is_multiline: bool) -> Iterator[Stroke]:
    # A snippet's Tab would move the focus, and its Enter alone would send a message.
    for unit in memoryview(text.replace("\t", " ").encode("utf-16-le")).cast("H"):
        if unit == ord("\n") and is_multiline:
            yield from (stroke(Key.LEFT_SHIFT), *tap(Key.ENTER))
            yield stroke(Key.LEFT_SHIFT, is_down=False)
        else:
            shown = max(unit, ord(" "))
            yield from (Stroke(Key.PACKET, shown), Stroke(Key.PACKET, shown, is_down=False))


def _down() -> list[int]:
    return [key for key in _MODIFIERS if win32api.GetAsyncKeyState(key) & 0x8000]
