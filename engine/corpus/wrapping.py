"""Join the lines that a mail program or an editor wrapped in mid-sentence."""

import regex

_WRAPPED = regex.compile(r"(?<=[^\n]{50}[\p{L},]) ?\n *(?=\p{Ll})")


def unwrapped(text: str) -> str:
    return _WRAPPED.sub(" ", text)
