"""Read a user's text file, plain or compressed, however it was saved."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase, IncrementalNewlineDecoder
from pathlib import Path
from typing import IO

from xopen import xopen

from wordpilot.engine import charset
from wordpilot.engine.errors import CorpusError, WordPilotError

MAX_BYTES = 1_000_000_000  # of a text that is held whole
BLOCK_BYTES = 1 << 20
# A line that goes on for more blocks than this is cut at a space.
_BLOCKS_IN_A_LINE = 8


def read_text(path: Path, most: int = MAX_BYTES) -> str:
    """Give the file's text, with "\\n" for line ends and no stray control characters."""
    with reading(str(path)), path.open("rb") as file:
        return whole(decoded(file, str(path)), str(path), most)


def read_lines(stream: BufferedIOBase, name: str) -> Iterator[str]:
    """Yield each line as soon as it has arrived, so that another program can await its answer."""
    data = bytearray()
    while True:
        arrived = stream.read1(BLOCK_BYTES)
        data += arrived
        if data and (not arrived or data.endswith((b"\n", b"\n\0"))):
            if text := "".join(_decode([bytes(data)], name)):
                yield from text.removesuffix("\n").split("\n")
            data.clear()
        if not arrived:
            return


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the errors of files and of decompressors into a message."""
    try:
        yield
    except WordPilotError:
        raise
    except MemoryError as error:
        raise CorpusError(f"Cannot read {name}: it is damaged, or needs more memory.") from error
    except Exception as error:
        # xopen takes whichever decompressors are installed, and each has errors of its own.
        reason = getattr(error, "strerror", None) or str(error).rstrip(".") or "it is damaged"
        raise CorpusError(f"Cannot read {name}: {reason}.") from error


def decoded(file: IO[bytes], name: str) -> Iterator[str]:
    """Yield the text of a file that may be compressed, a block at a time."""
    with xopen(file, "rb", threads=0) as plain:
        # The detector must not be shown half of a character.
        blocks = iter(lambda: plain.read(BLOCK_BYTES) + plain.readline(BLOCK_BYTES), b"")
        yield from _decode(blocks, name)


def whole(blocks: Iterable[str], name: str, most: int = MAX_BYTES) -> str:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        if (size := size + len(block)) > most:
            raise CorpusError(f"{name} holds more than {most / 1e9:g} GB of text. Use a part.")
    return "".join(parts)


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


def _decode(blocks: Iterable[bytes], name: str) -> Iterator[str]:
    encoding: str | None = None
    line_ends = IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for block in blocks:
        # ASCII begins every narrow encoding, so it leaves the question open.
        if not decoder or (encoding == "ascii" and not block.isascii()):
            encoding = charset.detect(block)
            if encoding is None:
                raise CorpusError(f"{name} is not plain text. Save it as UTF-8 text.")
            decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        text = decoder.decode(block)
        for character in charset.STRAY:
            text = text.replace(character, "")
        yield line_ends.decode(text)
    yield line_ends.decode(decoder.decode(b"", final=True) if decoder else "", final=True)
