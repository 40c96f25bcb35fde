"""Give the plain bytes of a file that may be compressed, or may be a pipe."""

import bz2
import lzma
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BufferedReader, RawIOBase
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Literal

from xopen import xopen

from wordpilot.engine.documents.filekinds import HEAD_BYTES

BLOCK_BYTES = 1 << 20
MAX_UNPACKED_BYTES = 20_000_000_000  # of an archive that has to be copied to disk
_HELD_IN_MEMORY = 16 * BLOCK_BYTES
_BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P)")


def unpacked(file: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """Give the start of the plain bytes, and a file of all of them."""
    head, file = _peeked(file)
    if head.startswith(b"\xfd7zXZ\0"):
        blocks = _streams(file, lzma.LZMADecompressor)
    elif _BZIP2.match(head):
        blocks = _streams(file, bz2.BZ2Decompressor)
    elif head.startswith(b"\x1f\x8b"):
        blocks = _decompressed(file, "gz")
    elif head.startswith(b"\x28\xb5\x2f\xfd"):
        blocks = _decompressed(file, "zst")
    else:
        return head, file
    return _peeked(as_file(blocks))


def seekable(file: IO[bytes], cleanup: ExitStack) -> IO[bytes]:
    """Give the file itself if it can seek, or else a private copy that has no name."""
    if file.seekable():
        return file
    copy = cleanup.enter_context(SpooledTemporaryFile(_HELD_IN_MEMORY))  # noqa: SIM115
    for block in blocks_of(file):
        copy.write(block)
        if copy.tell() > MAX_UNPACKED_BYTES:
            raise OSError(f"it unpacks to more than {MAX_UNPACKED_BYTES / 1e9:g} GB")
    copy.seek(0)
    return copy


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, BLOCK_BYTES), b"")


def as_file(blocks: Iterable[bytes]) -> IO[bytes]:
    return BufferedReader(_Blocks(blocks))


class _Blocks(RawIOBase):
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


def _peeked(file: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    head = file.read(HEAD_BYTES)
    if not file.seekable():
        return head, as_file(chain([head], blocks_of(file)))
    file.seek(0)
    return head, file


def _decompressed(file: IO[bytes], method: Literal["gz", "zst"]) -> Iterator[bytes]:
    with xopen(file, "rb", threads=0, format=method) as plain:
        yield plain.read(HEAD_BYTES)  # A look at the start then costs little.
        yield from blocks_of(plain)


def _streams(
    file: IO[bytes], start: Callable[[], lzma.LZMADecompressor | bz2.BZ2Decompressor]
) -> Iterator[bytes]:
    """Python's own readers stop without a word at padding or damage between two streams."""
    stream, most = None, HEAD_BYTES
    for data in blocks_of(file):
        while data or (stream and not stream.needs_input):
            if not stream and not (data := data.lstrip(b"\0")):
                break
            stream = stream or start()
            yield stream.decompress(data, most)
            data, most = b"", BLOCK_BYTES
            if stream.eof:
                data, stream = stream.unused_data, None
    if stream:
        raise EOFError("it is cut short")
