"""Put one country's spelling first: "colour" takes the odds of "color", or the other way round."""

from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from wordpilot.engine.language.choice import BRITISH
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.text.lists import MODELS, read_list
from wordpilot.engine.text.words import bare

if TYPE_CHECKING:
    from wordpilot.engine.spelling.lexicon import Lexicon

_KEPT = 0.01  # of its odds, for a writer who types the other spelling after all
# A spelling that the tables lack is rare, and comes in after so many of its letters.
_LETTERS = 3


class Twins:
    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon, vocabulary = lexicon, lexicon.model.vocabulary
        pairs = (entry.split(":") for entry in read_list(MODELS / "twins.txt"))
        pairs = (pair if lexicon.pack.tag == BRITISH else pair[::-1] for pair in pairs)
        self.ours = {other: ours.lstrip("*") for other, ours in pairs if other[0] != "*"}
        ids = vocabulary.ids
        listed = {ids[other]: ours for other, ours in self.ours.items() if other in ids}
        self._from = np.array([*listed], np.intp)
        self._to = np.array(
            [ids.get(ours, vocabulary.unknown) for ours in listed.values()], np.intp
        )
        self._unlisted: dict[str, dict[str, int]] = defaultdict(dict)  # by their first letters
        for number, ours in listed.items():
            if ours not in ids:
                self._unlisted[ours[:_LETTERS]][ours] = number

    def gives_way(self, word: str, typed: str) -> bool:
        """A folded word in the other spelling waits until letters show that it is meant."""
        if not (ours := self.ours.get(word)):
            return False
        letters = bare(typed)
        return bare(ours).startswith(letters) or not bare(word).startswith(letters)

    def may_begin_name(self, token: str) -> bool:
        """A name keeps its spelling in any country: "Pearl Harbor", "Mr Gray"."""
        return token.istitle() and not self._lexicon.is_common(token.lower())

    def preferred(self, odds: Distribution, previous: str, letters: str = "") -> Distribution:
        """Give our spellings the odds of the others. Those that may be names keep theirs too."""
        moved = odds.listed[self._from] * (1 - _KEPT)
        listed, ids = odds.listed.copy(), self._lexicon.model.vocabulary.ids
        if not self.may_begin_name(previous):
            listed[self._from] -= moved
            names = [ids[word] for word in odds.spellings if word in self.ours and word in ids]
            listed[names] = odds.listed[names]
        np.add.at(listed, self._to, moved)
        rare = {ours: odds.listed.item(n) for ours, n in self._unlisted.get(letters, {}).items()}
        rare = {ours: gain + odds.unlisted.get(ours, 0.0) for ours, gain in rare.items()}

        def narrow(typed: str) -> Distribution | None:
            sharper, first = odds.narrow(typed) if odds.narrow else None, bare(typed)[:_LETTERS]
            if sharper or (first != letters and first in self._unlisted):
                return self.preferred(sharper or odds, previous, first)
            return None

        return replace(odds, listed=listed, unlisted={**odds.unlisted, **rare}, narrow=narrow)
