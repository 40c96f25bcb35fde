"""Carry the writer's edits from a misreading of a file over to its right reading."""

from rapidfuzz.distance import Levenshtein

# The comparison's time grows with this, times the text's length.
_MOST_CHANGES = 20_000


def carry_edits(edited: str, old: str, old_encoding: str, new: str, encoding: str) -> str | None:
    """Give `new` with the edits that made `edited` of `old`, or None if they have no sure place.

    `old` and `new` are the same bytes, read in the two encodings.
    """
    if Levenshtein.distance(old, edited, score_cutoff=_MOST_CHANGES, score_hint=32) > _MOST_CHANGES:
        return None
    reread, result = [], []
    for step in Levenshtein.opcodes(old, edited, score_hint=32):
        span = slice(step.src_start, step.src_end)
        if len(old) == len(new):
            reread.append(new[span])  # This holds even for bytes that meant nothing before.
        else:
            reread.append(old[span].encode(old_encoding, "replace").decode(encoding, "replace"))
        result.append(
            reread[-1] if step.tag == "equal" else edited[step.dest_start : step.dest_end]
        )
    return "".join(result) if "".join(reread) == new else None
