"""IBus's objects, as they go over D-Bus."""

from collections.abc import Sequence
from typing import Any

Variant = tuple[str, Any]  # a D-Bus signature, and a value of it

_HORIZONTAL = 0


def record(kind: str, signature: str, *fields: object) -> Variant:
    return f"(sa{{sv}}{signature})", (kind, {}, *fields)


def text(string: str) -> Variant:
    return record("IBusText", "sv", string, record("IBusAttrList", "av", []))


def first_field(value: Variant) -> str:
    """Give a text's string, or an engine's name."""
    return str(value[1][2])


def lookup_table(words: Sequence[str], labels: Sequence[str]) -> Variant:
    # No word is highlighted: that would suggest that Space or Enter takes it.
    layout = (max(1, len(words)), 0, False, False, _HORIZONTAL)
    return record(
        "IBusLookupTable", "uubbiavav", *layout, [*map(text, words)], [*map(text, labels)]
    )
