"""Read and change the system's edit and rich edit controls, by the messages that it marshals."""

import ctypes
import re
import sys
from ctypes.wintypes import DWORD

assert sys.platform == "win32"

import win32con
import win32gui

from wordpilot.desktop.windows import api
from wordpilot.desktop.windows.sighting import AFTER, BEFORE, Box, Sighting, around
from wordpilot.engine.text.edits import Edit

# Windows 11's Notepad has a RichEditD2DPT.
_CLASS = re.compile(r"(?i)(?:WindowsForms\d+\.)?(?:Edit|(RichEdit(?:[2-9]\d[AW]|D2D\w*)))(?:\.|$)")
_NOT_PROSE = win32con.ES_PASSWORD | win32con.ES_READONLY
# All the text up to the cursor is copied at each look.
_FURTHEST_CURSOR = 2_000_000
_TRIES = 3
_READ_MS, _EDIT_MS = 400, 2000


def is_one(window: int) -> bool:
    return bool(_CLASS.match(win32gui.GetClassName(window) or ""))


def look(window: int) -> Sighting | None:
    style = win32gui.GetWindowLong(window, win32con.GWL_STYLE)
    kind = _CLASS.match(win32gui.GetClassName(window) or "")
    is_rich, is_multiline = bool(kind and kind[1]), bool(style & win32con.ES_MULTILINE)
    # In a rich edit, the bit of ES_NUMBER is for its scroll bars.
    not_prose = _NOT_PROSE | win32con.ES_NUMBER * (not is_rich)
    if style & not_prose or _send(window, win32con.EM_GETPASSWORDCHAR):
        return None
    start, end = _selection(window)
    for _ in range(_TRIES):
        if end > _FURTHEST_CURSOR:
            return None
        units, earlier = _text(window, end + AFTER, is_rich), (start, end)
        start, end = _selection(window)
        if (start, end) == earlier:  # Otherwise a key came between the messages.
            break
    before = _decode(units[2 * max(0, start - 2 * BEFORE) : 2 * start])
    text = around(before, _decode(units[2 * end :]), has_selection=start != end)

    def apply(edit: Edit) -> None:
        """It makes one step for Undo, and cannot land in another field."""
        line_break = ("\r" if is_rich else "\r\n") if is_multiline else " "
        insert = ctypes.create_unicode_buffer(edit.insert.replace("\n", line_break))
        if edit.delete_before or edit.delete_after:
            span = start - edit.delete_before, end + edit.delete_after
            _send(window, win32con.EM_SETSEL, *span, _EDIT_MS)
        _send(window, win32con.EM_REPLACESEL, True, ctypes.addressof(insert), _EDIT_MS)

    def outline() -> Box:
        left, top, right, bottom = win32gui.GetWindowRect(window)
        return Box(left, top, right - left, bottom - top)

    return Sighting(window, window, text, is_multiline, outline, apply)


def _selection(window: int) -> tuple[int, int]:
    start, end = DWORD(), DWORD()
    _send(window, win32con.EM_GETSEL, ctypes.addressof(start), ctypes.addressof(end))
    return start.value, end.value


def _text(window: int, length: int, is_rich: bool) -> bytes:
    """Give UTF-16, as the selection counts. A rich edit counts a line break once, but gives two."""
    buffer = ctypes.create_unicode_buffer(length * (1 + is_rich) + 1)
    _send(window, win32con.WM_GETTEXT, len(buffer), ctypes.addressof(buffer))
    text = buffer.value.replace("\r\n", "\n") if is_rich else buffer.value
    return bytes(text.encode("utf-16-le", "surrogatepass")[: 2 * length])


def _decode(units: bytes) -> str:
    return units.decode("utf-16-le", "replace")


def _send(window: int, message: int, first: int = 0, second: int = 0, wait: int = _READ_MS) -> int:
    result, flags = ctypes.c_size_t(), win32con.SMTO_ABORTIFHUNG
    if not api.SendMessageTimeoutW(window, message, first, second, flags, wait, result):
        raise TimeoutError
    return result.value
