"""A text that the writer answers or writes about, in a form that is quick to look things up in."""

from dataclasses import dataclass

import numpy as np

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.text.words import fold

MOST_CHARACTERS = 1_000_000
# A commoner word tells little of a passage, and is slow to look up.
_MOST_USES = 300


class TopicError(WordPilotError):
    """The text is too long to be a topic."""


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise TopicError(
            f"The text to write about has more than {MOST_CHARACTERS:,} characters. Use a part."
        )


@dataclass(frozen=True, eq=False)
class Topic:
    """It holds no secrets, and belongs to no language's tables."""

    passages: list[str]  # a few sentences each; joined, they are the text
    numbers: dict[str, int]  # of each folded token, in the order of the numbers
    tokens: Integers  # the whole text
    starts: Integers  # of each passage in `tokens`, and then their end
    uses: Floats  # by number
    rarity: Floats  # by number: the log of passages to a use; 0 for a mark
    index: Integers  # the places in `tokens`, by number and then in order
    index_starts: Integers  # of each number in `index`, and then their end
    passage_at: Integers  # for each place
    spellings: dict[str, str]  # of the folded words that the text writes with capitals
    names: frozenset[str]  # those of them that have capitals in mid-sentence
    likely_names: frozenset[str]  # and those that stand as a name does in a signature
    length: int  # of the passages together

    def places(self, number: int) -> Integers:
        return self.index[self.index_starts.item(number) : self.index_starts.item(number + 1)]

    def likeness(self, tokens: list[str]) -> Floats:
        """Score each passage by the rare words that it shares with `tokens`."""
        scores = np.zeros(len(self.passages), np.float32)
        for number in {self.numbers.get(fold(token), 0) for token in tokens}:
            if self.uses.item(number) < _MOST_USES:
                scores[self.passage_at.take(self.places(number))] += self.rarity.item(number)
        return scores

    def excerpt(self, tokens: list[str], most: int) -> str:
        """Give the passages that suit `tokens` best, in their order and in `most` characters."""
        if self.length <= most:
            return "".join(self.passages)
        # Of equals the last is taken, as it would be if the text stood above the writer's.
        chosen = []
        for number in self.likeness(tokens).argsort(kind="stable")[::-1][:most].tolist():
            if (most := most - len(self.passages[number])) < 0:
                break
            chosen.append(number)
        return "".join(self.passages[number] for number in sorted(chosen))
