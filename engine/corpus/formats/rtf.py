"""The prose of Rich Text."""

import re
from collections.abc import Iterator

import regex
from striprtf.striprtf import charset_map, destinations, rtf_to_text

# striprtf shows deleted and hidden text, and a link's address, and joins cells with a bar.
_HIDING = re.compile(r"\\(?:deleted|v)1?(?![a-z0-9])")
_SWITCH = re.compile(r"([{}])|\\(deleted|v|plain)(?![a-z])(\d*) ?|\\[\\{}]")
# In hidden text, these still say what the group holds, or how what follows is encoded.
_LASTING = re.compile(rf"\\(?:\*|(?:f|uc)\d+|(?:{'|'.join(destinations)})(?![a-z]))")
_PARAGRAPH_END = re.compile(r"(?<!\\)\\(?:par|cell|nestcell)(?![a-z])")
_LINK = re.compile(r'HYPERLINK(?=\s+["\\])')
# It leaves out footnotes, text boxes and the text of other shapes.
_ASIDE = regex.compile(
    r"\{(?:\\\*)?\\(?:footnote|shptxt|sn gtextUNICODE\}\s*\{\\sv)((?:[^{}\\]++|\\.|\{(?1)\})*+)\}",
    regex.S,
)
# A mark that the writer chose is raised text before its note, and is repeated at the note's start.
_OWN_MARK = regex.compile(
    r"(?P<raised>\\super(?:\s*\\[a-z]+-?\d*+){0,40}+\s+)(?P<mark>[^\\{}\s]{1,8})"
    r"(?P<opening>\}?\s*\{(?:\\\*)?\\footnote(?:[\s{]|\\[a-z]+-?\d*+)*+)(?:(?P=mark)(?!\w))?"
)
# It fails on a character that is none, and on a count that is left out.
_MALFORMED = re.compile(r"(?<!\\)\\u(?:c(?![a-z\d-])|\d{7,}|-(?:\d{6,}|[4-9]\d{4})) ?")
# It names codecs that Python lacks for the fonts of old Macs. These read them, or come nearest.
_MAC_CODECS = (
    "shift_jis euc_kr gb2312 big5 johab cp1255 mac_arabic mac_greek mac_turkish cp874 mac_latin2 "
    "mac_cyrillic"
)
charset_map.update(enumerate(_MAC_CODECS.split(), start=78))


def prose(markup: str) -> str:
    markup = _MALFORMED.sub("", markup)
    if _HIDING.search(markup):
        markup = "".join(_without_hidden(markup))
    body, _, end = _OWN_MARK.sub(r"\g<raised>\g<opening>", markup).rpartition("}")
    markup = body + "".join(rf"\par{{{aside}}}" for aside in _ASIDE.findall(body)) + "}" + end
    markup = _PARAGRAPH_END.sub(r"\\par\\par", _LINK.sub("", markup))
    text: str = rtf_to_text(markup, errors="replace")  # type: ignore[no-untyped-call]
    # An emoji comes as the two halves of its UTF-16.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\xad", "")


def _without_hidden(markup: str) -> Iterator[str]:
    """A switch holds until it is turned off or its group ends, and in the groups inside."""
    groups: list[frozenset[str]] = [frozenset()]
    start = 0
    for match in _SWITCH.finditer(markup):
        brace, switch, value = match.groups()
        if not brace and not switch:
            continue
        run, start = markup[start : match.start()], match.end()
        yield "".join(_LASTING.findall(run)) + r"\v " if groups[-1] else run
        yield match[0]
        if brace == "{":
            groups.append(groups[-1])
        elif brace:
            del groups[max(1, len(groups) - 1) :]
        elif switch == "plain":
            groups[-1] = frozenset()
        else:
            groups[-1] = groups[-1] - {switch} if value == "0" else groups[-1] | {switch}
    yield markup[start:]
