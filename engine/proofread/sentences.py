"""Find where the sentences of a text lie."""

import re
from collections.abc import Container, Iterator

from wordpilot.engine.text.words import ends_sentence

_CHUNK = re.compile(r"\S+|[\n\u2029]")
# A writer who uses no full stops still gets pieces that can be checked and shown.
_LONGEST = 400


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
