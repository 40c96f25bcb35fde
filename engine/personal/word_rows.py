"""Read the store's words in bulk.

Row by row, a large store would double the time to start. So a copy of the table is kept packed in
one row, and only the words that changed since are read singly.
"""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

import numpy as np
from numpy.typing import NDArray

ID_BITS = 21  # three ids make one key
COUNTS = np.dtype([("id", "<u4"), ("uses", "<f4"), ("capitals", "<f4"), ("clock", "<i8")])

_MOST_UNPACKED = 2000
_MOST_USES = 1e12


@dataclass(frozen=True)
class WordRows:
    words: list[str]
    spellings: list[str]  # each means something only if its word has had capitals
    counts: NDArray[Any]

    def __post_init__(self) -> None:
        uses = self.counts["uses"]
        "".join([*self.words, *self.spellings])  # Raises for anything but text.
        if not (
            len(self.words) == len(self.spellings) == len(self.counts)
            and (self.counts["id"] < 2**ID_BITS).all()
            and ((uses >= 0) & (uses < _MOST_USES)).all()
        ):
            raise ValueError("the counts are damaged")


def read_all(database: Connection) -> list[WordRows]:
    """A later batch may hold a word again, with newer counts."""
    packed = database.execute("SELECT clock, words, spellings, counts FROM packed").fetchall()
    for clock, words, spellings, counts in packed:
        rows = WordRows(words.split(), spellings.split(), np.frombuffer(counts, COUNTS))
        return [rows, read_since(database, clock)]
    return [read_since(database, 0)]


def read_since(database: Connection, clock: int) -> WordRows:
    rows = database.execute(
        "SELECT word, coalesce(spelling, '-'), id, uses, capitals, clock"
        " FROM words WHERE clock > ?",
        (clock,),
    ).fetchall()
    rows.sort()
    counts = np.array([row[2:] for row in rows], COUNTS)
    return WordRows([row[0] for row in rows], [row[1] for row in rows], counts)


def pack_if_due(database: Connection) -> None:
    newer = "SELECT count(*) FROM words WHERE clock > (SELECT coalesce(max(clock), 0) FROM packed)"
    if database.execute(newer).fetchone()[0] > _MOST_UNPACKED:
        rows = read_since(database, 0)
        database.execute("DELETE FROM packed")
        database.execute(
            "INSERT INTO packed SELECT clock, ?, ?, ? FROM state",
            (" ".join(rows.words), " ".join(rows.spellings), rows.counts.tobytes()),
        )
