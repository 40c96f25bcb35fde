"""The prose of a web page, or of a message in HTML."""

import re

from lxml import etree

from wordpilot.engine.corpus.formats import LEFT_OUT
from wordpilot.engine.corpus.formats.tree import Element, Markup

_UNSEEN = frozenset(
    "annotation button del head iframe nav noscript object rp rt script select style svg template "
    "title xml".split()
)
_NOT_PROSE = frozenset({"code", "kbd", "math", "samp"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[\W\d]*|\W*[ivx]{1,5}\W*")
_MARK_CHARACTERS = 8
# How Gmail, Yahoo, Proton Mail and Thunderbird mark what the sender did not write just now.
_QUOTED = re.compile(r"(?:gmail|protonmail)_(?:quote|signature)|yahoo_quoted|moz-(?:forward|sig)")


def prose(text: str, *, is_mail: bool = False) -> str:
    """In mail, a quotation becomes a line with ">", as it would be in plain text."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # The parser would drop whatever follows the page's end, which a browser shows.
    root = etree.fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", text).encode(), parser)
    if root is None:
        return ""
    for element in root.iter("pre"):
        _keep_lines(element)
    return (_Message() if is_mail else _Page()).prose(root).replace("\u2028", "\n")


class _Page(Markup):
    paragraphs = frozenset(
        "address article aside blockquote caption center dd details div dl dt figcaption figure "
        "footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr "
        "ul".split()
    )
    nests_asides = False

    def stand_in(self, element: Element, tag: str) -> str | None:
        is_hidden = "hidden" in element.attrib or _HIDING_STYLE.search(element.get("style", ""))
        if is_hidden or tag in _UNSEEN or _is_note_mark(element, tag):
            return ""
        return "\n" if tag == "br" else LEFT_OUT if tag in _NOT_PROSE else None


class _Message(_Page):
    def stand_in(self, element: Element, tag: str) -> str | None:
        if tag == "blockquote" or _QUOTED.search(element.get("class", "")):
            return "\n>\n"
        return super().stand_in(element, tag)


def _is_note_mark(element: Element, tag: str) -> bool:
    if tag != "sup" and not (tag == "a" and element.get("href", "").startswith("#")):
        return False
    text = "".join(map(str, element.itertext()))
    return len(text) <= _MARK_CHARACTERS and bool(text.strip() and _NOTE_MARK.fullmatch(text))


def _keep_lines(preformatted: Element) -> None:
    for element in preformatted.iter():
        if element.text and element.text.replace("\n", "").replace("\t", "").isprintable():
            element.text = element.text.replace("\n", "\u2028")
