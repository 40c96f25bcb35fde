"""The topic's tuned numbers. They stand apart, since its code loads only when used."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TopicWeights:
    word: float = 0.3
    word_prior: float = 300.0  # so many more tokens share that weight: short texts say less
    fit: float = 0.8  # how far a word must still suit its place: 0 not at all, 1 fully
    # So many passages that are most like the writer's last tokens get this share of that weight.
    near_passages: int = 12
    near_tokens: int = 80
    near_share: float = 0.4
    phrases: tuple[float, ...] = (0.1, 0.3, 0.6, 0.6)  # after the last one, two, … tokens
    phrase_prior: float = 3.0
    rarity: float = 0.45  # what followed a rare word recurs more than what followed "the"
    late_word: float = 0.1  # as `word`, for one that joins by its letters
    beside_neural: float = 0.1
