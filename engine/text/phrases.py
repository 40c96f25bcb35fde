"""Follow a suggested phrase while the writer types along it."""

from collections.abc import Sequence

from wordpilot.engine.text.context import typed_word
from wordpilot.engine.text.words import fold


def rest_of_phrase(words: Sequence[str], offered_at: str, before: str) -> tuple[list[str], str]:
    """Give the words still to be picked and their untyped text; nothing once the writer strays."""
    start = offered_at.removesuffix(typed_word(offered_at) or "")
    if not before.startswith(start):
        return [], ""
    written, phrase = fold(before[len(start) :]), " ".join(words)
    untyped = phrase[len(written) :]
    if not untyped or not fold(phrase).startswith(written):
        return [], ""
    return list(words[written.count(" ") :]), untyped
