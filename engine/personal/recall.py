"""The writer's repeated sentences and kept messages, as phrases for the cursor."""

import weakref
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from sqlite3 import Connection
from typing import Any

from wordpilot.engine.personal import messages
from wordpilot.engine.personal.history import History
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.personal.repertoire import Repertoire
from wordpilot.engine.personal.routes import RecallWeights, Route, Saying, next_route
from wordpilot.engine.personal.screening import Screen
from wordpilot.engine.personal.sentences import BULLETS, LONGEST_SENTENCE, wording
from wordpilot.engine.personal.store import Store
from wordpilot.engine.text.case import with_capital
from wordpilot.engine.text.context import last_chunk, typed_word
from wordpilot.engine.text.edits import needs_space
from wordpilot.engine.text.words import ends_sentence

_MOST_CHIPS = 3
_REMEMBERED = 1 << 10
_OPENERS = BULLETS + '"“„«(¿¡'
_STAMP = "SELECT clock, edition FROM state"


class Recall:
    """Use it from one thread."""

    def __init__(self, profile: Profile, history: History, weights: RecallWeights) -> None:
        self._profile, self._history, self._weights = profile, history, weights
        self._stamps: object = None
        self._sayings = Repertoire(weights)
        self._others = 0.0  # the weight of all sentences that are not among them
        self._forget_routes()

    def phrases(self, text: str, count: int) -> list[str]:
        """Give up to `count` likely ways to go on, from the start of the last word or number."""
        route = self._route_at(text, min(count, _MOST_CHIPS)) if count > 0 else None
        found = (_for_place(words, text) for words in route.offers) if route else ()
        return list(filter(None, found))

    def rest(self, text: str) -> list[str]:
        """Give the words that finish a sentence which is fairly sure, and otherwise none."""
        route = self._route_at(text, _MOST_CHIPS - 1)
        if not route or typed_word(text) is None or _awaits_space(text):
            return []
        words = _for_place(route.sure, text).split()
        return words if len(words) > 1 else []

    def _route_at(self, text: str, count: int) -> Route | None:
        self._catch_up()
        if not self._sayings:
            return None
        for start in self._beginnings(text):
            begun = wording(start)
            if self._sayings.beginning_with(begun) and (route := self._replay(begun, count)).offers:
                return route
        return None

    def _beginnings(self, text: str) -> Iterator[str]:
        """Yield the line's last sentences together, then ever fewer: a message may have several.

        One may also follow a comma, as in "Anna, can you", once two of its words are written.
        """
        line = text[-LONGEST_SENTENCE:].rpartition("\n")[2]
        chunks = line.split()
        is_between_words = not line[-1:].strip() or _awaits_space(line)
        abbreviations = self._profile.lexicon.pack.abbreviations
        starts = [0] * (len(line) < LONGEST_SENTENCE) + [
            number
            for number, chunk in enumerate(chunks if is_between_words else chunks[:-1], 1)
            if (chunk[-1] in ",:;" and len(chunks) - number + is_between_words > 2)
            or (not chunk[-1].isalnum() and ends_sentence(chunk, abbreviations))
        ]
        for start in starts:
            yield (" ".join(chunks[start:]) + " " * is_between_words).lstrip(_OPENERS)

    def _replay(self, begun: str, count: int) -> Route:
        """Go through the earlier keys, to find which phrases the writer has passed over."""
        passed: frozenset[str] = frozenset()
        place = 0
        while place < len(begun):
            shown = self._route(begun[:place], passed, count).wordings
            taken = [len(each) + 1 for each in shown if begun.startswith(f"{each} ")]
            place = max(taken, default=begun.find(" ", place) + 1 or place + 1)
            passed = frozenset(each for each in (*passed, *shown) if each.startswith(begun[:place]))
        return self._route(begun, passed, count)

    def _find_route(self, begun: str, passed: frozenset[str], count: int) -> Route:
        sayings, others = self._sayings.beginning_with(begun), self._others
        return next_route(sayings, begun, passed, count, others, self._barred_to, self._weights)

    def _catch_up(self) -> None:
        profile = self._profile
        stores = dict.fromkeys((profile.store, profile.shared))
        stamps = [_peek(store, lambda it: it.execute(_STAMP).fetchall()) for store in stores]
        if stamps == self._stamps:
            return
        seen_once = _peek(profile.store, self._sayings.read_repeated)
        kept = _peek(profile.shared, messages.read)
        if None in (*stamps, seen_once, kept):
            return  # Another copy is making a change.
        self._stamps = stamps
        self._history.catch_up()
        if seen_once == ():
            self._sayings.drop_repeated()
        self._sayings.use_messages(list(kept))
        self._others = self._weights.new_sentences + min(seen_once or 0, self._weights.most_new)
        self._forget_routes()

    def _forget_routes(self) -> None:
        screen = Screen(self._profile.lexicon, self._history.usage)
        self._barred_to: Callable[[Saying], int] = cache(screen.barred_to)
        self._route = lru_cache(_REMEMBERED)(partial(Recall._find_route, weakref.proxy(self)))


def _peek(store: Store, query: Callable[[Connection], Any]) -> Any:
    """Give None only if the store is busy. One that does not exist holds nothing."""
    found = store.peek(query)
    return () if found is None and not store.is_open else found


def _awaits_space(text: str) -> bool:
    return typed_word(text) == "" and needs_space(text)


def _for_place(phrase: str, text: str) -> str:
    """Leave out a quote or the like that is typed already, and keep a capital that was typed."""
    if (typed := typed_word(text)) is None:
        return phrase if phrase.startswith(last_chunk(text)) else ""
    if lead := "" if _awaits_space(text) else last_chunk(text).removesuffix(typed):
        phrase = phrase.removeprefix(lead) if phrase.startswith(lead) else phrase.lstrip(_OPENERS)
    elif typed:
        phrase = phrase.lstrip(_OPENERS)
    first, space, rest = phrase.partition(" ")
    if not (first and wording(first).startswith(wording(typed))):
        return ""
    return (with_capital(first) if typed[:1].isupper() else first) + space + rest
