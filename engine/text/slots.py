"""Which suggestion goes on which chip."""

from collections.abc import Sequence

from wordpilot.engine.suggestion import Suggestion
from wordpilot.engine.text.words import fold


def keep_places(
    shown: Sequence[Suggestion | None], suggestions: Sequence[Suggestion]
) -> list[Suggestion | None]:
    """Lay out `suggestions` over the chips `shown`, so that a word which stays does not move."""
    waiting = {fold(each.text): each for each in suggestions}
    kept = [each and waiting.pop(fold(each.text), None) for each in shown]
    newcomers = iter(waiting.values())
    return [each or next(newcomers, None) for each in kept]
