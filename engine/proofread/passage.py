"""Cut a stretch of text into the tables' tokens, each with its place and its standing."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from wordpilot.engine.text.words import (
    SENTENCE_START,
    UNKNOWN,
    WORD,
    fold,
    is_word,
    pieces,
    tokenize_chunk,
)

Span = tuple[int, int]

# One line break before a small letter is where an editor wrapped a sentence.
_CHUNK = re.compile(r"(?P<chunk>\S+)|\u2029|\n(?![ \t]*[a-z])")
# The letters in a chunk with these are likelier code, a path, a password or damaged than a word.
CODE_SIGNS = re.compile(r"[\d$%^&#=+~\ufffd]|!\w|\w::\w|\w\(\)|\w/[\w-]+\.[a-z]{1,4}\b")


class Slot(NamedTuple):
    start: int
    end: int
    token: str  # folded
    is_word: bool = False  # and may be corrected


def slots_in(
    text: str, span: Span, secrets: Sequence[Span], abbreviations: Container[str]
) -> Iterator[Slot]:
    yield Slot(span[0], span[0], SENTENCE_START)
    for chunk in _CHUNK.finditer(text, *span):
        start, end = chunk.span()
        if not chunk["chunk"]:
            yield Slot(end, end, SENTENCE_START)
            continue
        if any(first < end and start < last for first, last in secrets):
            yield Slot(end, end, UNKNOWN)
            continue
        runs = (it for it in pieces(chunk[0]) if it.lastgroup == "run" and is_word(fold(it[0])))
        words = (run.span() for run in runs if WORD.fullmatch(run[0]))
        is_prose = not CODE_SIGNS.search(chunk[0])
        for token in tokenize_chunk(chunk[0], abbreviations):
            if is_word(token):
                first, last = next(words)
                yield Slot(start + first, start + last, fold(token), is_prose)
            else:
                yield Slot(end, end, token)
