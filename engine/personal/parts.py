"""Cut a long text into parts to learn, which bounds memory and how long the store is locked."""

from collections.abc import Iterable, Iterator

PART = 1_000_000  # the most characters

# Best first. A cut elsewhere may part a password from the words that mark it as one.
_PLACES = (".\n", "\n\n", "\n", ". ", " ")


def in_parts(blocks: Iterable[str]) -> Iterator[str]:
    """The parts do not depend on where the blocks end."""
    text = ""
    for block in blocks:
        text, start = text + block, 0
        while len(text) - start > PART:
            end = _cut(text, start + PART // 2, start + PART)
            yield text[start:end]
            start = end
        text = text[start:]
    if text:
        yield text


def _cut(text: str, earliest: int, latest: int) -> int:
    for mark in _PLACES:
        if (found := text.rfind(mark, earliest, latest)) >= 0:
            return found + len(mark)
    return latest
