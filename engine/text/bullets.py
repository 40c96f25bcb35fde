"""What Enter does in a list."""

import re

from wordpilot.engine.text.edits import Edit, Surroundings

# Dashes other than the hyphen begin dialogue, and "A. " or "1984. " a sentence.
_ITEM = re.compile(
    r"(?P<front>[ \t]*\(?)(?:[-*+•]|(?P<number>[0-9]{1,3})[.)]|(?P<letter>[a-yA-Y])\))"
    r"[ \t]+(?P<box>\[[ xX]\] +)?"
)


def next_marker(around: Surroundings) -> str:
    """Give what begins the line after this one, if this one is an item."""
    if not (item := _ITEM.match(_line(around))):
        return ""
    marker = item[0]
    if item["box"]:
        marker = marker.replace(item["box"], "[ ] ")
    if number := item["number"]:
        return marker.replace(number, str(int(number) + 1).zfill(len(number)), 1)
    if letter := item["letter"]:
        return marker.replace(letter, chr(ord(letter) + 1), 1)
    return marker


def end_of_list(around: Surroundings) -> Edit | None:
    """An empty item loses its marker."""
    line = _line(around)
    is_empty = around.is_at_line_end and not around.has_selection and _ITEM.fullmatch(line)
    return Edit(len(line), "") if is_empty else None


def _line(around: Surroundings) -> str:
    return around.before.rpartition("\n")[2]
