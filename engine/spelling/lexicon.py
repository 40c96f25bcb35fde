"""The words of a set of tables and of its pack's dictionary, and which others are misspelled."""

import weakref
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wordpilot.engine.language.choice import AMERICAN, BRITISH
from wordpilot.engine.language.english import TABLES
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.packs import pack_for
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.verdict import (
    NAME_LETTERS,
    RIGHT,
    UNLISTED_FREQUENCY,
    WRONG,
    Verdict,
)
from wordpilot.engine.text.lists import read_list
from wordpilot.engine.text.words import fold, stems, unstretched

if TYPE_CHECKING:
    from wordpilot.engine.spelling.judge import Judge
    from wordpilot.engine.spelling.speller import Speller
    from wordpilot.engine.spelling.twins import Twins

_COMMON_WORD = 5e-4
_COMMON_PAIR = 1.5e-5
_CAPITAL_DOUBT = 0.5  # in nats


class Lexicon:
    """May be used from several threads."""

    def __init__(self, model: Model, path: Path | None = None) -> None:
        """`path` is where the tables were read."""
        self.model, self.pack, self.path = model, model.pack, path and path.absolute()
        self.name = path.stem if path and path != self.pack.tables else self.pack.name
        listed = self.pack.misspellings if path == self.pack.tables else None
        self.misspellings = frozenset(read_list(listed) if listed else ())
        self.beginning_with = lru_cache(maxsize=1 << 12)(
            lambda letters: model.vocabulary.beginning_with(model.pack.case.lowered(letters))
        )
        # A cycle would keep the tables in memory long after a switch of language.
        self.verdict = lru_cache(maxsize=1 << 12)(partial(Lexicon._verdict, weakref.proxy(self)))

    @classmethod
    def load(cls, path: Path | None = None, tag: str = "") -> Self:
        """Read the tables at `path`, or the bundled English ones. `tag` overrides their own."""
        model = Model.load(path or TABLES)
        if tag not in ("", model.pack.tag):
            model = replace(model, pack=pack_for(tag))
        return cls(model, path or TABLES)

    @property
    def alone(self) -> "tuple[Lexicon, ...]":
        """Each language that is in use, this one first, knowing only its own words."""
        return (self,)

    @property
    def neural_pack(self) -> LanguagePack:
        """Of the languages in use, the one that the neural model knows best."""
        packs = (each.pack for each in self.alone)
        return max(packs, key=lambda pack: (bool(pack.neural_models), pack.tables == TABLES))

    @cached_property
    def speller(self) -> "Speller":
        from wordpilot.engine.spelling.index import index_for
        from wordpilot.engine.spelling.speller import Speller

        return Speller(index_for(self.model), self.model.vocabulary.word_count, self.pack)

    @cached_property
    def twins(self) -> "Twins | None":
        """British and American English each put their own spellings first."""
        if self.pack.tag not in (BRITISH, AMERICAN):
            return None
        from wordpilot.engine.spelling.twins import Twins

        return Twins(weakref.proxy(self))

    @cached_property
    def _judge(self) -> "Judge":
        from wordpilot.engine.spelling.judge import Judge

        return Judge(self.model, self.speller)

    def spelling(self, word: str) -> str | None:
        """Give a folded word's usual case; None if both tables and dictionary lack it."""
        number = self.model.vocabulary.ids.get(word)
        if number is None:
            return self.speller.rare(word)
        return None if word in self.misspellings else self.model.vocabulary.spellings[number]

    def frequency(self, word: str) -> float:
        number = self.model.vocabulary.ids.get(word)
        return UNLISTED_FREQUENCY if number is None else self.model.frequencies.item(number)

    def is_common(self, word: str) -> bool:
        return self.frequency(word) > _COMMON_WORD

    def knows(self, word: str) -> bool:
        """Tell whether a folded word is known, or is a compound or possessive of known ones."""
        if self.spelling(word):
            return True
        forms = self.pack.case.readings(word)
        return any(self.spelling(form) or all(map(self.spelling, stems(form))) for form in forms)

    def is_misspelled(self, written: str, is_name: bool = False) -> bool:
        """Tell whether a word is likely a misspelling. `is_name`: it was used as a name."""
        word = fold(written)
        if is_name and len(word) < NAME_LETTERS and not self._is_plainly_wrong(word):
            return False  # spares most names the speller
        verdict = self.verdict(word, is_name)
        if (
            verdict.is_misspelled
            and verdict != WRONG
            and self.pack.judge_weights
            and written != word
        ):
            # At a sentence's start, too, a word with a capital may be a name.
            return self.verdict(word, True).doubt > _CAPITAL_DOUBT
        return verdict.is_misspelled

    def split(self, word: str) -> tuple[str, str] | None:
        """Give the two common words that were run together in a folded one, as in "alot"."""
        ids, model = self.model.vocabulary.ids, self.model
        cuts = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
        for first, second in (pair for pair in cuts if pair[0] in ids and pair[1] in ids):
            chance = model.frequencies.item(ids[first])
            if chance > _COMMON_PAIR:
                chance *= model.after([ids[first]], ids[second])
                if chance > _COMMON_PAIR:
                    return first, second
        return None

    def _is_plainly_wrong(self, word: str) -> bool:
        return word in self.misspellings or any(map(self.spelling, unstretched(word)))

    def _verdict(self, word: str, is_name: bool) -> Verdict:
        """Weigh whether a folded word is a misspelling rather than a new word."""
        if self.knows(word):
            return RIGHT
        if (parts := stems(word)) != [word]:
            verdicts = (self.verdict(part, is_name) for part in parts)
            worst = max(verdicts, key=lambda verdict: (verdict.is_misspelled, verdict.doubt))
            return worst._replace(correction=None)
        if self._is_plainly_wrong(word) or (
            self.pack.dictionary and not is_name and self.split(word)
        ):
            return WRONG
        return self._judge.verdict(word, is_name=is_name)


class Beside(Lexicon):
    """One language while another is in use too. A word that is right in either is right."""

    def __init__(self, own: Lexicon, other: Lexicon) -> None:
        super().__init__(own.model, own.path)
        self._own, self._other = own, other

    @property
    def alone(self) -> tuple[Lexicon, ...]:
        return self._own, self._other

    @cached_property
    def speller(self) -> "Speller":
        return self._own.speller

    def knows(self, word: str) -> bool:
        # A list of another language's words may well hold this one's common misspellings.
        return self._own.knows(word) or (word not in self.misspellings and self._other.knows(word))
