"""Find what a web page's own style sheets hide."""

import re
from collections.abc import Iterator
from contextlib import suppress

import tinycss2
from cssselect2 import ElementWrapper, Matcher, SelectorError, compile_selector_list

from wordpilot.engine.corpus.formats.tree import Element

_HIDING = {"display": "none", "visibility": "hidden"}
_COSTLY = re.compile(r"~(?!=)|:(?:has|nth)|-of-type")  # These look at each element's every sibling.


def mark_hidden(root: Element) -> None:
    """Rules for some screens or for print are passed over."""
    matcher = Matcher()
    for sheet in root.iter("style"):
        if sheet.get("media", "all").lower() in ("all", "screen"):
            for rule in tinycss2.parse_stylesheet(sheet.text or ""):
                if rule.type != "qualified-rule" or _COSTLY.search(
                    tinycss2.serialize(rule.prelude)
                ):
                    continue
                if settings := dict(_settings(rule.content)):
                    with suppress(SelectorError):
                        for selector in compile_selector_list(rule.prelude):
                            matcher.add_selector(selector, settings)
    for wrapper in ElementWrapper.from_html_root(root).iter_subtree():
        # A page that hides all of itself has a script to show it.
        if wrapper.local_name not in ("html", "body") and (matches := matcher.match(wrapper)):
            element = wrapper.etree_element
            cascade = [each.items() for _, _, pseudo, each in matches if not pseudo]
            cascade.append(_settings(element.get("style", "")))
            if any(dict(pair for pairs in cascade for pair in pairs).values()):
                element.set("hidden", "")


def _settings(declarations: object) -> Iterator[tuple[str, bool]]:
    """Give each property that can hide, and whether it does."""
    for each in tinycss2.parse_blocks_contents(declarations):
        if each.type == "declaration" and each.lower_name in _HIDING:
            value = tinycss2.serialize(each.value).strip().lower()
            yield each.lower_name, value == _HIDING[each.lower_name]
