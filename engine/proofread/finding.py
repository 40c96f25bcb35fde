"""What the proofreader reports."""

from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    MISSPELLING = "misspelling"  # no word at all; every other fault is made of real words
    WRONG_WORD = "wrong word"
    APOSTROPHE = "apostrophe"
    SPLIT = "split word"
    JOINED = "joined words"
    DOUBLED = "doubled word"
    ARTICLE = "article"
    CAPITAL = "capital"  # only in the window's Check my writing


@dataclass(frozen=True, slots=True)
class Finding:
    start: int
    end: int
    corrections: list[str]  # best first, and perhaps none. Each replaces `text[start:end]`.
    kind: Fault
    # The words with their neighbours. Once the writer keeps it, it is not found again.
    phrase: str = ""
