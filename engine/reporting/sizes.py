"""Sizes of files, and whether they are compressed."""

from wordpilot.engine.corpus.reading import reading
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.corpus.unpacking import unpacked
from wordpilot.engine.documents.filekinds import Kind

UNCOMPRESSED = "uncompressed"
_UNITS = ((1e9, "G"), (1e6, "M"), (1e3, "k"))


def short(number: float, space: str = "") -> str:
    scale, prefix = next((unit for unit in _UNITS if number >= 0.9995 * unit[0]), (1, ""))
    return f"{number / scale:.3g}{space}{prefix}"


def file_size(size: float) -> str:
    return f"{short(size, ' ')}B"


def compressed_bytes(source: TextSource) -> int:
    """Give the source's size if that is a compressed one. An archive's member counts unpacked."""
    if source.kind in (Kind.WORD, Kind.OPEN_DOCUMENT):
        return source.size
    with reading(source.label), source.open() as file:
        return 0 if unpacked(file)[1] is file else source.size


def compression(size: int, compressed: int) -> str:
    if not compressed:
        return UNCOMPRESSED
    return "compressed" if compressed == size else "partly compressed"
