"""The writer's names and added words, which serve a language other than the one that has them."""

from bisect import bisect_left

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.text.words import AFTER_EVERY_LETTER, bare, fold

# A commoner word with a capital belongs to its language: "Monday", or a German noun.
_RARE = 1e-5
_MOST_SOUGHT = 50


def is_name(text: str, half: Monolingual) -> bool:
    word, usage = fold(text), half.usage
    is_rare = half.lexicon.frequency(word) < _RARE
    return word in usage.choices.added or (is_rare and bool(usage.spelling(word)))


def begins_name(typed: str, half: Monolingual) -> bool:
    """This is far quicker than to ask for suggestions. One small letter begins too many."""
    usage, key = half.usage, bare(typed)
    if not usage.ids or (len(typed) == 1 and typed.islower()):
        return False
    start = bisect_left(usage.unlisted_keys, key)
    stop = bisect_left(usage.unlisted_keys, key + AFTER_EVERY_LETTER, start)
    span, tokens = half.lexicon.beginning_with(typed), half.lexicon.model.vocabulary.tokens
    listed = usage.capital_shares[span].nonzero()[0][:_MOST_SOUGHT].tolist()
    words = [*usage.unlisted[start:stop][:_MOST_SOUGHT], *(tokens[span.start + n] for n in listed)]
    return any(is_name(word, half) for word in words)
