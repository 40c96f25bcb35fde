"""Find the pack for a tag, or for a text. A new pack needs only its file and a place here."""

from collections.abc import Sequence
from dataclasses import replace

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.language.catalog import bundled_pack
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.plain import PLAIN

PACKS = (ENGLISH, PLAIN)

_TOKENS_JUDGED = 500
# Languages share short words, but those make up under two thirds of a text.
_LEAST_SHARE = 0.75


def pack_for(tag: str) -> LanguagePack:
    """Fall back as RFC 4647 does, from "en-GB" to "en", and at last to the plain pack."""
    pack = next((pack for pack in PACKS if pack.tag == tag), None) or bundled_pack(tag) or PLAIN
    return pack if pack.tag == tag else replace(pack, tag=tag)


def guess_pack(tokens: Sequence[str], uses: Floats | Integers) -> LanguagePack:
    """Give the pack whose dictionary has nearly all of a text's commonest words."""
    numbers = uses.argsort(kind="stable")[-_TOKENS_JUDGED:].tolist()
    commonest = [(tokens[number], uses.item(number)) for number in numbers]
    for pack in PACKS:
        if pack.dictionary and pack.dictionary.covers(commonest, _LEAST_SHARE):
            return pack
    return PLAIN
