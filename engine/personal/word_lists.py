"""Read a list of words: a plain one, or the personal dictionary of another program."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from wordpilot.engine.errors import ProfileError
from wordpilot.engine.personal.choices import Choice

_Lines = Iterable[tuple[int, str]]
_GBOARD = re.compile(r"^# Gboard Dictionary|^[^\t\n]*\t[^\t\n]+\t[a-z]{2,3}[-_][A-Z]{2}$", re.M)
# Aspell's first line, and Chrome's last.
_NOT_WORDS = re.compile(r"personal_ws-\d|checksum_v\d+ ?=")
_HUNSPELL_SIZE = re.compile(r"\s*\d+[ \t]*\n")
_HUNSPELL_NOTES = re.compile(r"(?<!\\)/.*|\t.*| \w\w:.*")  # affix flags, and word forms
_HYPHENATION = re.compile(r"=|\[[^][]*\]")
_ASPELL_ENCODING = re.compile(rb"personal_ws-\S+ \S+ \d+ ([\w-]+)")


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    choice: Choice  # ADDED, NEVER or SNIPPET
    word: str  # or a snippet's short form
    text: str = ""  # of a snippet


def declared_encoding(head: bytes) -> str | None:
    return match[1].decode() if (match := _ASPELL_ENCODING.match(head)) else None


def entries(text: str, name: str) -> Iterator[Entry]:
    """The entries are as the list has them, so some may be no words."""
    lines: _Lines = ((n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip())
    first = text.lstrip()[:20]
    if first.startswith("personal_repl-"):
        raise ProfileError(f"{name} holds Aspell's replacements. Its words are in the .pws file.")
    if first.startswith("OOoUserDict"):
        return _libreoffice(lines)
    lines = ((n, line) for n, line in lines if line.lstrip()[0] != "#")
    if _GBOARD.search(text):
        return _gboard(lines)
    path = PurePath(name.lower())
    is_hunspell = path.suffix == ".dic" or path.name.startswith(".hunspell")
    if _HUNSPELL_SIZE.match(text):
        next(lines)
        is_hunspell = True
    return _hunspell(lines) if is_hunspell else _plain(lines)


def _plain(lines: _Lines) -> Iterator[Entry]:
    for number, line in lines:
        if not _NOT_WORDS.match(line):
            for word in re.sub(r"#.*|[,;]", " ", line).split():
                yield _listed(number, word.strip('"'))


def _hunspell(lines: _Lines) -> Iterator[Entry]:
    for number, line in lines:
        # A line that begins with a tab is a comment.
        if word := _HUNSPELL_NOTES.sub("", line).strip():
            yield _listed(number, word)


def _listed(number: int, word: str) -> Entry:
    """In Hunspell's personal dictionary, which may have any name, a star forbids a word."""
    if word.startswith("*") and len(word) > 1:
        return Entry(number, Choice.NEVER, word[1:])
    return Entry(number, Choice.ADDED, word)


def _gboard(lines: _Lines) -> Iterator[Entry]:
    """The columns are a shortcut, its text, and then a language and a part of speech."""
    for number, line in lines:
        short, text, *_ = (*map(str.strip, line.split("\t")), "")
        if short and text:
            yield Entry(number, Choice.SNIPPET, short, text)
        else:
            yield Entry(number, Choice.ADDED, text or short)


def _libreoffice(lines: _Lines) -> Iterator[Entry]:
    choice, lines = Choice.ADDED, iter(lines)
    for _, line in lines:
        if line.split() == ["type:", "negative"]:
            choice = Choice.NEVER
        if line.startswith("---"):
            break
    for number, line in lines:
        if not line.startswith("#"):
            # After "==" comes what to write in place of a forbidden word.
            yield Entry(number, choice, _HYPHENATION.sub("", line.partition("==")[0]).strip())
