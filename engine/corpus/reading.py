"""Read a user's text file, plain or compressed, however it was saved."""

import codecs
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BufferedIOBase, IncrementalNewlineDecoder
from pathlib import Path
from typing import IO, Self

from wordpilot.engine.base.errors import CorpusError, WordPilotError
from wordpilot.engine.corpus.unpacking import BLOCK_BYTES, unpacked
from wordpilot.engine.documents import charset
from wordpilot.engine.documents.filekinds import kind_of

MAX_BYTES = 1_000_000_000  # of a text that is held whole
# A line that goes on for more blocks than this is cut at a space.
_BLOCKS_IN_A_LINE = 8
_ADVICE = "save it as UTF-8, or give --encoding on the command line"


class ReadingWarning(UserWarning):
    """Some text was left out, or may have been misread. The message is written for the user."""


def _warn(message: str) -> None:
    warnings.warn(message, ReadingWarning, stacklevel=2)


@dataclass(frozen=True)
class ReadingOptions:
    encoding: str | None = None  # for text that is not evidently Unicode; None guesses
    notify: Callable[[str], None] = _warn  # hears what was skipped or guessed
    refuse_garbled: bool = False  # for words that will be stored, where a notice comes too late
    remedy: str = _ADVICE  # for a wrong guess that has been used
    keeps_layout: bool = False  # the list numbers and table rows of a .docx or .odt

    def __post_init__(self) -> None:
        if self.encoding is not None:
            charset.checked(self.encoding)

    def notifying_once(self) -> Self:
        """For the many parts of one file, where the first notice says enough."""
        listeners = [self.notify]
        return replace(self, notify=lambda message: listeners.pop()(message) if listeners else None)


DEFAULTS = ReadingOptions()


def read_text(path: Path, most: int = MAX_BYTES, options: ReadingOptions = DEFAULTS) -> str:
    """Give the file's text, with "\\n" for line ends and no stray control characters."""
    with reading(str(path)), path.open("rb") as file:
        return whole(decoded(unpacked(file)[1], str(path), options), str(path), most)


def read_head(path: Path) -> bytes:
    """Give the start of the file, unpacked."""
    with reading(str(path)), path.open("rb") as file:
        return unpacked(file)[0]


def read_lines(
    stream: BufferedIOBase, name: str, options: ReadingOptions = DEFAULTS
) -> Iterator[str]:
    """Yield each line as soon as it has arrived, so that another program can await its answer."""
    data, options = bytearray(), options.notifying_once()
    while True:
        arrived = stream.read1(BLOCK_BYTES)
        data += arrived
        if data and (not arrived or data.endswith((b"\n", b"\n\0"))):
            with reading(name):
                text = "".join(decode([bytes(data)], name, options))
            if text:
                yield from text.removesuffix("\n").split("\n")
            data.clear()
        if not arrived:
            return


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the errors of files, decompressors and parsers into a message."""
    try:
        yield
    except (WordPilotError, ReadingWarning):
        raise
    except MemoryError as error:
        raise CorpusError(f"Cannot read {name}: it is damaged, or needs more memory.") from error
    except Exception as error:
        # xopen takes whichever decompressors are installed, and each has errors of its own.
        reason = getattr(error, "strerror", None) or str(error).rstrip(".") or "it is damaged"
        raise CorpusError(f"Cannot read {name}: {reason}.") from error


def decoded(file: IO[bytes], name: str, options: ReadingOptions) -> Iterator[str]:
    """Yield the text of an unpacked file, a block at a time."""
    # The detector must not be shown half of a character.
    blocks = iter(lambda: file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES), b"")
    return decode(blocks, name, options)


def decode(blocks: Iterable[bytes], name: str, options: ReadingOptions) -> Iterator[str]:
    encoding: str | None = None
    line_ends = IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for block in blocks:
        # ASCII begins every narrow encoding, so it leaves the question open.
        if not decoder or (encoding == "ascii" and not block.isascii()):
            encoding = _encoding(block, name, options)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(block)
        except UnicodeDecodeError:
            decoder.errors = "replace"
            text = decoder.decode(block)
            lost = charset.sample(" ".join(word for word in text.split() if "\ufffd" in word))
            title = charset.title(encoding or "")
            options.notify(f"Some bytes of {name} are not {title}, and were left out: “{lost}”.")
        for character in charset.STRAY:
            text = text.replace(character, "")
        yield line_ends.decode(charset.COLOUR_CODE.sub("", text) if "\x1b" in text else text)
    if decoder:
        decoder.errors = "replace"
        yield line_ends.decode(decoder.decode(b"", final=True), final=True)


def whole(blocks: Iterable[str], name: str, most: int = MAX_BYTES) -> str:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        check_size(size := size + len(block), name, most)
    return "".join(parts)


def check_size(size: int, name: str, most: int) -> None:
    if size > most:
        raise CorpusError(f"{name} holds more than {most / 1e6:,g} MB of text. Use a part.")


def in_whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Regroup blocks of text so that each ends with a line break."""
    rest = ""
    for block in blocks:
        text = rest + block
        cut = text.rfind("\n") + 1
        if not cut and len(text) > _BLOCKS_IN_A_LINE * BLOCK_BYTES:
            cut = text.rfind(" ") + 1 or len(text)
        if cut:
            yield text[:cut] if text[cut - 1] == "\n" else f"{text[:cut]}\n"
        rest = text[cut:]
    if rest:
        yield f"{rest}\n"


def _encoding(data: bytes, name: str, options: ReadingOptions) -> str:
    found = charset.examine(data)
    # One folder may hold old files beside new ones, and the choice is meant for the old.
    if options.encoding and not found.is_unicode:
        return charset.checked(options.encoding)
    if not found.encoding:
        raise CorpusError(f"Cannot read {name}: it is {kind_of(data, name).value}.")
    if found.is_guess:
        guess = f"{charset.title(found.encoding)}, which is a guess: “{found.sample}”"
        if options.refuse_garbled and _looks_garbled(found.sample):
            raise CorpusError(f"{name} looks garbled as {guess}. Please {_ADVICE}.")
        options.notify(f"Read {name} as {guess}. If that is wrong, {options.remedy}.")
    return found.encoding


def _looks_garbled(text: str) -> bool:
    from ftfy.badness import is_bad

    return is_bad(text)
