"""IBus's objects, as they go over D-Bus."""

from collections.abc import Sequence
from typing import Any

from wordpilot.desktop.program import PICK_KEYS, Choice

Variant = tuple[str, Any]  # a D-Bus signature, and a value of it

_HORIZONTAL = 0
_TICK = " ✓"
_NO_LABEL = "\N{ZERO WIDTH SPACE}"  # GNOME shows a digit for an empty one.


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


def lookup_table(choices: Sequence[Choice], *, in_gnome: bool) -> Variant:
    """The best word is highlighted. A correction has a tick beside its key, as in the window."""
    labels, words = [], []
    for key, each in zip(PICK_KEYS, choices, strict=False):
        label, word = key + _TICK * each.is_correction, each.caption
        if in_gnome and each.is_best:  # Its labels stay grey on the highlight.
            label, word = _NO_LABEL, f"{label} {word}"
        labels.append(text(label if word else _NO_LABEL))
        words.append(text(word))
    best = [place for place, each in enumerate(choices) if each.is_best]
    layout = (max(1, len(words)), best[0] if best else 0, bool(best), False, _HORIZONTAL)
    return record("IBusLookupTable", "uubbiavav", *layout, words, labels)
