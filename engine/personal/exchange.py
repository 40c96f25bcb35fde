"""The file that "My words" exports and imports. docs/learning.md describes it."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordpilot.engine.corpus.output import write_output
from wordpilot.engine.errors import JSON_FAULTS, ProfileError
from wordpilot.engine.personal.choices import Choice, Choices
from wordpilot.engine.personal.counts import LONGEST_CONTEXT, Phrase
from wordpilot.engine.text.words import LONGEST_WORD, WORD, fold

VERSION = 1
_FORMAT = "wordpilot-words"
_MOST_USES = 1e9
# In characters. Either is several times what a store can come to.
_LARGEST_EXPORT, _LARGEST_LIST = 300_000_000, 20_000_000


@dataclass(frozen=True)
class Contents:
    choices: Choices
    phrases: Mapping[Phrase, float]
    is_export: bool = True  # and not a plain list of words


def write(contents: Contents, path: Path) -> None:
    uses = {" ".join(phrase): float(f"{count:.3g}") for phrase, count in contents.phrases.items()}
    content = {"format": _FORMAT, "version": VERSION, **asdict(contents.choices), "uses": uses}
    write_output(path, json.dumps(content, ensure_ascii=False, indent=1).encode(), mode=0o600)


def read(path: Path) -> Contents:
    from wordpilot.engine.corpus.reading import read_text

    text = read_text(path, _LARGEST_EXPORT)
    if not text.lstrip().startswith("{"):
        if len(text) > _LARGEST_LIST:
            raise ProfileError(f"{path} is too long for a list of words.")
        words = re.sub(r"#.*|[,;]", " ", text).split()
        if not words:
            raise ProfileError(f"{path} has no words in it.")
        return Contents(Choices(added={fold(word): word for word in words}), {}, is_export=False)
    try:
        content = json.loads(text)
        if content["format"] == _FORMAT and content["version"] > VERSION:
            raise ProfileError(f"{path} is from a newer WordPilot. Update WordPilot.")
        return _contents(content)
    except JSON_FAULTS as error:
        raise ProfileError(f"{path} is not a whole export of WordPilot's words.") from error


def _contents(content: dict[str, Any]) -> Contents:
    kinds = {kind.value: content[kind] for kind in Choice}
    phrases = {tuple(phrase.split()): uses for phrase, uses in content["uses"].items()}
    tokens = {token for phrase in phrases for token in phrase}
    texts = [text for entries in kinds.values() for entry in entries.items() for text in entry]
    # Raises for anything but text that can be stored.
    "".join([*texts, *tokens]).encode()
    if not (
        content["format"] == _FORMAT
        and all(len(phrase) <= LONGEST_CONTEXT + 1 for phrase in phrases)
        and all(len(token) <= LONGEST_WORD for token in tokens)
        and all(map(WORD.fullmatch, {phrase[-1] for phrase in phrases}))
        and all(0 <= uses <= _MOST_USES for uses in phrases.values())
    ):
        raise ValueError("the entries are not words and counts")
    return Contents(Choices(**kinds), phrases)
