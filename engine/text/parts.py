"""Cut a long text into parts to learn, which bounds memory and how long the store is locked."""

from collections.abc import Iterable, Iterator

PART = 1_000_000  # the most characters
_SEARCHED = 250_000  # for a place to cut: a longer list of passwords may be cut in two

# Best first.
_PLACES = (".\n", "\n\n", "\n", ". ", " ")


def in_parts(blocks: Iterable[str]) -> Iterator[str]:
    """The parts do not depend on where the blocks end."""
    text = ""
    for block in blocks:
        text, start = text + block, 0
        while len(text) - start > PART:
            earliest = start + PART - _SEARCHED
            end = earliest + _cut(text[earliest : start + PART])
            yield text[start:end]
            start = end
        text = text[start:]
    if text:
        yield text


def _cut(text: str) -> int:
    """Find a late place that does not part a secret from the words that mark it as one."""
    # Its patterns are slow to compile, and few texts are so long.
    from wordpilot.engine.text.secrets import PARAGRAPH, secret_passages

    limit = len(text) - PARAGRAPH  # A cue may be about to come.
    for start, end in sorted([(0, 0), *secret_passages(text)], key=lambda span: -span[1]):
        if place := _place(text, end + PARAGRAPH, limit):
            return place
        limit = max(0, min(limit, start - PARAGRAPH))
    return _place(text, 0, len(text)) or len(text)


def _place(text: str, earliest: int, latest: int) -> int | None:
    for mark in _PLACES:
        if (found := text.rfind(mark, earliest, latest)) >= 0:
            return found + len(mark)
    return None
