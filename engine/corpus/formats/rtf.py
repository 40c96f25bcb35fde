"""The prose of Rich Text."""

import re

import regex
from striprtf.striprtf import rtf_to_text

# striprtf shows deleted and hidden text, and a link's address, and joins cells with a bar.
_GROUP = re.compile(r"(?<!\\)\{(?:[^{}\\]|\\.)*+\}", re.DOTALL)
_UNSEEN = re.compile(r"(?<!\\)\\(?:deleted|v)(?![a-z0-9])")
_PARAGRAPH_END = re.compile(r"(?<!\\)\\(?:par|cell|nestcell)(?![a-z])")
_LINK = re.compile(r'HYPERLINK(?=\s+["\\])')
# It leaves out footnotes and text boxes.
_ASIDE = regex.compile(r"\{(?:\\\*)?\\(?:footnote|shptxt)((?:[^{}\\]++|\\.|\{(?1)\})*+)\}", regex.S)


def prose(markup: str) -> str:
    body, _, end = markup.rpartition("}")
    markup = body + "".join(rf"\par{{{aside}}}" for aside in _ASIDE.findall(body)) + "}" + end
    markup = _GROUP.sub(lambda group: "{}" if _UNSEEN.search(group[0]) else group[0], markup)
    markup = _PARAGRAPH_END.sub(r"\\par\\par", _LINK.sub("", markup))
    text: str = rtf_to_text(markup, errors="replace")  # type: ignore[no-untyped-call]
    # An emoji comes as the two halves of its UTF-16.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\xad", "")
