"""What a writer asks of the engine. It may run on a thread, in another process, or in place."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from wordpilot.engine.predict.suggestion import Suggestion


@dataclass(frozen=True, slots=True)
class Request:
    text: str  # before the cursor
    count: int
    wants_phrase: bool = False  # the grey one
    phrases: bool = False  # whether the chips may hold them


@dataclass(frozen=True, slots=True)
class Answer:
    """The chips come first. A phrase takes longer, so it follows in an answer of its own."""

    suggestions: list[Suggestion] = field(default_factory=list)
    phrase: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Lesson:
    text: str = ""
    instead_of: str = ""  # an earlier lesson's text, which the writer has changed since
    declined: str = ""  # a word that the writer would not have corrected
    uncut: str = ""  # the text with a last word that may be half typed: it still ends a sentence


class Advisor(Protocol):
    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        """Only the newest request is sure to be answered."""

    def learn(self, lesson: Lesson) -> None: ...
