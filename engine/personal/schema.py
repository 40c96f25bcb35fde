"""The store's tables. docs/contributing/formats.md describes them."""

from collections import deque
from sqlite3 import Connection

from wordpilot.engine.personal import counts, messages, sentences, word_rows
from wordpilot.engine.personal.choices import Choices, renew

# For each version, what makes it from the one before. A new file has version 0, and goes through
# them all. A migration that was released is never changed.
_MIGRATIONS = {
    2: """
        CREATE TABLE state (clock INTEGER NOT NULL, edition INTEGER NOT NULL);
        INSERT INTO state VALUES (0, random());
        CREATE TABLE words (
            id INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id < 2097152),
            word TEXT NOT NULL UNIQUE, spelling TEXT,
            uses REAL NOT NULL, capitals REAL NOT NULL, clock INTEGER NOT NULL
        );
        CREATE INDEX words_by_clock ON words (clock);
        CREATE TABLE packed (clock INTEGER, words TEXT, spellings TEXT, counts BLOB);
        CREATE TABLE contexts (
            key INTEGER PRIMARY KEY, clock INTEGER NOT NULL, followers BLOB NOT NULL
        );
        CREATE TABLE choices (kind TEXT, key TEXT, text TEXT NOT NULL, PRIMARY KEY (kind, key));
        CREATE TABLE lines (digest INTEGER PRIMARY KEY)
    """,
    3: """
        ALTER TABLE state ADD COLUMN judged REAL NOT NULL DEFAULT 0;
        ALTER TABLE state ADD COLUMN misspelled REAL NOT NULL DEFAULT 0;
        CREATE TABLE sightings (id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE);
        CREATE TABLE sentences (
            id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE, uses INTEGER NOT NULL, text TEXT
        );
        CREATE INDEX repeated_sentences ON sentences (id) WHERE text NOTNULL;
        CREATE TABLE messages (text TEXT PRIMARY KEY, group_name TEXT NOT NULL)
    """,
}
VERSION = max(_MIGRATIONS)
_EMPTIED = (
    "words",
    "packed",
    "contexts",
    "choices",
    "lines",
    "sightings",
    "sentences",
    "messages",
    "sqlite_sequence",
)


def upgrade(database: Connection, version: int) -> None:
    for target, script in _MIGRATIONS.items():
        if target > version:
            # executescript would commit the transaction that makes an upgrade whole.
            for statement in script.split(";"):
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {target}")


def erase(database: Connection) -> None:
    for table in _EMPTIED:
        database.execute(f"DELETE FROM {table}")
    database.execute("UPDATE state SET judged = 0, misspelled = 0")
    renew(database)


def check(database: Connection) -> None:
    """Read everything, so that any damage raises an error."""
    if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        raise ValueError("the file's structure is damaged")
    ((version,),) = database.execute("PRAGMA user_version")
    if 0 < version <= VERSION:
        ((clock, _, *tallies),) = database.execute("SELECT * FROM state")
        counts.fading(clock + sum(tallies))
        Choices.read(database)
        word_rows.read_all(database)
        deque(counts.read_phrases(database), maxlen=0)
    if version == VERSION:
        sentences.read(database)
        messages.read(database)
