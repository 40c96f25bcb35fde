"""Keep tables of arrays until they are needed: on disk, once they are many."""

import weakref
from collections.abc import Iterator
from io import BytesIO
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any

import polars as pl
from numpy.typing import NDArray

from wordpilot.engine.base.errors import CorpusError

MEMORY_BYTES = 160_000_000

Columns = dict[str, NDArray[Any]]


class Spill:
    """Its file is private and has no name, so it is gone however the program ends."""

    def __init__(self) -> None:
        self._held: list[Columns] = []
        self._room = MEMORY_BYTES
        self._file: IO[bytes] | None = None
        self._sizes: list[int] = []

    def append(self, columns: Columns) -> None:
        self._room -= sum(column.nbytes for column in columns.values())
        self._held.append(columns)
        while self._held and self._room < 0:
            self._write(self._held.pop(0))

    def __iter__(self) -> Iterator[Columns]:
        yield from self._held
        yield from self._written()

    def drain(self) -> Iterator[Columns]:
        """Yield the tables for the last time, and free their memory meanwhile."""
        while self._held:
            yield self._held.pop(0)
        yield from self._written()

    def _write(self, columns: Columns) -> None:
        packed = BytesIO()
        pl.DataFrame(columns).write_ipc(packed, compression="lz4")
        rest = packed.getbuffer()
        self._sizes.append(len(rest))
        try:
            if not self._file:
                self._file = TemporaryFile(buffering=0)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            raise CorpusError(
                f"Cannot write temporary files in {gettempdir()}: {error.strerror}. "
                "Set TMPDIR to a folder with more room."
            ) from error

    def _written(self) -> Iterator[Columns]:
        if file := self._file:
            file.seek(0)
            for size in self._sizes:
                yield {column.name: column.to_numpy() for column in pl.read_ipc(file.read(size))}
