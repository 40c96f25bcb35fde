"""The languages that come with WordPilot. Their list is read on first use, and no table with it.

tools/make_packs.py writes the list from CLDR's data, and the tables beside it.
"""

import json
from functools import cache
from typing import Any

from wordpilot.engine.language import rules
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.plain import PLAIN
from wordpilot.engine.text.case import CaseRules
from wordpilot.engine.text.lists import MODELS, RESOURCES

FOLDER = MODELS / "languages"
CATALOG = FOLDER / "catalog.json"
_BLOCKLISTS = RESOURCES / "blocklists"

# Other codes that systems use for these languages.
_ALIASES = {"in": "id", "iw": "he", "no": "nb", "sh": "sr-latn", "tl": "fil"}
_DAYS = tuple(map(str, range(1, 32)))


@cache
def bundled_packs() -> tuple[LanguagePack, ...]:
    """Give English, and then the others by their English names."""
    entries = json.loads(CATALOG.read_text(encoding="utf-8"))
    others = (_pack(tag, entry) for tag, entry in entries.items())
    return ENGLISH, *sorted(others, key=lambda pack: pack.name)


def bundled_pack(tag: str) -> LanguagePack | None:
    """Fall back as RFC 4647 does, from "pt-BR" to "pt". A locale such as "pt_BR" serves too."""
    language, *rest = tag.lower().replace("_", "-").split("-")
    if language == ENGLISH.tag:
        return ENGLISH
    wanted = "-".join([_ALIASES.get(language, language), *rest, ""])
    fitting = (pack for pack in bundled_packs() if wanted.startswith(f"{pack.tag.lower()}-"))
    return max(fitting, key=lambda pack: len(pack.tag), default=None)


def _pack(tag: str, entry: dict[str, Any]) -> LanguagePack:
    ordinals = _DAYS if tag in rules.DOTTED_ORDINALS else ()
    return LanguagePack(
        tag=tag,
        name=entry["name"],
        own_name=entry["own_name"],
        right_to_left=entry["right_to_left"],
        elides=tag in rules.ELIDING,
        commonest=tuple(entry["commonest"].split()),
        compounds=rules.COMPOUNDS.get(tag, ()),
        abbreviations=frozenset([*entry["abbreviations"].split(), *ordinals]),
        closing_abbreviations=PLAIN.closing_abbreviations.union(
            entry["closing_abbreviations"].split()
        ),
        capital_nouns=tag in rules.CAPITAL_NOUNS,
        case=rules.CASE.get(tag, CaseRules()),
        digraphs=rules.DIGRAPHS.get(tag, ()),
        spaced_marks=rules.SPACED_MARKS.get(tag, frozenset()),
        blocked_lists=(_BLOCKLISTS / "all.txt", _BLOCKLISTS / f"{tag}.txt"),
        blocked_as_written=True,
        neural_models=ENGLISH.neural_models if tag in rules.NEURAL_SHARES else (),
        neural_share=rules.NEURAL_SHARES.get(tag),
        tables=FOLDER / f"{tag}.msgpack",
        misspellings=RESOURCES / f"unaccented-{tag}.txt" if tag in rules.UNACCENTED else None,
    )
