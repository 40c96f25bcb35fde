"""What Unicode's CLDR says of a language. make_packs.py uses this."""

from pathlib import Path
from xml.etree import ElementTree

import regex
from babel import Locale

_CLDR = Path("/usr/share/unicode/cldr/common")


def names(tag: str) -> dict[str, str | bool]:
    locale = Locale.parse(tag, sep="-")
    own = locale.get_display_name()
    return {
        "name": locale.get_display_name("en"),
        "own_name": own[0].upper() + own[1:],
        "right_to_left": locale.text_direction == "rtl",
    }


def alphabet(tag: str) -> regex.Pattern[str]:
    """Match the small letters of the language, and those that it borrows."""
    sets = _read("main", tag).iterfind("characters/exemplarCharacters")
    letters = "".join(each.text[1:-1] for each in sets if each.get("type") in (None, "auxiliary"))
    return regex.compile(rf"[{regex.sub('[ {}]', '', letters)}'·\u200c\u200d]+")


def abbreviations(tag: str) -> set[str]:
    """Give those after which a sentence goes on, and the short names of months and days."""
    found = [*_read("main", tag).iterfind(".//calendar[@type='gregorian']//month")]
    found += _read("main", tag).iterfind(".//calendar[@type='gregorian']//day")
    if (_CLDR / "segments" / f"{tag}.xml").exists():
        found += _read("segments", tag).iterfind(".//suppression")
    words = (regex.fullmatch(r"(\p{L}[\p{L}\p{M}]+)\.", each.text) for each in found)
    return {word[1].lower() for word in words if word}


def _read(part: str, tag: str) -> ElementTree.ElementTree:
    name = {"nb": "no"}.get(tag, tag.replace("-", "_"))
    return ElementTree.parse(_CLDR / part / f"{name}.xml")
