"""What a set of tables knows of its language: which words exist, and which are misspelled."""

import weakref
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.dictionary import looks_english
from wordpilot.engine.spelling.verdict import (
    NAME_LETTERS,
    RIGHT,
    UNLISTED_FREQUENCY,
    WRONG,
    Verdict,
)
from wordpilot.engine.text.lists import bundled_list
from wordpilot.engine.text.words import fold, stems, unstretched

if TYPE_CHECKING:
    from wordpilot.engine.spelling.judge import Judge
    from wordpilot.engine.spelling.speller import Speller

BUNDLED_MODEL = Path(str(files("wordpilot.models") / "english.msgpack"))

_WORDS_JUDGED = 500
_COMMON_WORD = 5e-4
_COMMON_PAIR = 1.5e-5
_CAPITAL_DOUBT = 0.5  # in nats


class Language:
    """May be used from several threads."""

    def __init__(
        self,
        model: Model,
        name: str,
        *,
        is_english: bool,
        misspellings: Iterable[str] = (),
        path: Path | None = None,
    ) -> None:
        self.model = model
        self.name = name
        self.path = path  # of the tables, unless they are the bundled ones
        self.is_english = is_english
        self.misspellings = frozenset(misspellings)
        self.beginning_with = lru_cache(maxsize=1 << 12)(model.vocabulary.beginning_with)
        # A cycle would keep the tables in memory long after a switch of language.
        self.verdict = lru_cache(maxsize=1 << 12)(partial(Language._verdict, weakref.proxy(self)))

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        model = Model.load(path or BUNDLED_MODEL)
        if path is None:
            misspellings = bundled_list("wordpilot.models", "misspellings.txt")
            return cls(model, "English", is_english=True, misspellings=misspellings)
        commonest = model.frequencies.argsort(kind="stable")[-_WORDS_JUDGED:].tolist()
        uses = [(model.vocabulary.tokens[n], model.frequencies.item(n)) for n in commonest]
        return cls(model, path.stem, is_english=looks_english(uses), path=path.absolute())

    @cached_property
    def speller(self) -> "Speller":
        from wordpilot.engine.spelling.index import index_for
        from wordpilot.engine.spelling.speller import Speller

        index = index_for(self.model, is_english=self.is_english)
        return Speller(index, self.model.vocabulary.word_count, is_english=self.is_english)

    @cached_property
    def _judge(self) -> "Judge":
        from wordpilot.engine.spelling.judge import Judge

        return Judge(self.model, self.speller, is_english=self.is_english)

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
        return bool(self.spelling(word)) or all(map(self.spelling, stems(word)))

    def is_misspelled(self, written: str, is_name: bool = False) -> bool:
        """Tell whether a word is likely a misspelling. `is_name`: it was used as a name."""
        word = fold(written)
        if is_name and len(word) < NAME_LETTERS and not self._is_plainly_wrong(word):
            return False  # spares most names the speller
        verdict = self.verdict(word, is_name)
        if verdict.is_misspelled and verdict != WRONG and self.is_english and written != word:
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
                chance *= model.probabilities([ids[first]]).item(ids[second])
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
        if self._is_plainly_wrong(word) or (self.is_english and not is_name and self.split(word)):
            return WRONG
        return self._judge.verdict(word, is_name=is_name)
