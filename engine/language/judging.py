"""What a language's judge of misspellings weighs. tools/train_judge.py fits the weights."""

from dataclasses import dataclass
from typing import NamedTuple


class Features(NamedTuple):
    """Of an unknown word and its best match, or a weight for each."""

    bias: float
    score: float  # the log of the speller's, for the match
    frequency: float  # the log of the match's
    letters: float
    short: float  # the letters that it lacks, if it is short
    surprise: float  # of its letters, in nats
    edits: float  # for each letter
    one_slip: float  # it is at most one edit from the match
    common_slip: float  # that, times how common the match is
    rearranged: float  # it has the match's own letters
    same_key: float
    same_sound: float
    same_start: float
    extends: float  # it is the match with more at one end
    clipped: float  # it is the match's beginning
    near_a_name: float
    compound: float  # it is two known words
    ends_in_word: float
    affixed: float
    no_vowel: float


@dataclass(frozen=True)
class Regressions:
    """Two logistic regressions, and what their features need to know of the language."""

    words: Features
    names: Features
    vowels: str
    prefixes: str  # these two are alternatives in a regular expression
    suffixes: str
