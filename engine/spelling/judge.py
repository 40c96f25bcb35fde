"""Tell an unknown word that is a misspelling from one that is merely new."""

import math

from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.index import letters_of
from wordpilot.engine.spelling.shapes import Shapes
from wordpilot.engine.spelling.speller import Speller

# The evidence is the log score of the word's best match, plus these multiples of its letters, its
# surprise and the match's log frequency. They were fitted to tell listed misspellings from rare
# words, technical terms and names.
_BY_LETTER, _BY_SURPRISE, _BY_FREQUENCY = 0.79, 0.43, 0.89
_MOST_LETTERS = 9
_FOR_CAPITAL = -2.5
_ENOUGH = -13.5
_UNLISTED_FREQUENCY = 5e-9
# A word that is used as a name can only be a misspelling of a known name, and a long one.
_NAME_LETTERS = 7
# Without a dictionary most rare words are near a common one. Only a long word that is one slip
# from a common one counts, and another ending is no slip.
_PLAIN_LETTERS, _PLAIN_SCORE, _ENDING = 6, -16.3, 2


class Judge:
    def __init__(self, model: Model, speller: Speller, *, is_english: bool) -> None:
        self._model = model
        self._speller = speller
        self._shapes = Shapes(speller.runs) if is_english else None

    def doubt(self, word: str, *, has_capital: bool, is_name: bool) -> float:
        """Give the evidence, in nats, that an unknown, folded `word` is a misspelling."""
        if not self._shapes and (is_name or len(word) < _PLAIN_LETTERS):
            return -math.inf
        if is_name and len(word) < _NAME_LETTERS:
            return -math.inf
        vocabulary, frequencies = self._model.vocabulary, self._model.frequencies
        matches = self._speller.matches(word, frequencies, {}, finished=True)
        best = max(matches, key=matches.__getitem__, default=None)
        if best is None:
            return -math.inf
        score, number = math.log(matches[best]), vocabulary.ids.get(best)
        if not self._shapes:
            return score - _PLAIN_SCORE if word[-_ENDING:] == best[-_ENDING:] else -math.inf
        is_near_a_name = number is not None and vocabulary.spellings[number] != best
        if is_name and not is_near_a_name:
            return -math.inf
        frequency = _UNLISTED_FREQUENCY if number is None else frequencies.item(number)
        return (
            score
            + _BY_LETTER * min(len(word), _MOST_LETTERS)
            + _BY_SURPRISE * self._shapes.surprise(letters_of(word))
            + _BY_FREQUENCY * math.log(frequency)
            + _FOR_CAPITAL * has_capital
            - _ENOUGH
        )
