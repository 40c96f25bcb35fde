"""What speaks for a rival against the words as written, and how much each part counts."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordpilot.engine.base.arrays import Floats


class Evidence(NamedTuple):
    """A weighted sum of these is the log odds of the rival over what is written."""

    bias: float = 1

    # The two spellings.
    slips: float = 0  # their cost, in nats
    edits: float = 0
    edit_share: float = 0  # for each letter
    sound_edits: float = 0  # between the phonetic keys
    plain_edits: float = 0  # between the plain respellings
    consonant_edits: float = 0
    same_by_ear: float = 0
    same_start: float = 0
    same_end: float = 0
    letters_left_out: float = 0  # and nothing else is wrong
    cut_short: float = 0  # and those are the last
    letters_added: float = 0
    rearranged: float = 0
    stray_letters: float = 0  # that the rival has nowhere
    shortness: float = 0

    # The kind of change.
    confusion: float = 0
    confusion_slips: float = 0
    ending_added: float = 0
    ending_changed: float = 0
    irregular_form: float = 0
    apostrophe_added: float = 0
    apostrophe_dropped: float = 0
    joins: float = 0
    joins_loosely: float = 0  # and mends the spelling too
    splits: float = 0
    doubled: float = 0
    article: float = 0  # 1 if the next word surely takes it, and -1 if it surely does not

    # The words. Frequencies are logarithms.
    frequency: float = 0
    written_frequency: float = 0
    is_unlisted: float = 0
    name_for_word: float = 0
    word_for_name: float = 0
    written_as_name: float = 0

    # The text round about.
    recurs: float = 0
    written_recurs: float = 0
    error_rate: float = 0
    beside_unknown: float = 0

    # Gains in log probability: of the rival itself, of the token after it, and of later ones.
    tables_here: float = 0
    tables_next: float = 0
    tables_later: float = 0
    tables_lesser: float = 0  # of the first two: a true correction fits on both sides
    neural_here: float = 0
    neural_next: float = 0
    neural_later: float = 0
    neural_lesser: float = 0
    # What the neural model tells with no further pass.
    first_token: float = 0  # the gain of that alone
    surprise_after: float = 0  # at the next tokens of the draft


COLUMN = {name: number for number, name in enumerate(Evidence._fields)}
# Each stage knows more than the last, and has weights for misspellings and for real words.
STAGES = ("tables", "skim", "neural")
KINDS = ("real", "misspelled")

_UNFITTED = Evidence(bias=10, slips=-1, tables_here=0.6, tables_next=0.5, recurs=1)


@cache
def read_weights(path: Path | None) -> dict[str, Floats]:
    """Give each stage's weights, with a row for each of the `KINDS`."""
    if path is None:
        return dict.fromkeys(STAGES, np.array([_UNFITTED] * len(KINDS)))
    _, *lines = map(str.split, path.read_text(encoding="utf-8").splitlines())
    by_name = {name: numbers for name, *numbers in lines}
    table = np.array([by_name[name] for name in COLUMN], float).T
    return dict(zip(STAGES, np.split(table, len(STAGES)), strict=True))


def set_gains(evidence: Floats, model: str, gains: Floats) -> None:
    """Enter a model's gains: a row for each rival, with those here, next and later."""
    first = COLUMN[f"{model}_here"]
    evidence[:, first : first + 3] = gains
    evidence[:, first + 3] = gains[:, :2].min(axis=1)
