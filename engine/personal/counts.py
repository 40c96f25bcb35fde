"""Counts of the writer's words and phrases, as the store holds them.

The clock counts words learned, so a holiday fades nothing. Each row holds its counts as they stood
at its own `clock`.
"""

import json
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice
from operator import itemgetter
from sqlite3 import Connection
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.base.sorting import begins_run, joined, sort_with
from wordpilot.engine.personal.choices import renew
from wordpilot.engine.personal.word_rows import ID_BITS, pack_if_due
from wordpilot.engine.text.words import fold, is_word

# Up to three folded tokens, then a word as it is spelled. Alone, the word counts its own uses.
Phrase = tuple[str, ...]

Followers = NDArray[np.void]

LONGEST_CONTEXT = 3
NOTHING = -1
# Stands for a word that is not learned, as UNKNOWN does, but tells how well the writer spells.
MISSPELLED = "<misspelled>"
# A follower is twice the word's id, plus one if it had a capital. The heaviest comes first.
FOLLOWERS = np.dtype([("follower", "<u4"), ("uses", "<f4")])

_HALF_LIFE = 200_000
_MOST_FOLLOWERS = 500
# A context that was not used for so long is dropped, which bounds the file's size.
_LIFETIME = 4 * _HALF_LIFE
_SWEEP_EVERY = 50_000
# What is left of a count that was withdrawn after it had faded a little.
_NO_USES = 0.01
_ID_MASK = 2**ID_BITS - 1
_ROWS_AT_ONCE = 200
_LISTED = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Phrases:
    """Very many phrases, of which some may be the same."""

    forms: list[str]
    # For each phrase, places in `forms`: its word, the tokens before it backwards, then NOTHING.
    rows: Integers
    uses: Floats

    @classmethod
    def of(cls, phrases: Mapping[Phrase, float]) -> Self:
        forms = sorted({token for phrase in phrases for token in phrase})
        numbers = {form: number for number, form in enumerate(forms)}
        rows = np.empty((len(phrases), LONGEST_CONTEXT + 1), np.int32)
        for back, column in enumerate(rows.T):
            column[:] = [numbers[p[-1 - back]] if len(p) > back else NOTHING for p in phrases]
        return cls(forms, rows, np.fromiter(phrases.values(), np.float64))


def fading(age: Any) -> Any:
    return 0.5 ** (age / _HALF_LIFE)


def context_keys(ids: Sequence[int]) -> list[int]:
    """Give the keys of the last one, two and three tokens."""
    return list(accumulate(id_ << ID_BITS * back for back, id_ in enumerate(reversed(ids))))


def add(database: Connection, phrases: Phrases, *, merge: bool = False, pack: bool = True) -> None:
    """Count the phrases. With `merge`, only raise each count to the one given.

    Negative uses are withdrawn, down to nothing. To `pack` the words takes a reading of them all,
    so a run of large changes does it last.
    """
    (before,) = database.execute("SELECT clock FROM state").fetchone()
    is_alone = phrases.rows[:, 1] == NOTHING
    uses = np.bincount(phrases.rows[is_alone, 0], phrases.uses[is_alone], len(phrases.forms))
    now = before + 1 + (0 if merge else max(0, round(uses.sum())))
    database.execute("UPDATE state SET clock = ?", (now,))
    # One more place at the end stands for NOTHING.
    is_used = np.zeros(len(phrases.forms) + 1, np.bool_)
    is_used[phrases.rows] = True
    used = np.flatnonzero(is_used[:-1])
    forms = [phrases.forms[number] for number in used.tolist()]
    ids, has_capital = np.zeros((2, len(is_used)), np.int64)
    folded = [*map(fold, forms)]
    word_ids = _add_words(
        database, zip(uses[used].tolist(), forms, folded, strict=True), now, merge
    )
    ids[used] = [*map(word_ids.__getitem__, folded)]
    has_capital[used] = [*map(operator.ne, forms, folded)]
    if not is_alone.all():
        words, *earlier = phrases.rows[~is_alone].T
        keys = np.bitwise_or.reduce([ids[each] << ID_BITS * n for n, each in enumerate(earlier)])
        followers = np.empty(len(keys), FOLLOWERS)
        followers["follower"] = 2 * ids[words] + has_capital[words]
        followers["uses"] = phrases.uses[~is_alone]
        _add_followers(database, keys, followers, now, merge)
    if pack:
        pack_if_due(database)
    if now // _SWEEP_EVERY > before // _SWEEP_EVERY:
        database.execute("DELETE FROM contexts WHERE clock < ?", (now - _LIFETIME,))


def remove(database: Connection, words: Iterable[str]) -> None:
    """Ids are never used again, so those that stay among followers stand for nothing."""
    ids = database.execute(f"SELECT id FROM words WHERE word {_LISTED}", (_json(words),))
    listed = _json(id_ for (id_,) in ids)
    renew(database)
    database.execute(f"DELETE FROM words WHERE id {_LISTED}", (listed,))
    database.execute("DELETE FROM packed")
    pack_if_due(database)
    places = (
        f"(key >> {ID_BITS * back} & {_ID_MASK}) {_LISTED}" for back in range(LONGEST_CONTEXT)
    )
    database.execute(
        f"DELETE FROM contexts WHERE {' OR '.join(places)}", [listed] * LONGEST_CONTEXT
    )


def look_up(database: Connection, words: Iterable[str]) -> dict[str, tuple[str, float]]:
    """Give the usual spelling and the uses of those folded words that are stored."""
    rows = database.execute(
        "SELECT word, iif(2 * capitals > uses, spelling, word), uses, state.clock - words.clock"
        f" FROM words, state WHERE word {_LISTED}",
        (_json(words),),
    )
    return {word: (spelling, uses * fading(age)) for word, spelling, uses, age in rows}


def uses_of(database: Connection, word: str) -> float:
    return look_up(database, [word]).get(word, (word, 0.0))[1]


def read_words(database: Connection) -> Iterator[tuple[str, float]]:
    """Yield each spelling with its uses."""
    rows = "SELECT word, spelling, uses, capitals, state.clock - words.clock FROM words, state"
    for word, spelling, uses, capitals, age in database.execute(rows):
        for form, count in ((word, uses - capitals), (spelling, capitals)):
            if count > 1e-3 and is_word(form):
                yield form, count * fading(age)


def read_phrases(database: Connection) -> Iterator[tuple[Phrase, float]]:
    """Yield each phrase of two or more tokens with its uses."""
    forms = {}
    for id_, word, spelling in database.execute("SELECT id, word, spelling FROM words"):
        forms[2 * id_], forms[2 * id_ + 1] = word, spelling or word
    rows = "SELECT key, state.clock - contexts.clock, followers FROM contexts, state"
    for key, age, followers in database.execute(rows):
        ids = (key >> ID_BITS * back & _ID_MASK for back in reversed(range(LONGEST_CONTEXT)))
        context = [forms[2 * id_] for id_ in ids if id_]
        for follower, uses in np.frombuffer(followers, FOLLOWERS).tolist():
            if follower in forms:
                yield (*context, forms[follower]), uses * fading(age)


def _add_words(
    database: Connection, forms: Iterable[tuple[float, str, str]], now: int, merge: bool
) -> dict[str, int]:
    """Count each form's uses towards its folded word, and give those words' ids."""
    counts: dict[str, tuple[str | None, float, float]] = {}
    for count, form, word in sorted(sorted(forms, key=itemgetter(1)), key=itemgetter(0)):
        spelling, uses, capitals = counts.get(word, (None, 0.0, 0.0))
        if form != word:
            spelling, capitals = form if count >= 0 else None, capitals + count
        counts[word] = spelling, uses + count, capitals
    query = f"SELECT word, id, spelling, uses, capitals, ? - clock FROM words WHERE word {_LISTED}"
    known = {word: row for word, *row in database.execute(query, (now, _json(counts)))}
    combine = max if merge else operator.add
    changed, new = [], []
    for word, (spelling, uses, capitals) in counts.items():
        if word not in known:
            new.append((word, *_at_least_nothing(spelling, uses, capitals)))
        elif uses or capitals:
            id_, old_spelling, old_uses, old_capitals, age = known[word]
            uses = combine(old_uses * fading(age), uses)
            capitals = combine(old_capitals * fading(age), capitals)
            changed.append((*_at_least_nothing(spelling or old_spelling, uses, capitals), id_))
    database.executemany(
        f"UPDATE words SET spelling = ?, uses = ?, capitals = ?, clock = {now} WHERE id = ?",
        sorted(changed, key=itemgetter(-1)),
    )
    _put(database, "words", f"(NULL, ?, ?, ?, ?, {now})", new)
    ids = {word: row[0] for word, row in known.items()}
    ids.update(database.execute("SELECT word, id FROM words ORDER BY id DESC LIMIT ?", (len(new),)))
    return ids


def _at_least_nothing(
    spelling: str | None, uses: float, capitals: float
) -> tuple[str | None, float, float]:
    if uses < _NO_USES:
        return None, 0, 0
    return (None, uses, 0) if capitals < _NO_USES else (spelling, uses, min(uses, capitals))


def _add_followers(
    database: Connection, keys: Integers, followers: Followers, now: int, merge: bool
) -> None:
    # A context's place among these, unlike its key, leaves room to sort by a second number too.
    distinct, places = np.unique(keys, return_inverse=True)
    rows = database.execute(
        "SELECT contexts.key, ? - clock, followers"
        " FROM json_each(?) CROSS JOIN contexts ON contexts.key = value",
        (now, _json(distinct.tolist())),
    ).fetchall()
    if rows:
        old_keys, ages, blobs = zip(*rows, strict=True)
        sizes = [len(blob) // FOLLOWERS.itemsize for blob in blobs]
        old = np.frombuffer(bytearray().join(blobs), FOLLOWERS)
        old["uses"] *= np.repeat(fading(np.array(ages)), sizes)
        places = np.append(places, distinct.searchsorted(old_keys).repeat(sizes))
        followers = np.concatenate([followers, old])
    size = int(followers["follower"].max()) + 1
    pairs, order = sort_with(joined(places, followers["follower"], size))
    firsts = np.flatnonzero(begins_run(pairs))
    uses: Floats = (np.maximum if merge else np.add).reduceat(followers["uses"][order], firsts)
    firsts, uses = firsts[uses >= _NO_USES], uses[uses >= _NO_USES]
    followers = np.empty(len(firsts), FOLLOWERS)
    places, followers["follower"] = np.divmod(pairs[firsts], size)
    followers["uses"] = uses
    # Positive floats are in the order of their bits.
    order = joined(places, 2**31 - 1 - uses.view(np.int32), 2**31).argsort(kind="stable")
    # sqlite3 takes a bytearray at once, but looks for an adapter for each piece of bytes.
    packed = bytearray(followers.take(order).tobytes())
    starts = np.flatnonzero(begins_run(places))
    ends = np.minimum(np.append(starts, len(places))[1:], starts + _MOST_FOLLOWERS)
    spans = map(slice, *(FOLLOWERS.itemsize * np.array([starts, ends])).tolist())
    written = zip(distinct[places[starts]].tolist(), map(packed.__getitem__, spans), strict=True)
    _put(database, "contexts", f"(?, {now}, ?)", written)
    if len(starts) < len(distinct):
        emptied = _json(np.delete(distinct, places[starts]).tolist())
        database.execute(f"DELETE FROM contexts WHERE key {_LISTED}", (emptied,))


def _put(database: Connection, table: str, form: str, rows: Iterable[Iterable[object]]) -> None:
    """Write many rows with each statement, which is much quicker than `executemany`."""
    values, width = chain.from_iterable(rows), form.count("?")
    while some := [*islice(values, width * _ROWS_AT_ONCE)]:
        forms = ", ".join([form] * (len(some) // width))
        database.execute(f"REPLACE INTO {table} VALUES {forms}", some)


def _json(values: Iterable[object]) -> str:
    return json.dumps(list(values))
