"""The sentences that the writer has repeated. Of one that was written once, only a hash is kept."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2s
from sqlite3 import Connection

from wordpilot.engine.personal.choices import Choice, choose, fingerprint, renew
from wordpilot.engine.text.words import WORD, bare, fold

LONGEST_SENTENCE = 400  # characters
MOST_REPEATED = 3000
# A sentence is recognised if it comes again within so many others.
MOST_SEEN_ONCE = 20_000
BULLETS = "-–*•> "  # are no part of the sentence that follows

# One new sentence in 50 million passes for a repeat.
_BYTES = 5
_MARKS = re.compile(r"""[.,!?;:…"“”„«»()¿¡。！？؟।](?!\d)""")
_LISTED = "IN (SELECT value FROM json_each(?))"
_IS_REPEATED = "text NOTNULL AND uses + 0 >= 2"
# The id alone will not do: that of a deleted last row is used again.
_VERSION = "cast(digest + id AS INTEGER)"


def wording(text: str) -> str:
    """Give what stays the same whatever the case and marks. It has all of the text's spaces."""
    return _MARKS.sub("", bare(text))


def words_in(text: str) -> set[str]:
    return set(WORD.findall(fold(text)))


def count(database: Connection, written: Sequence[str], withdrawn: Sequence[str] = ()) -> bool:
    """Tell whether a sentence has stopped being a repeat, so that its text is gone."""
    digests = [*map(_digest, written)]
    change = Counter(digests)
    change.subtract(map(_digest, withdrawn))
    # A sentence that has only gained its full stop is stored anew.
    unchanged = set(withdrawn)
    texts = dict(zip(digests, written, strict=True))
    changed = [d for d, uses in change.items() if uses or texts[d] not in unchanged]
    stored = _look_up(database, changed)
    rows = []
    for digest in changed:
        uses, text = stored.get(digest, (0, None))
        rows.append((digest, uses + change[digest], texts.get(digest, text)))
    _write(database, rows)
    return any(uses < 2 <= stored[digest][0] for digest, uses, _ in rows if digest in stored)


def merge(database: Connection, repeated: Mapping[str, int]) -> None:
    """Only raise each count to the one given."""
    rows = [(_digest(text), uses, text) for text, uses in repeated.items()]
    stored = _look_up(database, [row[0] for row in rows])
    _write(database, [row for row in rows if row[1] > stored.get(row[0], (1,))[0]])
    renew(database)


def read(database: Connection) -> list[tuple[str, int, int]]:
    """Give each repeated sentence, oldest first, with its uses and how many were written since."""
    query = (
        "SELECT cast(text AS TEXT), cast(uses AS INTEGER), (SELECT max(id) FROM sentences) - id"
        f" FROM sentences WHERE {_IS_REPEATED} ORDER BY id"
    )
    return database.execute(query).fetchall()


def versions(database: Connection) -> set[int]:
    """Give a number for each repeated sentence, which changes whenever it is written."""
    query = f"SELECT json_group_array({_VERSION}) FROM sentences WHERE {_IS_REPEATED}"
    return set(json.loads(database.execute(query).fetchone()[0]))


def read_versions(database: Connection, wanted: set[int]) -> list[tuple[int, str, int, int]]:
    """Give each with its text, its uses, and its number in the order of writing."""
    query = (
        f"SELECT {_VERSION}, cast(text AS TEXT), cast(uses AS INTEGER), id"
        f" FROM sentences WHERE {_IS_REPEATED} AND {_VERSION} {_LISTED}"
    )
    return database.execute(query, (json.dumps([*wanted]),)).fetchall() if wanted else []


def newest(database: Connection) -> int:
    return int(database.execute("SELECT max(id) FROM sentences").fetchone()[0] or 0)


def total(database: Connection) -> int:
    """Count the different sentences, repeated or not."""
    return int(database.execute("SELECT count(*) FROM sentences").fetchone()[0])


def remove_if(database: Connection, is_barred: Callable[[str], bool]) -> None:
    _delete(database, (text for text, _, _ in read(database) if is_barred(text)))


def forget(database: Connection, texts: Sequence[str]) -> None:
    """Remove the sentences, and do not store them again however often they are written."""
    _delete(database, texts)
    choose(database, Choice.FORGOTTEN, dict.fromkeys(map(_fingerprint, texts), ""))


def _delete(database: Connection, texts: Iterable[str]) -> None:
    database.executemany("DELETE FROM sentences WHERE digest = ?", zip(map(_digest, texts)))
    renew(database)


def _look_up(database: Connection, digests: list[int]) -> dict[int, tuple[int, str | None]]:
    query = f"SELECT digest, uses, text FROM sentences WHERE digest {_LISTED}"
    return {d: (uses, text) for d, uses, text in database.execute(query, (json.dumps(digests),))}


def _write(database: Connection, rows: list[tuple[int, int, str | None]]) -> None:
    """A row that is replaced gets the next id, so ids tell how long ago it was last written."""
    marks = {digest: _fingerprint(text) for digest, uses, text in rows if uses > 1 and text}
    query = f"SELECT key FROM choices WHERE kind = ? AND key {_LISTED}"
    found = database.execute(query, (Choice.FORGOTTEN.value, json.dumps([*marks.values()])))
    forgotten = {key for (key,) in found}
    readable = {digest for digest, mark in marks.items() if mark not in forgotten}
    database.executemany(
        "REPLACE INTO sentences (digest, uses, text) VALUES (?, ?, ?)",
        ((d, uses, text if d in readable else None) for d, uses, text in rows if uses > 0),
    )
    database.executemany(
        "DELETE FROM sentences WHERE digest = ?", ((d,) for d, uses, _ in rows if uses <= 0)
    )
    database.execute(
        "DELETE FROM sentences WHERE text ISNULL AND id <= (SELECT max(id) FROM sentences) - ?",
        (MOST_SEEN_ONCE,),
    )
    if readable:
        oldest = "SELECT id FROM sentences WHERE text NOTNULL ORDER BY id DESC LIMIT -1 OFFSET ?"
        database.execute(f"DELETE FROM sentences WHERE id IN ({oldest})", (MOST_REPEATED,))


def _fingerprint(text: str) -> str:
    """The space sets it apart from any word's."""
    return fingerprint(f"{wording(text).strip()} ")


def _digest(text: str) -> int:
    data = wording(text).strip().encode(errors="replace")
    return int.from_bytes(blake2s(data, digest_size=_BYTES).digest())
