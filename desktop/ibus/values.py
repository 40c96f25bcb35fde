"""IBus's objects, as they go over D-Bus."""

from collections.abc import Sequence
from typing import Any

from wordpilot.desktop.program import PICK_KEYS, Choice

Variant = tuple[str, Any]  # a D-Bus signature, and a value of it

_HORIZONTAL = 0
_TICK = " ✓"


def record(kind: str, signature: str, *fields: object) -> Variant:
    return f"(sa{{sv}}{signature})", (kind, {}, *fields)


def text(string: str) -> Variant:
    return record("IBusText", "sv", string, record("IBusAttrList", "av", []))


def pre_edit(string: str, *, is_kept: bool = True) -> tuple[object, ...]:
    """If it `is_kept`, it goes into the text when the focus leaves."""
    return text(string), len(string), bool(string), int(is_kept)


def first_field(value: Variant) -> str:
    """Give a text's string, or an engine's name."""
    return str(value[1][2])


def lookup_table(choices: Sequence[Choice]) -> Variant:
    """The best word is highlighted. A correction has a tick beside its key, as in the window."""
    words = [text(each.caption) for each in choices]
    labels = [
        text(f"{key}{_TICK * each.is_correction}" if each.caption else "")
        for key, each in zip(PICK_KEYS, choices, strict=False)
    ]
    best = [place for place, each in enumerate(choices) if each.is_best]
    layout = (max(1, len(words)), best[0] if best else 0, bool(best), False, _HORIZONTAL)
    return record("IBusLookupTable", "uubbiavav", *layout, words, labels)
