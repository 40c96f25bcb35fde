"""Read the prose of a user's documents: plain text, Markdown and Word."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO
from zipfile import ZipFile

from wordpilot.engine.corpus.reading import BLOCK_BYTES, MAX_BYTES, decoded, reading, whole
from wordpilot.engine.errors import CorpusError

_MARKDOWN = (".md", ".markdown")
SUFFIXES = (".txt", ".docx", *_MARKDOWN)
# Stands for code and markup, so that the words on each side are not taken for a phrase.
_LEFT_OUT = " <> "
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -].*\n)+?---\n")


def documents(paths: Iterable[Path], suffixes: tuple[str, ...] = SUFFIXES) -> list[Path]:
    """Put the documents of each folder, and of the folders in it, in its place."""
    found: list[Path] = []
    for path in paths:
        with reading(str(path)):
            inside = sorted(_documents_in(path, suffixes)) if path.is_dir() else [path]
        if not inside:
            raise CorpusError(f"{path} has no {', '.join(suffixes)} files.")
        found += inside
    return found


def is_document(relative: PurePath, suffixes: tuple[str, ...]) -> bool:
    # Word leaves a "~$" file beside each open document, and macOS a folder in each zip.
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in relative.parts)
    return relative.suffix.lower() in suffixes and not is_hidden


def prose_blocks(file: IO[bytes], name: str) -> Iterator[str]:
    """Yield the prose of an open file, whose `name` tells its kind, a block at a time."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".docx":
        text = _word_prose(file, name)
    elif suffix in _MARKDOWN:
        text = _markdown_prose(whole(decoded(file, name), name))
    else:
        return decoded(file, name)
    return (text[start : start + BLOCK_BYTES] for start in range(0, len(text), BLOCK_BYTES))


def _documents_in(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if is_document(path.relative_to(folder), suffixes) and path.is_file():
            yield path


def _markdown_prose(text: str) -> str:
    from markdown_it import MarkdownIt

    spacing = {"softbreak": " ", "hardbreak": "\n", "code_inline": _LEFT_OUT, "image": _LEFT_OUT}
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(_FRONT_MATTER.sub("", text))
    return "\n".join(
        "".join(
            part.content if part.type == "text" else spacing.get(part.type, "")
            for part in block.children
        )
        for block in blocks
        if block.children
    )


def _word_prose(file: IO[bytes], name: str) -> str:
    import docx

    try:
        with ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise CorpusError(f"{name} holds more than {MAX_BYTES / 1e9:g} GB. Use a part.")
        # `Document.paragraphs` leaves out tables, and its text leaves out tracked insertions.
        paragraphs = docx.Document(file).element.body.xpath(".//w:p")
        runs = "./w:r | ./*/w:r | ./*/*/w:r"
        return "\n".join("".join(run.text for run in p.xpath(runs)) for p in paragraphs)
    except (CorpusError, OSError):
        raise
    except Exception as error:
        # The zip, XML and Word layers each have errors of their own.
        raise CorpusError(
            f"{name} is damaged, locked with a password, or not a Word document."
        ) from error
