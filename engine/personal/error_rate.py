"""The store's tally of the writer's words, and of the misspellings among them."""

from collections import Counter
from sqlite3 import Connection

from wordpilot.engine.personal import counts
from wordpilot.engine.personal.choices import renew
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import is_word

# To estimate the tally, so many unknown words are judged.
_SAMPLE = 300
# The plainest misspellings were never stored, so each doubted use stands for so many.
_PER_DOUBTED_USE = 2.5
# The estimate counts as no more words than this, so that new writing soon corrects it.
_MOST_ESTIMATED = 5000


def tally(database: Connection, tokens: list[str], withdrawn: list[str]) -> None:
    change = Counter(tokens)
    change.subtract(Counter(withdrawn))
    misspelled = change[counts.MISSPELLED]
    judged = misspelled + sum(uses for token, uses in change.items() if is_word(token))
    kept = counts.fading(max(0, judged))
    database.execute(
        "UPDATE state SET judged = max(0, judged * ? + ?), misspelled = max(0, misspelled * ? + ?)",
        (kept, judged, kept, misspelled),
    )


def is_lacking(database: Connection) -> bool:
    """An export has no tally, and nor had a store of version 2."""
    query = "SELECT 1 FROM state WHERE judged = 0 AND EXISTS (SELECT 1 FROM words WHERE uses > 1)"
    return bool(database.execute(query).fetchall())


def estimate(database: Connection, lexicon: Lexicon) -> None:
    """Make up a lacking tally from the words that are stored."""
    if not is_lacking(database):
        return
    words = dict(counts.read_words(database))
    listed = lexicon.model.vocabulary.ids
    unlisted = [word for word in words if word.islower() and word not in listed]
    step = len(unlisted) // _SAMPLE + 1
    doubted = [word for word in unlisted[::step] if lexicon.verdict(word, False).doubt > 0]
    total = sum(words.values()) + 1
    judged = min(total, _MOST_ESTIMATED)
    uses = sum(map(words.__getitem__, doubted)) * judged / total
    # One misspelling, however often it comes, makes no weak speller.
    misspelled = _PER_DOUBTED_USE * step * min(uses, len(doubted))
    database.execute("UPDATE state SET judged = ?, misspelled = ?", (judged, misspelled))
    renew(database)
