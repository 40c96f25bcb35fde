"""Which key events pick a chip."""

import sys
from dataclasses import dataclass
from enum import Flag
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from wordpilot.engine.service.settings import MOST_CHIPS

_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
_Flags = TypeVar("_Flags", bound=Flag)

# Stands for the likeliest chip, wherever it is.
BEST = -1

# Alt and a digit picks too, whichever of these is chosen.
SCHEMES = {
    "function": "F1, F2 and F3",
    "alt": "Alt and a digit only",
    "control": "Ctrl and a digit",
    "keypad": "The number pad",
    "digits": "The top row's digits",
}
SWITCHES = {"Space": _Key.Key_Space, "Enter": _Key.Key_Return, "F12": _Key.Key_F12}

_FUNCTION_KEYS = (_Key.Key_F1, _Key.Key_F2, _Key.Key_F3)
_GROUP_KEYS = (_Key.Key_AltGr, _Key.Key_Mode_switch)
_DIGITS = range(_Key.Key_1, _Key.Key_1 + MOST_CHIPS)
_ON_MAC = sys.platform == "darwin"
# On a Mac, Option types characters as AltGr does, so Control (Qt's Meta) takes Alt's place.
_DIGIT_MODIFIER = _Modifier.MetaModifier if _ON_MAC else _Modifier.AltModifier
_SCHEME_MODIFIERS = {
    "control": _Modifier.ControlModifier,
    "keypad": _Modifier.KeypadModifier,
    "digits": _Modifier.NoModifier,
}
# macOS keeps these for Hide, Minimise, Show Desktop and screenshots. Qt's Meta is Control there.
_ON_A_MAC = {"Ctrl+H": "Ctrl+Alt+F", "Ctrl+M": "Ctrl+Shift+M", "F11": "Ctrl+Meta+T"} | {
    f"Ctrl+Shift+{number}": f"Ctrl+Meta+{number}" for number in range(1, MOST_CHIPS + 1)
}
# The top row's 1 to 9 by position: French and Czech layouts put other characters there.
_TOP_ROW = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": range(2, 11)}.get(
    sys.platform, range(10, 19)
)


@dataclass(frozen=True, slots=True)
class PickKeys:
    scheme: str = "function"
    count: int = 3  # of chips; the keys of the others keep their usual meaning
    tab: bool = True

    def chip_for(self, event: QKeyEvent) -> int | None:
        """Give the index of the chip that the key picks, if it picks one."""
        if is_alone(event, _Key.Key_Tab):
            return BEST if self.tab else None
        index = self._index(event)
        return index if index is not None and index < self.count else None

    def label(self, index: int) -> str:
        """Name the key for a chip."""
        if self.scheme == "function" and index < len(_FUNCTION_KEYS):
            return f"F{index + 1}"
        modifier = _SCHEME_MODIFIERS.get(self.scheme, _DIGIT_MODIFIER)
        return name(QKeySequence(modifier.value | _DIGITS[index]))

    def _index(self, event: QKeyEvent) -> int | None:
        key, modifiers = event.key(), event.modifiers()
        if self.scheme == "function" and key in _FUNCTION_KEYS and not modifiers.value:
            return _FUNCTION_KEYS.index(key)
        chosen = _SCHEME_MODIFIERS.get(self.scheme)
        # AltGr arrives as Ctrl+Alt or a group switch, and the keypad has a modifier of its own.
        if key in _DIGITS and (
            modifiers == chosen or without(modifiers, _Modifier.ShiftModifier) == _DIGIT_MODIFIER
        ):
            return _DIGITS.index(key)
        position = event.nativeVirtualKey() if _ON_MAC else event.nativeScanCode()
        # A key with no modifier must go on typing the letter that its layout gives it.
        if position in _TOP_ROW and modifiers.value and modifiers in (_DIGIT_MODIFIER, chosen):
            return _TOP_ROW.index(position)
        return None


def without(flags: _Flags, unwanted: _Flags) -> _Flags:
    """`flags & ~unwanted` loses other flags on Windows, where some of Qt's values are negative."""
    return flags ^ (flags & unwanted)


def for_this_system(key: str) -> str:
    return _ON_A_MAC.get(key, key) if _ON_MAC else key


def name(keys: QKeySequence | QKeySequence.StandardKey) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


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
    return shift_tab or event.key() == _Key.Key_Backtab or is_alone(event, _Key.Key_F6)


def is_alone(event: QKeyEvent, key: Qt.Key) -> bool:
    return event.key() == key and not event.modifiers().value


def begins_composing(event: QKeyEvent) -> bool:
    """Tell a dead key, or the Compose key."""
    key = event.key()
    return (
        key == _Key.Key_Multi_key or _Key.Key_Dead_Grave <= key <= _Key.Key_Dead_Longsolidusoverlay
    )


def is_modifier(event: QKeyEvent) -> bool:
    key = event.key()
    return _Key.Key_Shift <= key <= _Key.Key_ScrollLock or key in _GROUP_KEYS


def types_text(event: QKeyEvent) -> bool:
    """Tell a key that types its character from a shortcut. AltGr may arrive as Ctrl+Alt."""
    both = _Modifier.ControlModifier | _Modifier.AltModifier
    return event.modifiers() & both != _Modifier.ControlModifier
