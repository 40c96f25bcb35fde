"""What a key means, told from its virtual-key code. No character is worked out here."""

from enum import IntEnum, IntFlag, StrEnum, auto
from typing import NamedTuple

BEST = -1  # stands for the likeliest suggestion, wherever it is


class Key(IntEnum):
    BACKSPACE = 0x08
    TAB = 0x09
    ENTER = 0x0D
    CAPS_LOCK = 0x14
    HOME = 0x24
    DELETE = 0x2E
    ONE = 0x31
    A = 0x41
    KEYPAD_ONE = 0x61
    F1 = 0x70
    LEFT_SHIFT, RIGHT_SHIFT, LEFT_CONTROL, RIGHT_CONTROL, LEFT_ALT, RIGHT_ALT = range(0xA0, 0xA6)
    PACKET = 0xE7  # a character from an on-screen keyboard or dictation, held in the scan code
    # Unassigned. Between Alt's press and its release, it keeps the program's menu from opening.
    NOTHING = 0xE8


PAUSE_CODES = {"F9": 0x78, "F12": 0x7B, "Pause": 0x13, "Scroll_Lock": 0x91}


class Modifiers(IntFlag):
    NONE = 0
    SHIFT = auto()
    CONTROL = auto()
    ALT = auto()
    ALT_GR = auto()  # the right Alt
    WINDOWS = auto()


class Stroke(NamedTuple):
    key: int
    scan: int = 0
    is_down: bool = True
    is_extended: bool = False


class Effect(StrEnum):
    TEXT = auto()
    BACKSPACE = auto()
    ENTER = auto()
    MOVE = auto()  # a move of the cursor or a shortcut; with no key, a change of focus
    CLICK = auto()
    HOLD = auto()  # all later keys wait, so the text can be changed
    PAUSE = auto()


class Event(NamedTuple):
    """What the hook tells."""

    effect: Effect
    key: int = 0
    scan: int = 0
    modifiers: int = 0
    until: float = 0.0  # when a hold ends by itself, by `time.monotonic`


class Orders(NamedTuple):
    """What the hook is told."""

    window: int = 0  # that of an ordinary text field. The rest holds while it has the focus.
    chords: tuple[int, ...] = ()  # that begin a hold
    pause_key: int = 0
    is_paused: bool = False  # Then the pause key counts in any window.


_TEXT = {
    *(0x20, 0xC1, 0xC2, 0xE2, Key.PACKET),
    *range(0x30, 0x5B),  # digits and letters
    *range(0x60, 0x70),  # the number pad
    *range(0xBA, 0xC1),  # punctuation
    *range(0xDB, 0xE0),
}
_HARMLESS = {
    *(0x10, 0x11, 0x12, 0x5B, 0x5C, *range(0xA0, 0xA6)),  # modifiers
    *(Key.CAPS_LOCK, 0x90, Key.NOTHING, 0xFF),  # 0x90 is Num Lock, and 0xFF a laptop's Fn
    *range(0xAD, 0xB4),  # volume and music
}
_DIGIT_MODIFIERS = {"control": Modifiers.CONTROL, "digits": Modifiers.NONE}


def effect_of(key: int, modifiers: Modifiers) -> Effect | None:
    if key in _HARMLESS:
        return None
    held = modifiers & ~Modifiers.SHIFT
    # Ctrl+Alt stands for AltGr. If the layout has no character there, no text shows up.
    is_alt_gr = held & Modifiers.ALT_GR or held == Modifiers.CONTROL | Modifiers.ALT
    if key in _TEXT and (not held or is_alt_gr):
        return Effect.TEXT
    plain: dict[int, Effect] = {Key.BACKSPACE: Effect.BACKSPACE, Key.ENTER: Effect.ENTER}
    return Effect.MOVE if held else plain.get(key, Effect.MOVE)


def chord(key: int, modifiers: int = 0) -> int:
    return modifiers << 8 | key


def pick_chords(scheme: str, count: int) -> dict[int, int]:
    """Give the place in the list that each chord picks, for one of the window's schemes."""
    chords = {chord(Key.ONE + place, Modifiers.ALT): place for place in range(count)}
    for place in range(count):
        if scheme == "function" and place < 3:
            chords[chord(Key.F1 + place)] = place
        elif scheme == "keypad":
            chords[chord(Key.KEYPAD_ONE + place)] = place
        elif scheme in _DIGIT_MODIFIERS:
            chords[chord(Key.ONE + place, _DIGIT_MODIFIERS[scheme])] = place
    return chords
