"""Named arrays in one versioned, checksummed msgpack file. See docs/contributing/formats.md."""

import lzma
import os
import zlib
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgpack
import numpy as np
from numpy.typing import NDArray

from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.base.files import write_whole
from wordpilot.engine.base.output import check_replaceable

Arrays = Mapping[str, NDArray[Any]]

VERSION = 2
_SIGNATURE: bytes = msgpack.packb("format") + msgpack.packb("wordpilot-ngram")
_TYPES = ("|u1", "<u2", "<u4", "<i8", "<f4")
_MAP_HEADER_BYTES = 3
_COMPRESSED = "xz"  # follows the type of an array that is
_MOST_UNCOMPRESSED = 1 << 24
# By the byte that begins msgpack's binary data: in how many more its length is given.
_LENGTH_BYTES = {b"\xc4": 1, b"\xc5": 2, b"\xc6": 4}


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    check_replaceable(path, _SIGNATURE, "a WordPilot model", inputs)


def is_model(path: Path) -> bool:
    try:
        # To look into a pipe would use its start up.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _has_signature(file)
    except OSError:
        return False


def pack_arrays(arrays: Arrays, *, compress: bool = False) -> bytes:
    entries = {name: _entry(array, compress) for name, array in arrays.items()}
    content = {"format": "wordpilot-ngram", "version": VERSION, "crc32": _checksum(arrays)}
    packed: bytes = msgpack.packb(content | entries)
    return packed


def write_arrays(path: Path, arrays: Arrays, *, compress: bool = False) -> None:
    try:
        write_whole(path, pack_arrays(arrays, compress=compress))
    except OSError as error:
        raise ModelError(f"Cannot write the model {path}: {error.strerror}.") from error


def read_arrays(path: Path) -> Arrays:
    try:
        with path.open("rb") as file:
            return _read(file, path)
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror}.") from error
    except msgpack.OutOfData as error:
        raise ModelError(f"The model {path} is cut short. Copy or train it again.") from error
    except (ValueError, TypeError, KeyError, lzma.LZMAError, msgpack.UnpackException) as error:
        raise damaged(path) from error


def damaged(path: Path) -> ModelError:
    return ModelError(f"The model {path} is damaged. Copy or train it again.")


def _entry(array: NDArray[Any], compress: bool) -> tuple[str, bytes]:
    """To uncompress takes time, so it is done only where it halves the size."""
    data = array.tobytes()
    if compress and len(data) <= _MOST_UNCOMPRESSED:
        packed = lzma.compress(data)
        if 2 * len(packed) < len(data):
            return array.dtype.str + _COMPRESSED, packed
    return array.dtype.str, data


def _has_signature(file: BinaryIO) -> bool:
    return _SIGNATURE in file.read(_MAP_HEADER_BYTES + len(_SIGNATURE))


def _read(file: BinaryIO, path: Path) -> Arrays:
    if not _has_signature(file):
        raise ModelError(
            f"{path} is not a WordPilot model. `wordpilot train` makes one, "
            "and `wordpilot convert` makes one of an ARPA file."
        )
    file.seek(0)
    # Read entry by entry: a newer version is refused before its contents can mislead.
    unpacker = msgpack.Unpacker(file, read_size=1, max_array_len=2, max_map_len=0)
    names = (unpacker.unpack() for _ in range(unpacker.read_map_header()))
    header = {name: unpacker.unpack() for name in islice(names, 2)}
    if header["version"] > VERSION:
        raise ModelError(
            f"The model {path} was made by a newer WordPilot (format {header['version']}; "
            f"this one reads {VERSION}). Update WordPilot, or train the model again."
        )
    header |= {name: unpacker.unpack() for name in islice(names, 1)}
    arrays = {name: _read_array(file, unpacker) for name in names}
    if _checksum(arrays) != header["crc32"]:
        raise damaged(path)
    return arrays


def _read_array(file: BinaryIO, unpacker: msgpack.Unpacker) -> NDArray[Any]:
    """The data goes straight to its array: msgpack would copy it thrice, and hold the GIL."""
    if unpacker.read_array_header() != 2:
        raise ValueError("an array is a type and its data")
    dtype = str(unpacker.unpack())
    size = int.from_bytes(unpacker.read_bytes(_LENGTH_BYTES[unpacker.read_bytes(1)]))
    if size > os.fstat(file.fileno()).st_size - file.tell():
        raise msgpack.OutOfData
    data: Any = np.fromfile(file, np.uint8, size)
    if dtype.endswith(_COMPRESSED):
        decompressor = lzma.LZMADecompressor(memlimit=_MOST_UNCOMPRESSED)
        data = decompressor.decompress(data, _MOST_UNCOMPRESSED)
    if (dtype := dtype.removesuffix(_COMPRESSED)) not in _TYPES:
        raise ValueError("an array has an unknown type")
    return np.frombuffer(memoryview(data).toreadonly(), dtype)


def _checksum(arrays: Arrays) -> int:
    checksum = 0
    for name, array in arrays.items():
        checksum = zlib.crc32(array.data, zlib.crc32(f"{name}{array.dtype.str}".encode(), checksum))
    return checksum
