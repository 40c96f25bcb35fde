"""The numbers and bullets of lists, which office documents store as rules and not as text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import NamedTuple

from wordpilot.engine.corpus.formats.tree import Element, attribute, local_name

_DEEPEST = 9
_LONGEST_TEMPLATE = 60
_WORD_FORMS = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "none": "",
}
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class _Level(NamedTuple):
    template: str = "•"  # in which %1 is the number of the outermost level
    form: str = "1"  # how one is written
    start: int = 1


def _marker(levels: Mapping[int, _Level], counts: dict[int, int], depth: int) -> str:
    """Count one more item, and give what begins its line."""

    def number(place: re.Match[str]) -> str:
        shown = levels.get(at := int(place[1]) - 1, _Level())
        return _written(counts.get(at, shown.start), shown.form)

    level = levels.get(depth, _Level())
    counts[depth] = counts.get(depth, level.start - 1) + 1
    for deeper in [each for each in counts if each > depth]:
        del counts[deeper]
    label = re.sub("%([1-9])", number, level.template[:_LONGEST_TEMPLATE]).strip()
    return label and "\t" * depth + f"{label} "


def _written(number: int, form: str) -> str:
    if form in ("a", "A") and 0 < number < 100:
        rounds, letter = divmod(number - 1, len(ascii_lowercase))
        text = ascii_lowercase[letter] * (rounds + 1)
    elif form in ("i", "I") and 0 < number < 100:
        tens, ones = divmod(number, 10)
        text = _ROMAN_ONES[tens].translate(str.maketrans("ivx", "xlc")) + _ROMAN_ONES[ones]
    else:
        return form and str(number)
    return text.upper() if form.isupper() else text


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else default


def _value(element: Element | None, path: str) -> str | None:
    return None if element is None else attribute(element.find(path), "val")


def _named(roots: Iterable[Element], tag: str, key: str) -> dict[str | None, Element]:
    return {attribute(each, key) or "": each for root in roots for each in root.iter(f"{{*}}{tag}")}


class WordNumbering:
    def __init__(self, parts: list[Element]) -> None:
        self._styles = _named(parts, "style", "styleId")
        self._lists = _named(parts, "num", "numId")
        self._schemes = _named(parts, "abstractNum", "abstractNumId")
        self._levels: dict[Element, dict[int, _Level]] = {}
        # The lists of one scheme count on from each other, unless they say where they start.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)

    def marker(self, paragraph: Element) -> str:
        if (rule := self._lists.get(self._setting(paragraph, "numId"))) is None:
            return ""
        if (scheme := self._schemes.get(_value(rule, "{*}abstractNumId"))) is None:
            return ""
        counts = self._counts[scheme]
        if rule not in self._levels:
            self._levels[rule] = {
                _integer(attribute(level, "ilvl"), 0): _word_level(level)
                for level in (*scheme.iter("{*}lvl"), *rule.iter("{*}lvl"))
            }
            levels = self._levels[rule]
            for restart in rule.iterfind("*/{*}startOverride"):
                at = _integer(attribute(restart.getparent(), "ilvl"), 0)
                start = _integer(attribute(restart, "val"), 1)
                levels[at] = levels.get(at, _Level())._replace(start=start)
                if at >= self._depth(paragraph):
                    counts.pop(at, None)
        return _marker(self._levels[rule], counts, self._depth(paragraph))

    def _depth(self, paragraph: Element) -> int:
        return min(_integer(self._setting(paragraph, "ilvl"), 0), _DEEPEST)

    def _setting(self, paragraph: Element, name: str) -> str | None:
        """The paragraph's own, or else its style's, or that of one that it is based on."""
        path = f"{{*}}pPr/{{*}}numPr/{{*}}{name}"
        found = _value(paragraph, path)
        style = self._styles.get(_value(paragraph, "{*}pPr/{*}pStyle"))
        for _ in range(_DEEPEST):  # Styles may be based on each other in a ring.
            if found or style is None:
                break
            found, style = _value(style, path), self._styles.get(_value(style, "{*}basedOn"))
        return found


def _word_level(level: Element) -> _Level:
    if (form := _value(level, "{*}numFmt") or "") == "bullet":
        return _Level()  # Its own sign may need a font of symbols.
    start = _integer(_value(level, "{*}start"), 1)
    return _Level(_value(level, "{*}lvlText") or "", _WORD_FORMS.get(form, "1"), start)


class OpenDocumentNumbering:
    def __init__(self, parts: list[Element]) -> None:
        self._levels = {
            name: dict(map(_open_level, style.iterfind("{*}list-level-style-number")))
            for name, style in _named(parts, "list-style", "name").items()
        }
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[Element] = set()

    def marker(self, paragraph: Element) -> str:
        item = paragraph.getparent()
        if item is None or local_name(item) != "list-item":
            return ""
        lists = list(item.iterancestors("{*}list"))
        if not lists or next(item.iterchildren("{*}p", "{*}h")) is not paragraph:
            return ""
        whole, depth = lists[-1], min(len(lists) - 1, _DEEPEST)
        counts = self._counts[attribute(whole, "style-name")]
        goes_on = attribute(whole, "continue-numbering") == "true"
        if not (whole in self._begun or goes_on or attribute(whole, "continue-list")):
            counts.clear()
        self._begun.add(whole)
        if start := attribute(item, "start-value"):
            counts[depth] = _integer(start, 1) - 1
        style = next(filter(None, (attribute(each, "style-name") for each in lists)), None)
        return _marker(self._levels.get(style, {}), counts, depth)


def _open_level(level: Element) -> tuple[int, _Level]:
    last = min(_integer(attribute(level, "level"), 1), _DEEPEST)
    first = max(1, last + 1 - _integer(attribute(level, "display-levels"), 1))
    numbers = ".".join(f"%{each}" for each in range(first, last + 1))
    prefix, suffix, form = (
        attribute(level, f"num-{name}") or "" for name in ("prefix", "suffix", "format")
    )
    start = _integer(attribute(level, "start-value"), 1)
    return last - 1, _Level(prefix + numbers + suffix, form, start)
