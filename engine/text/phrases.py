"""Follow a suggested phrase while the writer types along it."""

from collections.abc import Sequence

from wordpilot.engine.text.context import before_word
from wordpilot.engine.text.words import fold


def rest_of_phrase(words: Sequence[str], offered_at: str, before: str) -> tuple[list[str], str]:
    """Give the words still to be picked and their untyped text; nothing once the writer strays."""
    start = before_word(offered_at)
    if start is None or not before.startswith(start):
        return [], ""
    written, phrase = fold(before[len(start) :]), " ".join(words)
    untyped = phrase[len(written) :]
    if not untyped or not fold(phrase).startswith(written):
        return [], ""
    return list(words[written.count(" ") :]), untyped
