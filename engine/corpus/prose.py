"""Read the prose of a user's document, with the reader that its kind needs."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import PurePath
from typing import IO
from zipfile import BadZipFile, ZipFile

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.corpus.reading import MAX_BYTES, ReadingOptions, check_size, decoded, whole
from wordpilot.engine.corpus.unpacking import BLOCK_BYTES, seekable, unpacked
from wordpilot.engine.documents.filekinds import Kind, kind_of, kind_of_zip

MAX_MARKUP_BYTES = 250_000_000  # A tree of elements takes about ten times its markup.
_LIMITS = {
    Kind.MARKDOWN: MAX_BYTES,
    **dict.fromkeys((Kind.HTML, Kind.RTF, Kind.FLAT_DOCUMENT), MAX_MARKUP_BYTES),
}
_MAIL = (Kind.MAIL, Kind.MAILBOX)
_PACKAGES = (Kind.WORD, Kind.OPEN_DOCUMENT)
READABLE = frozenset({Kind.TEXT, *_LIMITS, *_MAIL, *_PACKAGES})
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_REMEDIES = {
    **dict.fromkeys(
        (Kind.OLD_OFFICE, Kind.PDF, Kind.PAGES, Kind.BOOK, Kind.LATEX, Kind.XML, Kind.JSON),
        " Save its text as .docx or plain text.",
    ),
    **dict.fromkeys((Kind.ZIP, Kind.TAR, Kind.OTHER_ARCHIVE, Kind.COMPRESSED), " Unpack it first."),
    Kind.OUTLOOK: " Export it as mbox or .eml files.",
}


def identified(
    file: IO[bytes], name: str, options: ReadingOptions, cleanup: ExitStack
) -> tuple[Kind, IO[bytes]]:
    """Give the kind of what the file holds, and its plain bytes."""
    head, plain = unpacked(file)
    path = PurePath(name)
    inner_name = path.stem if path.suffix.lower() in COMPRESSED_SUFFIXES else name
    if not head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return kind_of(head, inner_name, options.encoding), plain
    plain = seekable(plain, cleanup)
    try:
        with ZipFile(plain) as archive:
            return kind_of_zip(archive, inner_name), plain
    except BadZipFile as error:
        raise CorpusError(f"Cannot read {name}: it is damaged or cut short.") from error


def why_unread(kind: Kind) -> str:
    return f"it is {kind.value}.{_REMEDIES.get(kind, '')}"


def prose_blocks(
    file: IO[bytes], name: str, size: int, kind: Kind | None, options: ReadingOptions
) -> Iterator[str]:
    """Yield the prose of an open file, whose `kind` may not be known yet, a block at a time."""
    with ExitStack() as cleanup:
        if kind is Kind.TEXT:
            plain = unpacked(file)[1]
        else:
            kind, plain = identified(file, name, options, cleanup)
        if kind is Kind.TEXT:
            yield from decoded(plain, name, options)
            return
        if kind not in READABLE:
            raise CorpusError(f"Cannot read {name}: {why_unread(kind)}")
        if kind in _LIMITS:
            check_size(size, name, _LIMITS[kind])
        has_text = False
        for block in _in_blocks(_texts(kind, plain, name, options)):
            has_text = has_text or not block.isspace()
            yield block
        if not has_text:
            options.notify(f"Found no writing in {name}, which is {kind.value}.")


def _texts(kind: Kind, file: IO[bytes], name: str, options: ReadingOptions) -> Iterable[str]:
    # Each reader is imported only for its own kind, as their libraries are slow to load.
    if kind in _MAIL:
        from wordpilot.engine.corpus.formats import mail

        return mail.prose(file, name, options, is_mailbox=kind is Kind.MAILBOX)
    if kind in _PACKAGES:
        from wordpilot.engine.corpus.formats import office

        return office.package_prose(
            file, name, kind, MAX_MARKUP_BYTES, keeps_layout=options.keeps_layout
        )
    text = whole(decoded(file, name, options), name, _LIMITS[kind])
    if kind is Kind.MARKDOWN:
        from wordpilot.engine.corpus.formats import markdown

        return [markdown.prose(text)]
    if kind is Kind.HTML:
        from wordpilot.engine.corpus.formats import html

        return [html.prose(text)]
    if kind is Kind.RTF:
        from wordpilot.engine.corpus.formats import rtf

        return [rtf.prose(text)]
    from wordpilot.engine.corpus.formats import office

    return office.flat_prose(text, name)


def _in_blocks(texts: Iterable[str]) -> Iterator[str]:
    """Cut long texts and join short ones: each block costs the training a fixed time."""
    pending: list[str] = []
    size = 0
    for text in texts:
        for start in range(0, len(text), BLOCK_BYTES):
            pending.append(text[start : start + BLOCK_BYTES])
            if (size := size + len(pending[-1])) >= BLOCK_BYTES:
                yield "".join(pending)
                pending, size = [], 0
    if pending:
        yield "".join(pending)
