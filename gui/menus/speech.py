"""The Speech menu: what is read aloud, and when."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.documents import search
from wordpilot.engine.text.context import REACH
from wordpilot.gui.access.voice import INSTALL, Voice
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command, add_switch


class SpeechMenu(QMenu):
    def __init__(self, editor: Editor, chips: ChipRow, settings: Settings, window: QWidget) -> None:
        super().__init__("&Speech", window)
        self.setObjectName("speechMenu")
        self._editor, self._chips, self._settings = editor, chips, settings
        self.voice = Voice(self)
        self._advice = self.addAction(f"To read aloud, install {INSTALL}")
        self._advice.setObjectName("speechAdvice")
        self._advice.setVisible(False)
        add_command(self, "readWord", "Read the last &word", self._read_word, "Ctrl+L")
        add_command(self, "readSentence", "Read the &sentence", self._read_sentence, "Ctrl+R")
        add_command(
            self, "readSelection", "Read the s&election", self._read_selection, "Ctrl+Shift+R"
        )
        add_command(self, "readChips", "Read the &chips", self._read_chips, "Ctrl+Shift+L")
        one = self.addMenu("Read &one chip")
        self._one_each = [
            add_command(
                one,
                f"readChip{n}",
                f"Read chip &{n}",
                partial(self._read_chip, chip),
                f"Ctrl+Shift+{n}",
            )
            for n, chip in enumerate(chips.all_chips, 1)
        ]
        add_command(self, "stopReading", "S&top reading", self.voice.stop)
        self.addSeparator()
        add_switch(self, settings, "speaks_chips", "Read a chip when it is &pointed at or scanned")
        add_switch(self, settings, "speaks_picks", "Read each pic&k")
        self.aboutToShow.connect(self._advise)
        settings.changed.connect(self._follow_count)
        editor.picked.connect(self._read_pick)
        for chip in chips.all_chips:
            chip.reached.connect(self._read_reached)
        self._follow_count()

    @Slot()
    def _advise(self) -> None:
        self._advice.setVisible(not self.voice.is_available)

    @Slot()
    def _follow_count(self) -> None:
        for index, action in enumerate(self._one_each):
            action.setVisible(index < self._settings.chip_count)

    def _nearby(self) -> tuple[str, str]:
        around = self._editor.surroundings
        return (around.before + self._editor.selected_text())[-REACH:], around.after

    def _read_word(self) -> None:
        self.voice.say(search.last_word(*self._nearby()) or "No word")

    def _read_sentence(self) -> None:
        self.voice.say(search.sentence(*self._nearby()) or "No text")

    def _read_selection(self) -> None:
        self.voice.say(self._editor.selected_text().strip() or "Nothing is selected")

    def _read_chips(self) -> None:
        self.voice.say(self._chips.spoken or "No suggestions")

    def _read_chip(self, chip: Chip) -> None:
        self.voice.say(chip.word or "No suggestion")

    @Slot(str)
    def _read_reached(self, word: str) -> None:
        if word and self._settings.speaks_chips:
            self.voice.say(word)

    @Slot(str)
    def _read_pick(self, words: str) -> None:
        if self._settings.speaks_picks:
            self.voice.say(words)
