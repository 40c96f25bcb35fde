"""Which key events pick a chip."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_Key = Qt.Key
_Modifier = Qt.KeyboardModifier

# Stands for the first chip that has a word: one that keeps its place can leave a gap before it.
FIRST_SHOWN = -1

_FUNCTION_KEYS = (_Key.Key_F1, _Key.Key_F2, _Key.Key_F3)
_DIGITS = (_Key.Key_1, _Key.Key_2, _Key.Key_3)
_ON_MAC = sys.platform == "darwin"
# On a Mac, Option types characters as AltGr does, so Control (Qt's Meta) takes Alt's place.
_DIGIT_MODIFIER = _Modifier.MetaModifier if _ON_MAC else _Modifier.AltModifier
# The top row's 1, 2 and 3 by position: French and Czech layouts put other characters there.
_TOP_ROW = {"darwin": (18, 19, 20), "win32": (2, 3, 4)}.get(sys.platform, (10, 11, 12))


def chip_for_key(event: QKeyEvent) -> int | None:
    """Give the index of the chip that the key picks, if it picks one."""
    key, modifiers = event.key(), event.modifiers()
    if modifiers == _Modifier.NoModifier:
        if key in _FUNCTION_KEYS:
            return _FUNCTION_KEYS.index(key)
        return FIRST_SHOWN if key == _Key.Key_Tab else None
    # AltGr arrives as Ctrl+Alt or a group switch, and the keypad has a modifier of its own.
    if modifiers & ~_Modifier.ShiftModifier != _DIGIT_MODIFIER:
        return None
    if key in _DIGITS:
        return _DIGITS.index(key)
    position = event.nativeVirtualKey() if _ON_MAC else event.nativeScanCode()
    return (
        _TOP_ROW.index(position) if position in _TOP_ROW and modifiers == _DIGIT_MODIFIER else None
    )


def phrase_key(event: QKeyEvent) -> bool | None:
    """Give True for the key that takes a whole phrase, False for the one that takes a word."""
    if event.modifiers() != _Modifier.NoModifier or event.key() not in (_Key.Key_F4, _Key.Key_F5):
        return None
    return event.key() == _Key.Key_F4


def types_tab(event: QKeyEvent) -> bool:
    control = _Modifier.MetaModifier if _ON_MAC else _Modifier.ControlModifier
    return event.key() == _Key.Key_Tab and event.modifiers() == control


def leaves_editor(event: QKeyEvent) -> bool:
    shift_tab = event.key() == _Key.Key_Tab and event.modifiers() == _Modifier.ShiftModifier
    return shift_tab or event.key() in (_Key.Key_Backtab, _Key.Key_F6)


def is_dead_key(event: QKeyEvent) -> bool:
    return _Key.Key_Dead_Grave <= event.key() <= _Key.Key_Dead_Longsolidusoverlay


def types_text(event: QKeyEvent) -> bool:
    """Tell a key that types its character from a shortcut. AltGr may arrive as Ctrl+Alt."""
    both = _Modifier.ControlModifier | _Modifier.AltModifier
    return event.modifiers() & both != _Modifier.ControlModifier
