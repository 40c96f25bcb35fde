"""Which words fall under the writer's Forget and Never suggest."""

import re
from collections.abc import Callable

from wordpilot.engine.personal.choices import Choices, fingerprint
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import stems

# In a shorter word, as in "his", a last s seldom makes a plural.
_PLURAL = re.compile(".{4,}[^s]s")
# A word that is this much commoner with an s is another word: "physic" and "physics".
_MOST_PLURAL_RATIO = 20


class Exclusions:
    """Every word here is folded."""

    def __init__(self, lexicon: Lexicon, choices: Choices, uses: Callable[[str], float]) -> None:
        """`uses` gives how often the writer has used a word."""
        self.lexicon, self.choices, self.uses = lexicon, choices, uses

    def is_hidden(self, word: str) -> bool:
        never = self.choices.never
        return bool(never) and self.falls_under(word, never.__contains__)

    def is_forgotten(self, word: str) -> bool:
        forgotten = self.choices.forgotten
        return (
            bool(forgotten)
            and word not in self.choices.added
            and self.falls_under(word, lambda other: fingerprint(other) in forgotten)
        )

    def falls_under(self, word: str, is_chosen: Callable[[str], bool]) -> bool:
        """Tell whether `word` shares a chosen one's fate: "ex-baker's" goes with "baker"."""
        return any(
            is_chosen(part)
            or (_PLURAL.fullmatch(part) and is_chosen(part[:-1]) and self._is_plural(part))
            for part in {word, *stems(word)}
        )

    def _is_plural(self, word: str) -> bool:
        """It is none if the shorter word is only a typo of it, as "alway" is."""
        singular, lexicon = word[:-1], self.lexicon
        if lexicon.spelling(singular):
            return lexicon.frequency(word) < _MOST_PLURAL_RATIO * lexicon.frequency(singular)
        return not (
            lexicon.spelling(word)
            or word in self.choices.added
            or self.uses(word) > self.uses(singular)
        )
