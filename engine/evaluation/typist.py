"""A simulated writer, who picks each word as soon as it shows. It is a front end like any other."""

import random
import time
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import regex

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.predict.suggestion import Suggestion
from wordpilot.engine.service.advisor import Answer, Lesson, Request
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.text.words import WORD, fold
from wordpilot.engine.writing.writing import Options, Writing

CHIPS = 3
TOPS = (1, CHIPS, 5)
# Words in one stretch of text are not independent trials: intervals go by stretches.
_STRETCH_WORDS = 100
# Text between spaces that is one word, with any quotes and punctuation round it.
TARGET = regex.compile(rf"""(?<!\S)["“‘'(\[]*({WORD.pattern})[.,!?;:…"”’')\]]*(?!\S)""", regex.V1)
# What may follow a chip's text: closing punctuation, then a space or the end.
_CLOSING = regex.compile(r"""[.,!?;:…"”’')\]]*( |$)""")


@dataclass
class Typing:
    """What came of typing one source."""

    # For each stretch: its words, then how many were among the first of each of TOPS.
    stretches: list[list[int]] = field(default_factory=list)
    characters: int = 0
    keys_saved: int = 0
    seconds: "array[float]" = field(default_factory=lambda: array("d"))  # of each prediction


class _Line:
    """A field whose cursor is at its end."""

    surroundings = Surroundings("")

    @property
    def position(self) -> int:
        return len(self.surroundings.before)

    def units(self, text: str) -> int:
        return len(text)

    def read(self, start: int, end: int) -> str:
        return self.surroundings.before[max(0, start) : max(0, end)]

    def apply(self, edit: Edit, *, is_own: bool) -> bool:
        self.surroundings = Surroundings(
            self.read(0, self.position - edit.delete_before) + edit.insert
        )
        return True


class Typist:
    """It is its own `Advisor`, so that each answer is timed and none is late."""

    def __init__(self, assistant: Assistant, overlook: float, phrases: bool = False) -> None:
        """`overlook` is the chance of missing a right chip."""
        self.typing = Typing()
        self._assistant, self._overlook = assistant, overlook
        self._chance = random.Random(0)
        self._line = _Line()
        self._writing = Writing(self._line, self)
        self._writing.options = Options(count=CHIPS, wants_phrases=phrases)

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        began = time.perf_counter()
        suggestions = self._assistant.suggest(request.text, request.count, request.phrases)
        self.typing.seconds.append(time.perf_counter() - began)
        answer(Answer(suggestions))

    def learn(self, lesson: Lesson) -> None:
        self._assistant.profile.learn(lesson.text, lesson.instead_of)

    def type(self, line: str) -> Iterator[None]:
        """Type a line from empty, and pause after each word."""
        self.typing.characters += len(line)
        written = 0  # how far the picks have come
        for number, target in enumerate(TARGET.finditer(line)):
            if number % _STRETCH_WORDS == 0:
                self.typing.stretches.append([0] * (1 + len(TOPS)))
            start, end = target.span(1)
            # A word that came in a phrase still counts as a next word.
            self._count_next_word(line[:start], fold(target[1]), self._chips(line[:start]))
            if start >= written:
                written = self._type_word(line, start, end)
            yield

    def _type_word(self, line: str, start: int, end: int) -> int:
        """Pick the longest right chip as soon as there is one. Give where the text then ends."""
        for cursor in range(start, end):
            chips = self._chips(line[:cursor]) if cursor > start else self._writing.chips.ranked
            right = [
                (len(chip.text), bool(closing[1]), place)
                for place, chip in enumerate(chips)
                if (stop := start + len(chip.text)) >= end
                and fold(line[start:stop]) == fold(chip.text)
                and (closing := _CLOSING.match(line, stop))
            ]
            if right and self._chance.random() >= self._overlook:
                length, is_spaced, place = max(right)
                # The space that a pick adds is of no use at the end of the line.
                self.typing.keys_saved += (self._writing.pick(chips[place]) or 0) - (not is_spaced)
                return start + length
        return end

    def _chips(self, before: str) -> Sequence[Suggestion]:
        self._line.surroundings = Surroundings(before)
        self._writing.moved()
        return self._writing.chips.ranked

    def _count_next_word(self, before: str, wanted: str, chips: Sequence[Suggestion]) -> None:
        offered = [fold(chip.word) for chip in chips]
        if wanted not in offered:
            # Phrases may have displaced it from among the chips, so it counts only beyond them.
            more = [fold(chip.text) for chip in self._assistant.suggest(before, TOPS[-1])]
            offered = [""] * CHIPS + [wanted] * (wanted in more)
        for column, hit in enumerate([True, *(wanted in offered[:top] for top in TOPS)]):
            self.typing.stretches[-1][column] += hit
