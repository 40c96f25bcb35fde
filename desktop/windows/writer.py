"""A `Writing` in one field, from the first key that shows there until anything else happens."""

from collections.abc import Callable
from dataclasses import replace

from wordpilot.desktop.partial import FEWEST_WORDS
from wordpilot.desktop.windows.field import MendedField
from wordpilot.engine.service.advisor import Advisor, Answer, Lesson, Request
from wordpilot.engine.text.edits import Edit, Surroundings
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.writing import Options, Writing


class Writer:
    def __init__(
        self, text: Surroundings, advisor: Advisor, options: Options, offered: Callable[[], None]
    ) -> None:
        self._advisor = advisor
        self.field = MendedField(replace(text, has_selection=False), self._changed)
        self.writing = Writing(self.field, self, offered, FEWEST_WORDS, is_whole=False)
        self.writing.options = options

    def follow(self, edit: Edit, seen: Surroundings) -> None:
        """The writer's keys have made `edit`, and the program now shows `seen`."""
        field, writing = self.field, self.writing
        for _ in range(edit.delete_before):
            if not writing.autocorrect.take_back():
                field.follow(Edit(1, ""))
        for character in edit.insert:
            # It is too late to change what stands before a line break.
            if character == "\n" or not writing.type(character):
                field.follow(Edit(0, character))
        field.program_made(edit, seen)
        if "\n" in edit.insert:
            writing.learner.learn_sentences()
        writing.moved()

    def request(self, request: Request, answer: Callable[[Answer], None]) -> None:
        # Nothing can be drawn in the program's text, so there is no grey phrase.
        self._advisor.request(replace(request, wants_phrase=False), answer)

    def learn(self, lesson: Lesson) -> None:
        self._advisor.learn(lesson)

    def _changed(self, change: Change) -> None:
        self.writing.changed(change)
