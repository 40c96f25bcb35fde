"""Keep learned word pairs in a profile folder, in SQLite."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wordpilot.engine.errors import ProfileError

Pair = tuple[str, str]  # the folded token before, and the word as it was written

VERSION = 1
_FILE_NAME = "learned.sqlite"
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS pairs (
        previous TEXT, word TEXT, count INTEGER NOT NULL, PRIMARY KEY (previous, word)
    ) WITHOUT ROWID;
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


def read_pairs(profile: Path) -> Counter[Pair]:
    if not (profile / _FILE_NAME).exists():
        return Counter()
    with _database(profile) as database:
        rows = database.execute("SELECT previous, word, count FROM pairs")
        return Counter({(previous, word): count for previous, word, count in rows})


def add_pairs(profile: Path, pairs: Counter[Pair]) -> None:
    with _database(profile) as database:
        database.executemany(
            "INSERT INTO pairs VALUES (?, ?, ?)"
            " ON CONFLICT (previous, word) DO UPDATE SET count = count + excluded.count",
            ((*pair, count) for pair, count in pairs.items()),
        )


@contextmanager
def _database(profile: Path) -> Iterator[sqlite3.Connection]:
    path = profile / _FILE_NAME
    try:
        profile.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise ProfileError(f"{path} was made by a newer WordPilot. Update WordPilot.")
            if not version:
                database.executescript(_SCHEMA)
            yield database
    except (OSError, sqlite3.Error) as error:
        raise ProfileError(f"Cannot use the learned words in {path}: {error}.") from error
