"""The prose of Markdown."""

import re

from markdown_it import MarkdownIt

from wordpilot.engine.corpus.formats import LEFT_OUT

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -].*\n)+?---\n")
_SPACING = {"softbreak": " ", "hardbreak": "\n", "code_inline": LEFT_OUT, "image": LEFT_OUT}


def prose(text: str) -> str:
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(_FRONT_MATTER.sub("", text))
    return "\n\n".join(
        "".join(
            part.content if part.type == "text" else _SPACING.get(part.type, "")
            for part in block.children
        )
        for block in blocks
        if block.children
    )
