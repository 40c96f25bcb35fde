"""The prose of Markdown."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from wordpilot.engine.corpus.formats import LEFT_OUT

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -].*\n)+?---\n")
_CONTAINER_FENCE = re.compile(r"^ {0,3}:{3,}.*", re.MULTILINE)  # as in "::: warning"
_FALSE_NOTE = re.compile(r"\[\^(?![^]\s]{1,99}\])")  # The plugin takes quadratic time over these.
_SPACING = {"softbreak": " ", "hardbreak": "\n", "code_inline": LEFT_OUT, "image": LEFT_OUT}


def prose(text: str) -> str:
    parser = MarkdownIt().enable(["table", "strikethrough"])
    parser.use(footnote_plugin, always_match_refs=True)
    text = _CONTAINER_FENCE.sub("", _FRONT_MATTER.sub("", text))
    blocks = parser.parse(_FALSE_NOTE.sub(r"[\\^", text))
    return "\n\n".join(
        "".join(
            part.content if part.type == "text" else _SPACING.get(part.type, "")
            for part in block.children
        )
        for block in blocks
        if block.children
    )
