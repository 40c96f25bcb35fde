"""What is read aloud, and when."""

from wordpilot.engine.documents import search
from wordpilot.engine.text.context import REACH
from wordpilot.gui.access.voice import Voice
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.page import Page


class Speech(Controller):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._editor, self._chips, self._settings = page.editor, page.chips, page.settings
        self.voice = Voice(self)
        self.voice.failed.connect(self.failed)
        page.editor.picked.connect(self._read_pick)
        for chip in page.chips.all_chips:
            chip.reached.connect(self._read_reached)

    def read_word(self) -> None:
        self.voice.say(search.last_word(*self._nearby()) or "No word")

    def read_sentence(self) -> None:
        self.voice.say(search.sentence(*self._nearby()) or "No text")

    def read_selection(self) -> None:
        self.voice.say(self._editor.selected_text().strip() or "Nothing is selected")

    def read_chips(self) -> None:
        self.voice.say(self._chips.spoken or "No suggestions")

    def read_chip(self, chip: Chip) -> None:
        self.voice.say(chip.word or "No suggestion")

    def _read_reached(self, word: str) -> None:
        if word and self._settings.speaks_chips:
            self.voice.say(word)

    def _read_pick(self, words: str) -> None:
        if self._settings.speaks_picks:
            self.voice.say(words)

    def _nearby(self) -> tuple[str, str]:
        around = self._editor.surroundings
        return (around.before + self._editor.selected_text())[-REACH:], around.after
