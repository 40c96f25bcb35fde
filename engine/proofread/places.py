"""Find where the words of a document's prose stand in its file, among the markup."""

import re
import sys
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from wordpilot.engine.documents.filekinds import Kind

_WORD = re.compile("[A-Za-z]+")  # Markup may spell other letters in its own way.
_TAGS = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style|head)\b.*?(?:</\1|\Z)|<[a-z/][^<>]*>|&\w{1,9};"
)
_MARKUP = {
    Kind.MARKDOWN: re.compile(r"(?<!`)(`{1,4})(?!`).{1,999}?(?<!`)\1(?!`)|\]\([^()\s]*|<[^<>\n]*>"),
    Kind.HTML: _TAGS,
    Kind.RTF: re.compile(r"\\(?:[a-zA-Z]+|'\w\w)"),
}
# The kinds whose files are text, with lines that an editor shows.
WITH_LINES = (*_MARKUP, Kind.MAIL, Kind.MAILBOX)
# Where the two texts part, so many uses of the word are compared, by so many words each side.
_TRIED, _COMPARED = 50, 5


def lines_and_columns(text: str, offsets: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Both count from 1."""
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for offset in offsets:
        line = bisect_right(starts, offset)
        yield line, offset - starts[line - 1] + 1


def paragraphs_and_columns(text: str, offsets: Sequence[int]) -> Iterator[tuple[int, int]]:
    numbers = list(accumulate(bool(line.strip()) for line in text.split("\n")))
    return ((numbers[line - 1], column) for line, column in lines_and_columns(text, offsets))


def in_source(prose: str, source: str, kind: Kind, offsets: Sequence[int]) -> list[int | None]:
    """Give the offset in the file of each word that begins at these, or None if it has none."""
    words, starts = _words(prose)
    others, other_starts = _words(_without_markup(source, kind))
    matches = [*_aligned(words, others), None]
    found = (matches[bisect_left(starts, offset)] for offset in offsets)
    return [None if number is None else other_starts[number] for number in found]


def _words(text: str) -> tuple[list[str], Sequence[int]]:
    words, starts = [], array("L")
    for word in _WORD.finditer(text):
        words.append(sys.intern(word[0]))
        starts.append(word.start())
    return words, starts


def _without_markup(source: str, kind: Kind) -> str:
    """Put spaces in the place of most of it, so that its words are not taken for the prose's."""
    if kind is Kind.MARKDOWN:
        from markdown_it import MarkdownIt

        lines = source.split("\n")
        for block in MarkdownIt().disable("inline").parse(source):
            if block.type == "fence" and block.map:
                lines[slice(*block.map)] = (" " * len(line) for line in lines[slice(*block.map)])
        source = "\n".join(lines)
    return _MARKUP[kind].sub(lambda it: " " * len(it[0]), source) if kind in _MARKUP else source


def _aligned(words: list[str], others: list[str]) -> Iterator[int | None]:
    """Yield each word's number among the `others`. difflib would take quadratic time."""
    uses: dict[str, array[int]] = defaultdict(partial(array, "L"))
    for number, word in enumerate(others):
        uses[word].append(number)

    def agreement(place: int, number: int) -> int:
        """Count the words round two uses that are the same, up to enough to be sure."""
        back = min(place, number, _COMPARED)
        ours, theirs = (
            words[place - back : place + _COMPARED],
            others[number - back : number + _COMPARED],
        )
        return min(sum(map(str.__eq__, ours, theirs)), _COMPARED)

    cursor = 0
    for place, word in enumerate(words):
        ahead = words[place : place + _COMPARED]
        best: int | None = cursor
        if ahead != others[cursor : cursor + _COMPARED]:
            first = bisect_left(uses[word], cursor)
            tried = uses[word][first : first + _TRIED]
            best = max(tried, key=partial(agreement, place), default=None)
        yield best
        # A lone word further on may be another use, and must not draw the rest after it.
        if best is not None and (best == cursor or agreement(place, best) > 2):
            cursor = best + 1
