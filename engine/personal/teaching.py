"""Count a lesson's lines in the store, in place of an earlier lesson's if need be.

An unknown word is one that neither tables nor dictionary have. It may be a password that nothing
marked, so its first use is part of no phrase, and in lower case is kept only as a sighting.
"""

from collections import defaultdict
from collections.abc import Container, Mapping
from itertools import chain, compress, count
from sqlite3 import Connection

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.personal import counts, error_rate, sightings
from wordpilot.engine.personal.counts import LONGEST_CONTEXT, MISSPELLED, NOTHING, Phrases
from wordpilot.engine.personal.lessons import Line
from wordpilot.engine.personal.own_case import with_own_case
from wordpilot.engine.personal.verdicts import Use, Verdicts
from wordpilot.engine.text.words import SENTENCE_START, UNKNOWN, fold, is_word

_ONCE = 0.5  # A faded count above this still stands for a use.


def teach(
    database: Connection,
    verdicts: Verdicts,
    added: Container[str],
    lines: list[Line],
    withdrawn: list[Line],
    *,
    pack: bool = True,
) -> bool:
    """Tell whether any word fell to nothing, and was removed."""
    lexicon = verdicts.lexicon
    words = {*map(fold, filter(is_word, set(chain(*lines, *withdrawn))))}
    unknown = {word for word in words if word not in added and not verdicts.knows(word)}
    stored = counts.look_up(database, unknown)
    sighted = sightings.among(database, unknown - stored.keys())
    spellings = {word: spelling for word, (spelling, _) in stored.items()}
    new, old = (with_own_case(each, lexicon, spellings) for each in (lines, withdrawn))
    error_rate.tally(database, new, old)

    new_places, old_places = _places(new, unknown), _places(old, unknown)
    lone: defaultdict[str, float] = defaultdict(float)  # uses that are part of no phrase
    concealed = set()
    for word in unknown:
        spelling, uses = stored.get(word, (word, float(word in sighted)))
        lone[word] += word in sighted
        earlier = max(0.0, uses - len(old_places[word]))
        if earlier < _ONCE:
            for tokens, places, sign in ((old, old_places[word], -1), (new, new_places[word], 1)):
                if places:
                    spelling, tokens[places[0]] = tokens[places[0]], UNKNOWN
                    lone[spelling] += sign
        total = earlier + len(new_places[word])
        if _ONCE < total < sightings.REPEATED and spelling == word and _conceals(word, verdicts):
            concealed.add(word)
            lone[word] -= total
    sightings.drop(database, sighted - concealed)
    sightings.note(database, concealed - sighted)

    phrases = _difference(new, old, {form: uses for form, uses in lone.items() if uses})
    counts.add(database, phrases, pack=pack)
    lessened = {fold(phrases.forms[number]) for number in phrases.rows[phrases.uses < 0, 0]}
    left = counts.look_up(database, lessened)
    if gone := [word for word, (_, uses) in left.items() if not uses and word not in added]:
        counts.remove(database, gone)
    return bool(gone)


def _conceals(word: str, verdicts: Verdicts) -> bool:
    """Without a dictionary, too many ordinary words are unknown."""
    return bool(verdicts.lexicon.pack.dictionary) and not verdicts.of(Use(word)).leads_to_rare_word


def _places(tokens: list[str], words: Container[str]) -> defaultdict[str, list[int]]:
    forms = {token for token in set(tokens) if fold(token) in words}
    places = defaultdict(list)
    for place in compress(count(), map(forms.__contains__, tokens)):
        places[fold(tokens[place])].append(place)
    return places


def _difference(new: list[str], old: list[str], lone: Mapping[str, float]) -> Phrases:
    tokens = [*new, *old, *(token for form in lone for token in (UNKNOWN, form))]
    signs = np.repeat([1.0, -1.0], [len(new), len(old)])
    phrases = _phrases(tokens, np.append(signs, np.repeat([*lone.values()], 2)))
    if not old:
        return phrases
    rows, groups = np.unique(phrases.rows, axis=0, return_inverse=True)
    uses = np.bincount(groups.ravel(), phrases.uses, len(rows))
    return Phrases(phrases.forms, rows[uses != 0], uses[uses != 0])


def _phrases(tokens: list[str], uses: Floats) -> Phrases:
    """Give each word, alone and after the tokens before it in its sentence."""
    folded = {token: fold(token) for token in dict.fromkeys(tokens)} | {MISSPELLED: UNKNOWN}
    forms = [*dict.fromkeys([SENTENCE_START, UNKNOWN, *folded, *folded.values()])]
    numbers = {form: number for number, form in enumerate(forms)}
    written = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
    as_context = np.array([numbers[folded.get(form, form)] for form in forms], np.int32)[written]
    places = np.flatnonzero(np.array([*map(is_word, forms)])[written])
    rows = np.full((len(places), LONGEST_CONTEXT + 1), NOTHING, np.int32)
    rows[:, 0] = written[places]
    found, found_uses = [rows], [uses[places]]
    for back in range(1, LONGEST_CONTEXT + 1):
        goes_on = rows[:, back - 1] != numbers[SENTENCE_START]
        goes_on &= as_context.take(places - back, mode="clip") != numbers[UNKNOWN]
        rows, places = rows[goes_on], places[goes_on]
        rows[:, back] = as_context[places - back]
        found.append(rows)
        found_uses.append(uses[places])
    return Phrases(forms, np.concatenate(found), np.concatenate(found_uses))
