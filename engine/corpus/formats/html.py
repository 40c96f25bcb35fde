"""The prose of a web page, or of a message in HTML."""

import re
from contextlib import suppress

from lxml import etree

from wordpilot.engine.corpus.formats import LEFT_OUT, NOTE_MARK
from wordpilot.engine.corpus.formats.tree import Element, Markup

_UNSEEN = frozenset(
    "annotation button del head iframe nav noscript object rp rt script select style svg template "
    "title xml".split()
)
_NOT_PROSE = frozenset({"code", "kbd", "math", "samp"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BULLET_STYLE = re.compile(r"mso-list\s*:\s*ignore", re.IGNORECASE)  # of Word and Outlook
# How Gmail, Yahoo, Proton Mail and Thunderbird mark what the sender did not write just now.
_QUOTED = re.compile(r"(?:gmail|protonmail)_(?:quote|signature)|yahoo_quoted|moz-(?:forward|sig)")
_BORDERLESS = re.compile(r"border\s*:\s*(?:medium )?none(?!.*border-left)", re.IGNORECASE)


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
    if any(_HIDING_STYLE.search(sheet.text or "") for sheet in root.iter("style")):
        from wordpilot.engine.corpus.formats import css  # Few messages need its libraries.

        with suppress(RecursionError):  # A page with a thousand unclosed tags is still read.
            css.mark_hidden(root)
    return (_Message() if is_mail else _Page()).prose(root).replace("\u2028", "\n")


class _Page(Markup):
    paragraphs = frozenset(
        "address article aside blockquote caption center dd details div dl dt figcaption figure "
        "footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr "
        "ul".split()
    )
    nests_asides = False

    def stand_in(self, element: Element, tag: str) -> str | None:
        if tag in _UNSEEN or _is_hidden(element, tag) or _is_note_mark(element, tag):
            return ""
        return "\n" if tag == "br" else LEFT_OUT if tag in _NOT_PROSE else None


class _Message(_Page):
    def stand_in(self, element: Element, tag: str) -> str | None:
        if "gmail_signature_prefix" in element.get("class", ""):
            return ""  # The signature is marked, and an answer may follow it.
        return "\n>\n" if _is_quoted(element, tag) else super().stand_in(element, tag)


def _is_quoted(element: Element, tag: str) -> bool:
    mark = _QUOTED.search(element.get("class", ""))
    if tag == "blockquote":
        is_indent = _BORDERLESS.search(element.get("style", ""))
        return bool(mark or element.get("type") == "cite" or not is_indent)
    if mark and mark[0] == "gmail_quote":
        # Round a reply's quotation, it holds the answers too. Round a forward, it holds none.
        opening = next((text for text in map(str, element.itertext()) if text.strip()), "")
        return opening.lstrip().startswith("--") or element.find("blockquote") is None
    return bool(mark) or "gmail_attr" in element.get("class", "")


def _is_hidden(element: Element, tag: str) -> bool:
    style = element.get("style")
    return (
        "hidden" in element.attrib
        or (tag == "dialog" and "open" not in element.attrib)
        or bool(style and (_HIDING_STYLE.search(style) or _BULLET_STYLE.search(style)))
    )


def _is_note_mark(element: Element, tag: str) -> bool:
    if tag != "sup" and not (tag == "a" and element.get("href", "").startswith("#")):
        return False
    if tag == "sup" and (element.text or "").isalpha() and _is_inside_word(element):
        return False  # as in a Scottish name
    return bool(NOTE_MARK.fullmatch("".join(map(str, element.itertext())).strip()))


def _is_inside_word(element: Element) -> bool:
    previous, parent = element.getprevious(), element.getparent()
    before = previous.tail if previous is not None else parent is not None and parent.text
    return (before or "")[-1:].isalpha() and (element.tail or "")[:1].isalpha()


def _keep_lines(preformatted: Element) -> None:
    for element in preformatted.iter():
        if element.text and element.text.replace("\n", "").replace("\t", "").isprintable():
            element.text = element.text.replace("\n", "\u2028")
