"""The neural source's tuned numbers. They stand apart, since its libraries load only when used."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class NeuralWeights:
    prior_power: float = 0.05  # the prior also scales the model's odds, by this power
    unlisted_claim: float = 3e-8  # what words outside the tables claim of each token
    least_case_share: float = 0.03
    # A second pass is spent on a token when the words that share it hold this much in doubt.
    doubt: float = 0.15
    # How likely a word that the tables lack must be, given its first letters and without them.
    least_ending: float = 0.3
    least_word: float = 5e-7
    completion: float = 1e-7  # above the dictionary's rare words, and below a good correction
