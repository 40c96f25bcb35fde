"""Which parts of a field the writer wrote, and the text to learn from them."""

import re
from collections.abc import Iterable, Iterator

from wordpilot.engine.text.words import ends_sentence
from wordpilot.engine.writing.field import Change, Field, Span

Spans = tuple[Span, ...]  # in order, and apart

# So much text round the written words shows whether one is part of a secret.
_MARGIN = 2000
_CHUNK = re.compile(r"\S+")


def changed(spans: Spans, change: Change) -> Spans:
    start, shift = change.start, change.added - change.removed
    # Replace all makes many thousands of changes, and few of them touch what is open.
    if spans and not change.is_own:
        if start >= spans[-1][1]:
            return spans
        if start + change.removed <= spans[0][0]:
            return tuple([(first + shift, last + shift) for first, last in spans])
    earlier, later = split(spans, start)[0], split(spans, start + change.removed)[1]
    added = [(start, start + change.added)] if change.is_own and change.added else []
    joined: list[Span] = []
    for first, last in (*earlier, *added, *((a + shift, b + shift) for a, b in later)):
        if joined and joined[-1][1] == first:
            first = joined.pop()[0]
        joined.append((first, last))
    return tuple(joined)


def split(spans: Spans, position: int) -> tuple[Spans, Spans]:
    return (
        tuple((start, min(end, position)) for start, end in spans if start < position),
        tuple((max(start, position), end) for start, end in spans if end > position),
    )


def without(spans: Spans, gap: Span) -> Spans:
    return split(spans, gap[0])[0] + split(spans, gap[1])[1]


def lesson(field: Field, spans: Spans, abbreviations: frozenset[str]) -> str:
    """Give the words in `spans`, with gaps for the others and for secrets."""
    parts = (_own_words(*_read(field, near), abbreviations) for near in _groups(spans))
    return "\n".join(filter(None, parts))


def _groups(spans: Spans) -> Iterator[list[Span]]:
    group: list[Span] = []
    for span in spans:
        if group and span[0] - group[-1][1] > _MARGIN:
            yield group
            group = []
        group.append(span)
    if group:
        yield group


def _read(field: Field, spans: list[Span]) -> tuple[str, list[Span]]:
    """Give the text round the spans, and their places in it."""
    text, places, done = "", [], spans[0][0] - _MARGIN
    for start, end in spans:
        text += field.read(done, start)
        own, done = field.read(start, end), end
        places.append((len(text), len(text) + len(own)))
        text += own
    return text + field.read(done, done + _MARGIN), places


def _own_words(text: str, written: list[Span], abbreviations: frozenset[str]) -> str:
    """The rest of the text still counts in finding secrets: "password:" may have been pasted."""
    # Its patterns are slow to compile, and no start needs them at once.
    from wordpilot.engine.text.secrets import GAP, secret_passages

    is_own, is_secret = _mask(written, len(text)), _mask(secret_passages(text), len(text))

    def keep(chunk: re.Match[str]) -> str:
        letters = [place for place in range(*chunk.span()) if text[place].isalnum()]
        is_mostly_own = 2 * sum(is_own[place] for place in letters) > len(letters)
        if not letters or (is_mostly_own and not any(is_secret[place] for place in letters)):
            return chunk[0]
        return f"{GAP}." if ends_sentence(chunk[0], abbreviations) else GAP

    chunks = list(_CHUNK.finditer(text))
    own = [number for number, chunk in enumerate(chunks) if any(is_own[slice(*chunk.span())])]
    if not own:
        return ""
    # The chunk before the first shows whether a sentence starts there.
    chunks = chunks[max(0, own[0] - 1) : own[-1] + 1]
    ends = [chunks[0].start(), *(chunk.end() for chunk in chunks)]
    return "".join(text[end : c.start()] + keep(c) for end, c in zip(ends, chunks, strict=False))


def _mask(spans: Iterable[Span], length: int) -> bytearray:
    mask = bytearray(length)
    for start, end in spans:
        mask[start:end] = b"\1" * (end - start)
    return mask
