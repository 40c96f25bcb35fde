"""The unknown words that were seen once. One may be a password, so only a short hash is kept."""

import json
from collections.abc import Iterable
from hashlib import blake2s
from sqlite3 import Connection

# Counts fade, so a word with more uses than this has been seen twice.
REPEATED = 1.5

# So few bytes fit countless made-up words, yet one new word in 4,000 passes for a repeat.
_BYTES = 3
_MOST = 4000


def among(database: Connection, words: Iterable[str]) -> set[str]:
    digests = {word: _digest(word) for word in words}
    query = "SELECT digest FROM sightings WHERE digest IN (SELECT value FROM json_each(?))"
    found = {digest for (digest,) in database.execute(query, (json.dumps([*digests.values()]),))}
    return {word for word, digest in digests.items() if digest in found}


def note(database: Connection, words: Iterable[str]) -> None:
    rows = zip(sorted(map(_digest, words)))
    if database.executemany("REPLACE INTO sightings (digest) VALUES (?)", rows).rowcount > 0:
        last = "SELECT id FROM sightings ORDER BY id DESC LIMIT 1 OFFSET ?"
        database.execute(f"DELETE FROM sightings WHERE id <= ({last})", (_MOST,))


def drop(database: Connection, words: Iterable[str]) -> None:
    database.executemany("DELETE FROM sightings WHERE digest = ?", zip(map(_digest, words)))


def _digest(word: str) -> int:
    return int.from_bytes(blake2s(word.encode(errors="replace"), digest_size=_BYTES).digest())
