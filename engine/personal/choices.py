"""What the writer has decided about words, as opposed to what was counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2s
from sqlite3 import Connection
from typing import Self

import regex

from wordpilot.engine.text.words import LONGEST_WORD, WORD

LONGEST_SNIPPET = 100_000

_DIGIT = regex.compile(r"(?<!^)\d")


class Choice(StrEnum):
    ADDED = "added"
    NEVER = "never"
    FORGOTTEN = "forgotten"
    SNIPPET = "snippets"
    KEPT = "kept"


def fingerprint(word: str) -> str:
    """Stand for a forgotten word without holding it. So short a hash fits many made-up words."""
    return blake2s(word.encode(errors="replace"), digest_size=4).hexdigest()


def may_be_added(word: str) -> bool:
    """After its first letter, the writer's own word may have digits: "B12", "COVID-19"."""
    return len(word) <= LONGEST_WORD and WORD.fullmatch(_DIGIT.sub("x", word)) is not None


def may_be_short_form(short: str) -> bool:
    return len(short) <= LONGEST_WORD and short.split() == [short]


@dataclass(frozen=True)
class Choices:
    """Each maps a folded word to its spelling, or a short form to its text."""

    added: Mapping[str, str] = field(default_factory=dict)
    never: Mapping[str, str] = field(default_factory=dict)
    forgotten: Mapping[str, str] = field(default_factory=dict)  # by fingerprint, with no spelling
    snippets: Mapping[str, str] = field(default_factory=dict)
    kept: Mapping[str, str] = field(default_factory=dict)  # phrases, by fingerprint alone

    @classmethod
    def read(cls, database: Connection) -> Self:
        kinds: dict[str, dict[str, str]] = {kind: {} for kind in Choice}
        for kind, key, text in database.execute("SELECT kind, key, text FROM choices ORDER BY key"):
            kinds[kind][str(key)] = str(text)
        return cls(**kinds)


def choose(database: Connection, kind: Choice, entries: Mapping[str, str | None]) -> None:
    """Record the entries, or withdraw those that are None."""
    for key, text in entries.items():
        database.execute("DELETE FROM choices WHERE kind = ? AND key = ?", (kind.value, key))
        if text is not None:
            database.execute("INSERT INTO choices VALUES (?, ?, ?)", (kind.value, key, text))
    renew(database)


def renew(database: Connection) -> None:
    """Tell every running copy to read the store afresh."""
    database.execute("UPDATE state SET edition = random()")
