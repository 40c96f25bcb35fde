"""Which suggestion goes on which chip."""

from collections.abc import Sequence

from wordpilot.engine.text.words import fold


def keep_places(shown: Sequence[str], words: Sequence[str]) -> list[str]:
    """Lay out `words` over the chips `shown`, so that a word which stays does not move.

    An empty chip is "".
    """
    waiting = {fold(word): word for word in words}
    kept = [waiting.pop(fold(word), "") for word in shown]
    newcomers = iter(waiting.values())
    return [word or next(newcomers, "") for word in kept]
