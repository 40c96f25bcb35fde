"""Show a file's lines in one plain form, and write the unchanged ones back as they were."""

import re
from collections import Counter

from wordpilot.engine.documents.charset import STRAY

# Qt breaks a line at each of these.
_OTHER_ENDS = ("\r\n", *"\r\u2028\u2029\ufdd0\ufdd1")
_LINE_END = re.compile(f"({'|'.join(_OTHER_ENDS)}|\n)")
_HIDDEN = f"{STRAY}\ufffe"
_UNREADABLE = re.compile("[\ud800-\udfff]")


def shown(raw: str) -> str:
    """Give the text with "\\n" for line ends, no stray characters, and U+FFFD for a bad byte."""
    text = with_plain_ends(raw)
    for character in _HIDDEN:
        text = text.replace(character, "")
    return readable(text)


def with_plain_ends(raw: str) -> str:
    for end in _OTHER_ENDS:
        if end[0] in raw:  # A search for one character is many times as quick as any other.
            raw = raw.replace(end, "\n")
    return raw


def readable(raw: str) -> str:
    try:
        raw.encode()
    except UnicodeEncodeError:
        return _UNREADABLE.sub("\ufffd", raw)
    return raw


def usual_line_end(raw: str, default: str) -> str:
    pairs = raw.count("\r\n")
    counts = Counter({"\n": raw.count("\n") - pairs, "\r\n": pairs, "\r": raw.count("\r") - pairs})
    line_end, count = counts.most_common(1)[0]
    return line_end if count else default


def stored(text: str, original: str, line_end: str) -> str:
    """Undo `shown` for `text`, which was edited from `original`. New lines get `line_end`."""
    body = original.rstrip(STRAY)
    trailer = original[len(body) :]  # An end-of-file mark must stay at the end.
    before = shown(body)
    if before.replace("\n", line_end) == body:
        return text.replace("\n", line_end) + trailer

    from rapidfuzz.distance import Levenshtein

    parts = _LINE_END.split(body)
    raw_lines, raw_ends = parts[::2], [*parts[1::2], line_end]
    lines = text.split("\n")
    ends = [line_end] * len(lines)
    for match in Levenshtein.opcodes(before.split("\n"), lines, score_hint=32):
        old, new = slice(match.src_start, match.src_end), slice(match.dest_start, match.dest_end)
        if match.tag == "equal":
            lines[new] = raw_lines[old]
        if match.tag in ("equal", "replace"):
            ends[new] = raw_ends[old]
    ends[-1] = trailer
    for number in range(1, len(lines) - 1):
        # These two would join into one line end.
        if (ends[number - 1], lines[number] + ends[number]) == ("\r", "\n"):
            ends[number] = "\r"
    return "".join(line + end for line, end in zip(lines, ends, strict=True))
