"""Which words may be offered to this writer, wherever they come from.

Words are judged here, and not only as they are learned, for two reasons. What is known of the
writer's spelling grows after a word is stored, and the document has words that were never stored.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.personal.sightings import REPEATED
from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import names_in
from wordpilot.engine.text.words import bare, fold


@dataclass(frozen=True)
class VettingWeights:
    # A writer is taken to misspell this share of words, as surely as if so many had been seen.
    prior_rate: float = 0.005
    prior_words: int = 1500
    # For writers who misspell these shares: the most doubt, in nats, that a new word may raise, and
    # that a name may. Nearly every unknown word of a weak speller's is a misspelling.
    rates: tuple[float, ...] = (0.005, 0.009, 0.013)
    word_doubts: tuple[float, ...] = (-1.5, -1.75, -10.0)
    name_doubts: tuple[float, ...] = (10.0, 5.0, 0.0)
    # A word that was seen once may be a password, so it waits for so many of its letters.
    letters_if_seen_once: int = 3


_WEIGHTS = VettingWeights()
# So many characters on each side of a word are searched for what marks it as a secret.
_BEFORE, _AFTER = 400, 100


class Vetting(Exclusions):
    def __init__(self, lexicon: Lexicon, usage: Usage) -> None:
        super().__init__(lexicon, usage.choices, usage.uses)
        self._usage = usage
        self._text = ""
        self._names_in_text: set[str] = set()

    def allows(self, spelling: str, typed: str, text: str) -> bool:
        """Tell whether a word may be offered for the letters `typed` after `text`."""
        word, lexicon = fold(spelling), self.lexicon
        if word in self.choices.added:
            return True
        if self.is_hidden(word) or word in lexicon.misspellings:
            return False
        if word in lexicon.model.vocabulary.ids:
            return True
        if self.is_forgotten(word) or self._accented(spelling):
            return False
        if lexicon.knows(word):
            return True
        is_early = len(typed) < _WEIGHTS.letters_if_seen_once
        if is_early and 0 < self.uses(word) < REPEATED and word not in fold(text):
            return False
        if self._is_doubted(spelling, text):
            return False
        return self.uses(word) > 0 or not _is_secret(word, text)

    def correction(self, spelling: str, text: str) -> str | None:
        """Give the folded word that a misspelling clearly stands for."""
        word = fold(spelling)
        if word in self.choices.added or self.is_hidden(word) or self.is_forgotten(word):
            return None
        return self._accented(spelling) or (
            self.lexicon.verdict(word, False).correction
            if self._is_doubted(spelling, text)
            else None
        )

    def _accented(self, spelling: str) -> str | None:
        """Give the word whose accents it lacks, even if the other language has it: "reunion"."""
        own, *others = self.lexicon.alone
        if not others or own.pack.judge_weights or spelling != (word := fold(spelling)):
            return None
        meant = own.verdict(word, False).correction
        return meant if meant and bare(meant) == word else None

    def _is_doubted(self, spelling: str, text: str) -> bool:
        word, usage, weights = fold(spelling), self._usage, _WEIGHTS
        has_capital = spelling != word
        is_name = has_capital and bool(usage.spelling(word) or spelling in self._names(text))
        is_misspelled = self.lexicon.is_misspelled(spelling, is_name)
        if is_misspelled or not self.lexicon.pack.judge_weights:
            return is_misspelled
        prior = weights.prior_rate * weights.prior_words
        rate = (usage.misspelled + prior) / (usage.judged + weights.prior_words)
        if has_capital and rate <= weights.rates[0]:
            return False
        verdict = self.lexicon.verdict(word, has_capital)
        most = np.interp(
            rate, weights.rates, weights.name_doubts if has_capital else weights.word_doubts
        )
        return verdict.sounds_alike or bool(verdict.doubt > most)

    def _names(self, text: str) -> set[str]:
        """Each key asks about the same text again."""
        if text is not self._text:
            self._text, self._names_in_text = text, names_in(text)
        return self._names_in_text


def _is_secret(word: str, text: str) -> bool:
    """Tell whether `text` has a folded word, but only where it tells a password or the like."""
    # These keep every letter in its place, as `fold` would not.
    lower, word = text.replace("İ", "I").replace("’", "'").lower(), word.replace("i̇", "i")
    start, is_secret = -1, False
    while (start := lower.find(word, start + 1)) >= 0:
        first = max(0, start - _BEFORE)
        if not (is_secret := _is_in_passage(text[first : start + _AFTER], start - first)):
            break
    return is_secret


@lru_cache(maxsize=1 << 8)
def _is_in_passage(text: str, place: int) -> bool:
    # Its patterns are slow to compile.
    from wordpilot.engine.text.secrets import secret_passages

    return any(start <= place < end for start, end in secret_passages(text))
