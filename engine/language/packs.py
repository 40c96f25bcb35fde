"""Find the pack for a tag, or for a text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.language.catalog import bundled_pack, bundled_packs
from wordpilot.engine.language.english import DICTIONARY, ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.plain import PLAIN
from wordpilot.engine.text.words import fold, is_word

_TOKENS_JUDGED = 500
# Languages share short words, but those make up under two thirds of a text.
_LEAST_SHARE = 0.75
# Another language's commonest words must be this share of those judged, and so many must occur.
_COMMONEST_SHARE, _LEAST_COMMONEST = 0.25, 3


def pack_for(tag: str) -> LanguagePack:
    """Give the pack of the tag's language, or else the plain one, with that very tag."""
    pack = bundled_pack(tag) or PLAIN
    return pack if pack.tag == tag else replace(pack, tag=tag)


def guess_pack(tokens: Sequence[str], uses: Floats | Integers) -> LanguagePack:
    """Judge by a text's commonest words. Give the plain pack if they fit no language."""
    numbers = uses.argsort(kind="stable")[-_TOKENS_JUDGED:].tolist()
    commonest = [(tokens[number], uses.item(number)) for number in numbers]
    if DICTIONARY.covers(commonest, _LEAST_SHARE):
        return ENGLISH
    words: defaultdict[str, float] = defaultdict(float)
    for token, use in commonest:
        words[fold(token)] += use * is_word(token)
    best = max(bundled_packs(), key=lambda pack: sum(words[word] for word in pack.commonest))
    found = [words[word] for word in best.commonest if words[word]]
    least = _COMMONEST_SHARE * sum(words.values())
    return best if len(found) >= _LEAST_COMMONEST and sum(found) >= least else PLAIN
