"""The store's tables. docs/learning.md describes them."""

from collections import Counter, deque
from sqlite3 import Connection

from wordpilot.engine.personal import counts, word_rows
from wordpilot.engine.personal.choices import Choices

VERSION = 2
_TABLES = f"""
    CREATE TABLE state (clock INTEGER NOT NULL, edition INTEGER NOT NULL);
    INSERT INTO state VALUES (0, random());
    CREATE TABLE words (
        id INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id < {2**word_rows.ID_BITS}),
        word TEXT NOT NULL UNIQUE, spelling TEXT,
        uses REAL NOT NULL, capitals REAL NOT NULL, clock INTEGER NOT NULL
    );
    CREATE INDEX words_by_clock ON words (clock);
    CREATE TABLE packed (clock INTEGER, words TEXT, spellings TEXT, counts BLOB);
    CREATE TABLE contexts (
        key INTEGER PRIMARY KEY, clock INTEGER NOT NULL, followers BLOB NOT NULL
    );
    CREATE TABLE choices (kind TEXT, key TEXT, text TEXT NOT NULL, PRIMARY KEY (kind, key));
    CREATE TABLE lines (digest INTEGER PRIMARY KEY);
    PRAGMA user_version = {VERSION}
"""


def upgrade(database: Connection, version: int) -> None:
    """A new file has version 0."""
    if version < VERSION:
        for statement in _TABLES.split(";"):
            database.execute(statement)
    if version == 1:
        phrases: Counter[counts.Phrase] = Counter()
        for previous, word, count in database.execute("SELECT previous, word, count FROM pairs"):
            phrases.update({(word,): count, (previous, word): count})
        counts.add(database, counts.Phrases.of(phrases))
        database.execute("DROP TABLE pairs")


def erase(database: Connection) -> None:
    for table in ("words", "packed", "contexts", "choices", "lines", "sqlite_sequence"):
        database.execute(f"DELETE FROM {table}")
    database.execute("UPDATE state SET edition = random()")


def check(database: Connection) -> None:
    """Read everything, so that any damage raises an error."""
    if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        raise ValueError("the file's structure is damaged")
    if database.execute("PRAGMA user_version").fetchall() == [(VERSION,)]:
        ((clock, _),) = database.execute("SELECT clock, edition FROM state")
        counts.fading(clock)
        Choices.read(database)
        word_rows.read_all(database)
        deque(counts.read_phrases(database), maxlen=0)
