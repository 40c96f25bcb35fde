"""How far a cue reaches: over its paragraph, and over the list or table below it."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import accumulate

from wordpilot.engine.text.secrets.cues import Cue

# In characters, each way. A file may have no blank lines, or be one long line.
PARAGRAPH = 500
_WIDEST = 160  # a longer line was not wrapped, so its end is that of a paragraph
_NOTES_IN_A_LIST = 1  # a list ends at more lines of prose than this in a row

_LINE = re.compile(r"[^\n]*\n?")
_ITEM = re.compile(
    r"""[-*+•|#>]|\d{1,3}[.):]|.*\t            # a bullet, a number or cells
      | (?:[^:=]{1,40}[:=]\s*+)?(?:\S++\s*+){1,2}$  # a word or two, perhaps with a label
      | (?:\S++\s*+){1,12}$(?<![.!?])          # too short and too bare for a sentence
    """,
    re.VERBOSE,
)
# A new paragraph that is still about the secret.
_GOES_ON = re.compile(r"(?i).{0,30}?\b(?:it|its|one|use|try|type|enter|chose|picked)\b")


def covered(text: str, cues: Iterable[Cue]) -> Iterator[tuple[int, int]]:
    """Yield the spans that the cues cover. Each is followed only as far as the next one."""
    wide = []
    for cue in cues:
        if cue.is_wide:
            wide.append(cue)
        else:
            yield cue.start, cue.end
    in_list = False
    for number, cue in enumerate(wide):
        earliest = wide[number - 1].end if number else 0
        latest = wide[number + 1].start if number + 1 < len(wide) else len(text)
        yield _start(text, cue, max(earliest, cue.start - PARAGRAPH)), cue.end
        in_list = yield from _below(text, cue, latest, in_list=in_list or cue.points_on)


def lines_round(lines: Sequence[str], number: int) -> slice:
    """Give the lines in which a cue would have to be, to reach the line with this number."""
    first, prose_lines = number, 0
    while first and prose_lines <= _NOTES_IN_A_LIST:
        first -= 1
        if words := lines[first].strip():
            prose_lines = 0 if _ITEM.match(words) else prose_lines + 1
    above, below = range(first - 1, -1, -1), range(number + 1, len(lines))
    return slice(first - _within_reach(lines, above), number + 1 + _within_reach(lines, below))


def _within_reach(lines: Sequence[str], numbers: range) -> int:
    distances = accumulate(len(lines[number]) + 1 for number in numbers)
    return next((n for n, far in enumerate(distances, 1) if far > PARAGRAPH), len(numbers))


def _start(text: str, cue: Cue, earliest: int) -> int:
    """Go up over items and wrapped lines, and over whatever the cue points back at."""
    *above, beginning = text[earliest : cue.start].split("\n")
    start = cue.start - len(beginning)
    is_wanted = cue.points_back
    for line in reversed(above):
        if words := line.strip():
            if words.endswith((".", "!", "?")) and not (is_wanted or _ITEM.match(words)):
                break
            is_wanted = False
        elif not is_wanted:
            break
        start -= len(line) + 1
    return start


def _below(
    text: str, cue: Cue, latest: int, *, in_list: bool
) -> Generator[tuple[int, int], None, bool]:
    """Yield what the cue covers before `latest`, and tell whether its list goes on there."""
    near = cue.end + PARAGRAPH
    lines = _LINE.finditer(text, cue.end, latest)
    end = next(lines).end()
    yield cue.end, min(end, near)
    is_whole_paragraph = end >= _WIDEST and "\n" not in text[end - _WIDEST : end - 1]
    in_paragraph, is_awaited, prose_lines = (
        cue.points_on or not is_whole_paragraph,
        cue.points_on,
        0,
    )
    for line in lines:
        if not (words := line[0].strip()):
            in_paragraph = is_awaited or (cue.points_on and cue.names_several)
            continue
        is_near = line.start() < near
        if _ITEM.match(words) and (in_list or is_near):
            yield line.span()
            prose_lines = 0
        elif is_near and (in_paragraph or _GOES_ON.match(words)):
            yield line.start(), min(line.end(), near)
        elif not in_list or (prose_lines := prose_lines + 1) > _NOTES_IN_A_LIST:
            return False
        # A rule under a heading is not yet what the heading is of.
        is_awaited = is_awaited and not any(map(str.isalnum, words))
    return in_list
