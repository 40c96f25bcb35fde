"""What is thought of a word's spelling. It stands apart from the judge, which is slow to import."""

import math
from typing import NamedTuple

UNLISTED_FREQUENCY = 5e-9  # of a word that the tables lack
# A shorter name is too often one slip from another to be called a misspelling for sure.
NAME_LETTERS = 7


class Verdict(NamedTuple):
    doubt: float  # the log likelihood ratio, in nats, of a misspelling to a new word
    is_misspelled: bool  # whoever wrote it
    correction: str | None = None  # folded, and only where one is clear
    sounds_alike: bool = False  # it is one letter from the correction, and is said the same


RIGHT = Verdict(-math.inf, False)
WRONG = Verdict(math.inf, True)
