"""Where each letter and mark lies on the on-screen keyboard. No Qt.

A scan reaches a key in as many steps as its row and its column add up to. So the keys that are
needed most lie round the top left corner. Those are not the commonest letters: a word is picked
after its first few, so "w" is needed more than "n".
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil
from string import ascii_lowercase, digits

import numpy as np

from wordpilot.engine.ngram.model import Model

SPACE, ENTER, BACKSPACE, SHIFT = " ", "\n", "\b", "\x0e"

# Most needed first, as `benchmarks/switch_user.py --order` counts them on 7,000 words of
# the training text: AAC-style messages, chat and tweets.
_FITTED = {"en": "atoihewscnrmldpbgfuykvjxzq"}
_BORROWED = "éè"
# How far down that order the other keys come. Backspace is there for slips, which cost enough.
_RANKS = {".": 3, BACKSPACE: 9, SPACE: 15, "?": 17, ",": 23, "!": 25, SHIFT: 27, "'": 30, ENTER: 32}
_MARKS = '-:;"()/@&%+=*#$£€_<>'
_OWN_MARKS = {"es": "¿¡«»", "fr": "«»", "de": "„“", "it": "«»", "pt": "«»", "ru": "«»"}

_ROWS, _MOST_COLUMNS, _MOST_LETTERS, _MOST_RARE = 4, 12, 75, 8
_MOST_WHOLE = 64
_WORDS = 20_000  # from which other languages' letters are counted
_TYPED = 2  # letters of a word before it is picked, about
_LATER = 0.15  # the weight of a letter after those
_COMMON, _RARE = 2e-4, 2e-6  # shares of all that is typed


@dataclass(frozen=True, slots=True)
class Layout:
    letters: tuple[str, ...]  # each row's keys
    symbols: tuple[str, ...]


def layout_for(models: Sequence[Model], *, alphabetical: bool = False) -> Layout:
    """It depends on the languages alone, and never on what is learned, so keys never move."""
    alphabets = [_letters(model) for model in models] or [(_FITTED["en"], _BORROWED)]
    common, rare = ("".join(each) for each in zip(*alphabets, strict=True))
    letters = list(dict.fromkeys(common))[:_MOST_LETTERS]
    extra = "".join(_OWN_MARKS.get(model.pack.tag[:2], "") for model in models)
    extra += "".join([each for each in rare if each not in letters][:_MOST_RARE])
    marks = _MARKS + "".join(dict.fromkeys(extra))
    half = ceil(len(marks) / 2)
    symbols = (digits[1:] + "0.,", marks[:half], marks[half:])
    return Layout(_grid(letters, alphabetical), symbols)


def _grid(letters: list[str], alphabetical: bool) -> tuple[str, ...]:
    if alphabetical:
        in_order = sorted(letters, key=lambda letter: unicodedata.normalize("NFD", letter))
        keys = [SPACE, *in_order, *(key for key in _RANKS if key != SPACE)]
    else:
        keys = letters.copy()
        for key, rank in _RANKS.items():
            keys.insert(rank, key)
    rows = max(_ROWS, ceil(len(keys) / _MOST_COLUMNS))
    columns = ceil(len(keys) / rows)
    places = list(product(range(rows), range(columns)))
    if not alphabetical:
        places.sort(key=sum)
    key_at = dict(zip(places, [*keys, *_MARKS], strict=False))
    return tuple("".join(key_at[row, column] for column in range(columns)) for row in range(rows))


def _letters(model: Model) -> tuple[str, str]:
    """Give a language's letters, most needed first, and then the rare or foreign ones."""
    if fitted := _FITTED.get(model.pack.tag.partition("-")[0]):
        return fitted, _BORROWED
    weights = _weigh_letters(model)
    if _has_too_many(weights):
        whole, weights = weights, defaultdict(float)
        for letter, weight in whole.items():
            for part in unicodedata.normalize("NFD", letter):
                weights[part] += weight
    total = sum(weights.values())
    ranked = sorted((e for e in weights if weights[e] > _RARE * total), key=lambda e: -weights[e])
    script = _script(ranked[0]) if ranked else "LATIN"
    own = [each for each in ranked if _script(each) in (script, "COMBINING")]
    common = [each for each in own if weights[each] > _COMMON * total]
    rare = [each for each in dict.fromkeys(own + ranked) if each not in common]
    return "".join(common) + ascii_lowercase * (script == "LATIN"), "".join(rare)


def _has_too_many(weights: dict[str, float]) -> bool:
    """Korean syllables and Vietnamese vowels are then typed in parts, which the keyboard joins."""
    least = _COMMON * sum(weights.values())
    return sum(weight > least for weight in weights.values()) > _MOST_WHOLE


def _weigh_letters(model: Model) -> dict[str, float]:
    vocabulary, weights = model.vocabulary, defaultdict[str, float](float)
    frequencies = model.frequencies[: vocabulary.word_count]
    for word in np.argsort(-frequencies, kind="stable")[:_WORDS]:
        for place, letter in enumerate(model.pack.case.lowered(vocabulary.spellings[word]).lower()):
            if unicodedata.category(letter)[0] in "LM":
                weights[letter] += frequencies.item(word) * (1 if place < _TYPED else _LATER)
    return weights


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
