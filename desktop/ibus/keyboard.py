"""What X's key symbols type, by libxkbcommon.

With IBus in use, GTK and Qt leave dead keys and the Compose key to the input method.
"""

import ctypes
import os
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from enum import IntEnum

_COMPOSING, _COMPOSED = 1, 2
_LONGEST_RESULT = 256
_SPACE = 0x20
_USUAL_LOCALE = "en_US.UTF-8"
_SIGNATURES = {
    "keysym_to_utf32": (c_uint32, c_uint32),
    "keysym_from_name": (c_uint32, c_char_p, c_int),
    "context_new": (c_void_p, c_int),
    "compose_table_new_from_locale": (c_void_p, c_void_p, c_char_p, c_int),
    "compose_state_new": (c_void_p, c_void_p, c_int),
    "compose_state_feed": (c_int, c_void_p, c_uint32),
    "compose_state_reset": (None, c_void_p),
    "compose_state_get_status": (c_int, c_void_p),
    "compose_state_get_utf8": (c_int, c_void_p, c_char_p, c_size_t),
}


class Key(IntEnum):
    BACKSPACE = 0xFF08
    TAB = 0xFF09
    ENTER = 0xFF0D
    ESCAPE = 0xFF1B
    HOME = 0xFF50
    END = 0xFF57
    KEYPAD_ENTER = 0xFF8D
    F1 = 0xFFBE
    DELETE = 0xFFFF


def is_modifier(symbol: int) -> bool:
    """Shift to Hyper, AltGr and its kin, the group switch and Num Lock."""
    return 0xFFE1 <= symbol <= 0xFFEE or 0xFE01 <= symbol <= 0xFE13 or symbol in (0xFF7E, 0xFF7F)


def may_switch_windows(symbol: int) -> bool:
    """Meta, Alt and Super."""
    return 0xFFE7 <= symbol <= 0xFFEC


class Keyboard:
    def __init__(self) -> None:
        self._xkb = xkb = ctypes.CDLL("libxkbcommon.so.0")
        for name, (result, *arguments) in _SIGNATURES.items():
            function = getattr(xkb, f"xkb_{name}")
            function.restype, function.argtypes = result, arguments
        context = xkb.xkb_context_new(0)
        chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
        # The tables of the other locales are in old encodings, which libxkbcommon cannot read.
        locales = [chosen] if chosen.lower().endswith(("utf-8", "utf8")) else []
        tables = (
            xkb.xkb_compose_table_new_from_locale(context, locale.encode(), 0)
            for locale in (*locales, _USUAL_LOCALE)
        )
        if not (table := next(filter(None, tables), None)):
            raise OSError("X's Compose tables are missing")
        self._state = xkb.xkb_compose_state_new(table, 0)
        self._sequence: list[int] = []

    @property
    def is_composing(self) -> bool:
        return bool(self._sequence)

    def symbol_named(self, name: str) -> int:
        return int(self._xkb.xkb_keysym_from_name(name.encode(), 0))

    def character(self, symbol: int) -> str:
        """Give what the key types by itself; "" for a key that moves or commands."""
        character = chr(self._xkb.xkb_keysym_to_utf32(symbol))
        return "" if character < " " or character == "\x7f" else character

    def compose(self, symbol: int) -> str | None:
        """Give what a sequence types with this key, "" until its end; None if it is no part."""
        status = self._feed([*self._sequence, symbol])
        if status == _COMPOSING:
            self._sequence.append(symbol)
            return ""
        if status == _COMPOSED:
            self._sequence = []
            return self._result()
        return None

    def give_up(self) -> str:
        """End a sequence that leads nowhere, and give its accent as a character of its own."""
        sequence, self._sequence = self._sequence, []
        return self._result() if sequence and self._feed([*sequence, _SPACE]) == _COMPOSED else ""

    def _feed(self, symbols: list[int]) -> int:
        self._xkb.xkb_compose_state_reset(self._state)
        for symbol in symbols:
            self._xkb.xkb_compose_state_feed(self._state, symbol)
        return int(self._xkb.xkb_compose_state_get_status(self._state))

    def _result(self) -> str:
        text = ctypes.create_string_buffer(_LONGEST_RESULT)
        self._xkb.xkb_compose_state_get_utf8(self._state, text, len(text))
        return text.value.decode(errors="ignore")
