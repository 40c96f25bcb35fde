"""WordPilot's own meanings of the English words that are most often confused."""

from dataclasses import dataclass
from functools import cache

from wordpilot.engine.text.lists import RESOURCES
from wordpilot.engine.text.words import fold


@dataclass(frozen=True, slots=True)
class Meaning:
    word: str  # that is explained: "mouse" for "mice"
    text: str
    example: str = ""
    is_sound_alike: bool = False


@cache
def hints() -> dict[str, Meaning]:
    """Give them by their folded words."""
    found, section = {}, ""
    for line in (RESOURCES / "hints.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line
        elif line and not line.startswith("#"):
            word, text, example = line.split(" | ")
            found[fold(word)] = Meaning(word, text, example, section == "[sound-alikes]")
    return found
