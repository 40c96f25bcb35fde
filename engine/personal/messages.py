"""The messages that the writer has chosen to keep, in groups."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from wordpilot.engine.base.errors import ProfileError
from wordpilot.engine.text.words import bare

LONGEST_MESSAGE = 2000  # characters
LONGEST_GROUP = 40
MOST_MESSAGES = 5000


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    group: str = ""
    is_kept: bool = True  # and not just a sentence that was written more than once


def read(database: Connection) -> dict[str, str]:
    """Give each message's group, in the order in which they were kept."""
    rows = database.execute("SELECT text, group_name FROM messages ORDER BY rowid")
    return {str(text): str(group) for text, group in rows}


def keep(database: Connection, groups: Mapping[str, str]) -> None:
    """Add messages, or move them. A group that is there keeps its name's case."""
    kept = read(database)
    names = {bare(group): group for group in kept.values()}
    rows = {}
    for text, group in groups.items():
        text, group = tidied(text), tidied(group)
        if not 0 < len(text) <= LONGEST_MESSAGE:
            raise ProfileError(
                f"A message needs 1 to {LONGEST_MESSAGE:,} characters. Use a snippet for more."
            )
        if len(group) > LONGEST_GROUP:
            raise ProfileError(f"A group's name may have {LONGEST_GROUP} characters at most.")
        rows[text] = names.setdefault(bare(group), group)
    if len(kept | rows) > MOST_MESSAGES:
        raise ProfileError(f"No more than {MOST_MESSAGES:,} messages can be kept.")
    database.executemany(
        "INSERT INTO messages VALUES (?, ?)"
        " ON CONFLICT (text) DO UPDATE SET group_name = excluded.group_name",
        rows.items(),
    )
    _announce(database)


def remove(database: Connection, texts: Iterable[str]) -> None:
    database.executemany("DELETE FROM messages WHERE text = ?", zip(map(tidied, texts)))
    _announce(database)


def tidied(text: str) -> str:
    """A message is one paragraph."""
    return " ".join(text.encode(errors="replace").decode().replace("\0", " ").split())


def _announce(database: Connection) -> None:
    """Tell every running copy, which need not read its words afresh."""
    database.execute("UPDATE state SET clock = clock + 1")
