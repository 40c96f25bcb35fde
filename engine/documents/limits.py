"""How much text the editor takes. Whatever is within these limits can be saved and opened."""

import re

MAX_CHARACTERS = 20_000_000
MAX_LINES = 500_000  # Each costs Qt memory, however short it is.
# So many characters take this much in UTF-32, with Windows' line ends and a byte order mark.
MAX_BYTES = 4 * (MAX_CHARACTERS + MAX_LINES + 1)
# Qt lays out a stretch that cannot be broken as a whole, and again for each key.
LONGEST_STRETCH = 100_000
TOO_LONG = f"WordPilot holds at most {MAX_CHARACTERS:,} characters, or 20 MB of English"

_BREAK = re.compile("[ \r\n]")


def excess(text: str, present: int = 0, lines: int = 0) -> str | None:
    """Say why `text` cannot be added to `present` characters with so many `lines`, if it cannot."""
    if present + len(text) > MAX_CHARACTERS:
        return TOO_LONG
    if lines + text.count("\n") > MAX_LINES:
        return f"WordPilot holds at most {MAX_LINES:,} lines"
    # Any stretch that is too long covers one of these places.
    for place in range(0, len(text), LONGEST_STRETCH // 2):
        earliest = max(0, place - LONGEST_STRETCH)
        start = max(earliest - 1, *(text.rfind(mark, earliest, place) for mark in " \r\n")) + 1
        end = start + LONGEST_STRETCH + 1
        if end <= len(text) and not _BREAK.search(text, start, end):
            return (
                f"WordPilot holds at most {LONGEST_STRETCH:,} characters in a row without a space"
            )
    return None
