"""Find where the sentences of a text lie."""

import re
from collections.abc import Container, Iterator

from wordpilot.engine.text.words import ends_sentence

_CHUNK = re.compile(r"\S+|[\n\u2029]")
# A writer who uses no full stops still gets pieces that can be checked and shown.
_LONGEST = 400
_PASSAGE = 600


def sentences(text: str, abbreviations: Container[str] = ()) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each, without the space round it. The last may be unfinished."""
    start = end = 0
    for chunk in _CHUNK.finditer(text):
        is_break = chunk[0].isspace()
        if not is_break:
            start, end = start if start < end else chunk.start(), chunk.end()
        is_last = is_break or end - start > _LONGEST or ends_sentence(chunk[0], abbreviations)
        if is_last and start < end:
            yield start, end
            start = end
    if start < end:
        yield start, end


def passages(
    text: str, start: int, end: int, abbreviations: Container[str]
) -> Iterator[tuple[int, int]]:
    """Cut `text[start:end]` between sentences, into stretches that are weighed as a whole."""
    first = start
    for _, last in sentences(text[start:end], abbreviations):
        if start + last - first > _PASSAGE:
            yield first, start + last
            first = start + last
    if text[first:end].strip():
        yield first, end
