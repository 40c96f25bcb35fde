"""How much better each rival fits its neighbours than what is written, by the word tables."""

import math
from collections.abc import Sequence

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.proofread.draft import Draft, Site
from wordpilot.engine.proofread.evidence import set_gains
from wordpilot.engine.spelling.lexicon import Lexicon

# In tokens. A rival has one or two of its own.
BEFORE, AFTER = 4, 3
_WIDTH = BEFORE + 2 + AFTER


def add_table_gains(sites: Sequence[Site], draft: Draft, lexicon: Lexicon) -> None:
    vocabulary = lexicon.model.vocabulary
    ids, unknown = vocabulary.ids, vocabulary.unknown
    unknown_share = lexicon.model.frequencies.item(unknown)
    rows: list[list[int]] = []
    parts: list[tuple[int, int, float]] = []  # a row's own tokens, those after, and its rarity
    baselines: list[int] = []  # for each row, the row of what is written

    def add_row(before: list[int], words: str, after: list[int]) -> None:
        own = [ids.get(word, unknown) for word in words.split()]
        # The tables have one token for all the words that they lack.
        rarity = own.count(unknown) * math.log(lexicon.frequency("") / unknown_share)
        rows.append((before + own + after + [unknown] * _WIDTH)[:_WIDTH])
        parts.append((len(own), len(after), rarity))

    rival_rows = []
    for site in sites:
        words, span = draft.without(site), None
        for first, last, rival in site.rivals:
            if span != (first, last):
                span, baseline = (first, last), len(rows)
                earlier = " ".join(words[max(0, first - BEFORE) : first]).split()
                before = ([unknown] * BEFORE + [*map(vocabulary.find, earlier)])[-BEFORE:]
                after = [*map(vocabulary.find, " ".join(words[last : last + AFTER]).split())][
                    :AFTER
                ]
                add_row(before, " ".join(draft.written[first:last]), after)
            baselines.append(baseline)
            rival_rows.append(len(rows))
            add_row(before, rival, after)
    fits = _fits(np.log(lexicon.model.along(np.array(rows))), np.array(parts))
    ends = np.cumsum([len(site.rivals) for site in sites])
    for site, gains in zip(sites, np.split(fits[rival_rows] - fits[baselines], ends), strict=False):
        set_gains(site.evidence, "tables", gains)


def _fits(logs: Floats, parts: Floats) -> Floats:
    """Give each row's log probabilities: of its own tokens, of the next, and of the later ones."""
    own, after, rarity = parts.T[:, :, None]
    steps = np.arange(_WIDTH) - BEFORE - own  # 0 at the next token
    logs = logs * (steps >= -own) * (steps < after)
    here, following, later = (
        (logs * part).sum(axis=1) for part in (steps < 0, steps == 0, steps > 0)
    )
    return np.column_stack((here + rarity[:, 0], following, later))
