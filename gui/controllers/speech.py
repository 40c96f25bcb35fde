"""What is spoken, when, and in whose voice."""

from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import cached_property, partial
from itertools import groupby
from threading import Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, Signal, Slot

from wordpilot.engine.documents import search
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.context import REACH
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.page import Page

if TYPE_CHECKING:
    from wordpilot.gui.access.echo import Echo
    from wordpilot.gui.access.reader import Reader
    from wordpilot.gui.access.voice import Voice

# Speak goes through a longer text sentence by sentence.
_LONGEST_MESSAGE = 20_000


class _Rank(IntEnum):
    """What comes by itself never cuts off something of a higher rank."""

    CUE = 0  # what the pointer or the scan has reached
    ECHO = 1
    READING = 2
    MESSAGE = 3


class Speech(Controller):
    """The user's voice says the user's text and nothing else. Listeners take it for the user."""

    reading_changed = Signal(bool)  # whether the text is being read aloud

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._editor, self._chips, self._settings = page.editor, page.chips, page.settings
        self._service, self._deliver = page.worker.service, page.worker.deliver
        self._rank = _Rank.CUE  # of what was last spoken
        self._is_used = self._is_reading = self._is_closed = False
        self._echo: Echo | None = None
        page.editor.picked.connect(self._read_pick)
        for chip in page.chips.all_chips:
            chip.reached.connect(self.reached)
        page.scanner.prompted.connect(self.reached)
        page.settings.follow(self._follow_settings)

    def pack(self, text: str = "") -> LanguagePack:
        """Give the language of `text`, or else the one at the cursor."""
        assistant = self._service.assistant
        text = text or self._editor.surroundings.before
        return assistant.profile.lexicon_at(text).pack if assistant else ENGLISH

    def speak(self) -> None:
        """Say the whole text, for the user."""
        self._editor.setFocus()
        if self._editor.document().characterCount() > _LONGEST_MESSAGE:
            self._begin_reading(at_top=True)
        elif text := self._editor.toPlainText().strip():
            self._editor.writing.finish(is_whole=True)
            self.stop()
            self.say(text)
        else:
            self.notify("There is nothing to speak.")

    @Slot(str)
    def say(self, text: str) -> None:
        """Say `text` for the user, after whatever else the user is saying."""
        sentences = search.sentences(text, self.pack())
        for tag, run in groupby(sentences, lambda span: self.pack(text[slice(*span)]).tag):
            spans, waits = list(run), self._rank is _Rank.MESSAGE
            self._utter(text[spans[0][0] : spans[-1][1]], _Rank.MESSAGE, waits=waits, language=tag)

    def read(self, text: str) -> None:
        """Read `text` to the user, in place of whatever is being spoken."""
        self._utter(text, _Rank.READING)

    @Slot(str)
    def reached(self, text: str) -> None:
        """Name a choice that the pointer, the focus or the scan is on, if the user wants that."""
        if self._settings.speaks_chips and self._may_cut_in(_Rank.CUE):
            self._utter(text, _Rank.CUE, is_program=True)

    def notify(self, notice: str) -> None:
        """Show and say something of the program's own."""
        self.said.emit(notice)
        if self._may_cut_in(_Rank.READING):
            self._utter(notice, _Rank.ECHO, is_program=True, language="en")

    def read_aloud(self) -> None:
        """Read on from the cursor, or pause, or go on from the pause."""
        if self._is_reading:
            self._set_reading(False)
            self._voice.stop()
            self.said.emit("Paused.")
        elif self._reader.span:
            self._reader.repeat()
        else:
            self._begin_reading(at_top=False)

    def read_word(self) -> None:
        self._read_or_notify(search.last_word(*self._nearby()), "There is no word to read.")

    def read_sentence(self) -> None:
        sentence = search.sentence(*self._nearby(), self.pack())
        self._read_or_notify(sentence, "There is nothing to read.")

    def read_selection(self) -> None:
        self._read_or_notify(self._editor.selected_text().strip(), "Nothing is selected.")

    def read_chips(self) -> None:
        self._read_or_notify(self._chips.spoken, "There are no suggestions.", is_program=True)

    def read_chip(self, chip: Chip) -> None:
        self._read_or_notify(chip.word, "There is no suggestion there.", is_program=True)

    def list_voices(self, then: Callable[[dict[str, str]], object]) -> None:
        """Give `then` the name of each voice for the language, under its value as a setting."""
        from wordpilot.gui.access.synthesizers import installed, primary

        def ask() -> None:
            speakers = synthesizer.speakers() if (synthesizer := installed()) else []
            voices = {each.stored: each.label for each in speakers if each.language in languages}
            with suppress(RuntimeError):  # The window may have gone meanwhile.
                self._deliver(partial(then, {"": "As the system", **voices}))

        languages = ("", primary(self.pack().tag))
        Thread(target=ask, daemon=True).start()

    def try_voice(self) -> None:
        """Numbers suit any language, and put no words into the user's mouth."""
        self.read(search.sentence(*self._nearby(), self.pack()) or "1, 2, 3, 4, 5")

    @Slot()
    def stop(self) -> None:
        if self._is_used:
            self._end_reading()
            self._voice.stop()

    def close(self) -> None:
        """Stay silent from now on: the focus and the scan still move while the window goes."""
        self._is_closed = True
        if self._is_used:
            self._end_reading()
            self._voice.close()

    @cached_property
    def _voice(self) -> "Voice":
        from wordpilot.gui.access.voice import Voice

        self._is_used, voice = True, Voice(self)
        voice.failed.connect(self._end_reading)
        voice.failed.connect(self.failed)
        voice.finished.connect(self._read_on)
        return voice

    @cached_property
    def _reader(self) -> "Reader":
        from wordpilot.gui.access.reader import Reader

        reader = Reader(self._editor, self.pack)
        reader.reached.connect(self._read_highlighted)
        reader.interrupted.connect(self._leave_off)
        return reader

    def _utter(
        self,
        text: str,
        rank: _Rank,
        *,
        waits: bool = False,
        is_program: bool = False,
        language: str = "",
        reads_on: bool = False,
    ) -> None:
        from wordpilot.gui.access.synthesizers import Manner

        if text.strip() and not self._is_closed:
            self._rank, settings = rank, self._settings
            self._set_reading(reads_on)  # Anything else pauses the reading.
            voice, rate, is_message = settings.voice, settings.speech_rate, rank is _Rank.MESSAGE
            # A word or two says little of its language, so it goes by the text at the cursor.
            language = language or self.pack(text * (text.count(" ") > 1)).tag
            manner = Manner(_with_region(language), voice, rate, is_program, is_message)
            self._voice.say(text, manner, waits=waits)

    def _may_cut_in(self, rank: _Rank) -> bool:
        return rank >= self._rank or not self._voice.is_speaking

    def _read_or_notify(self, text: str, notice: str, *, is_program: bool = False) -> None:
        if text:
            self._utter(text, _Rank.READING, is_program=is_program)
        else:
            self.notify(notice)

    def _begin_reading(self, *, at_top: bool) -> None:
        self._reader.begin(at_top=at_top)
        if not self._reader.span and not self._editor.surroundings.before.strip():
            self.notify("There is nothing to read.")

    def _set_reading(self, on: bool) -> None:
        if on != self._is_reading:
            self._is_reading = on
            self.reading_changed.emit(on)

    @Slot(str)
    def _read_highlighted(self, sentence: str) -> None:
        self._utter(sentence, _Rank.READING, reads_on=True)

    @Slot()
    def _read_on(self) -> None:
        if self._is_reading:
            self._reader.advance()
            self._set_reading(self._reader.span is not None)

    @Slot()
    def _leave_off(self) -> None:
        if self._is_reading:
            self.stop()

    @Slot()
    def _end_reading(self) -> None:
        self._set_reading(False)
        self._reader.end()

    @Slot()
    def _follow_settings(self) -> None:
        if self._echo is None and (self._settings.echoes_words or self._settings.speaks_sentences):
            from wordpilot.gui.access.echo import Echo

            self._echo = Echo(self._editor, self.pack)
            self._echo.word_finished.connect(self._echo_word)
            self._echo.sentence_finished.connect(self._say_sentence)
            self._echo.sentence_held.connect(self._tell_of_held_sentence)

    @Slot(str)
    def _echo_word(self, word: str) -> None:
        if self._settings.echoes_words and self._may_cut_in(_Rank.ECHO):
            self._utter(word, _Rank.ECHO)

    @Slot(str)
    def _say_sentence(self, sentence: str) -> None:
        if self._settings.speaks_sentences:
            self.say(sentence)

    @Slot()
    def _tell_of_held_sentence(self) -> None:
        """No pause is long enough to tell: "Give me 2." must not be said on the way to "2.5 ml"."""
        if self._settings.speaks_sentences:
            self.said.emit("Not said yet. Enter says it.")

    @Slot(str)
    def _read_pick(self, words: str) -> None:
        is_wanted = self._settings.speaks_picks or self._settings.echoes_words
        if self._settings.speaks_sentences and self._editor.typed_to is None:
            self.say(words)  # A saved message or a snippet comes finished.
        elif is_wanted and self._may_cut_in(_Rank.ECHO):
            self._utter(words, _Rank.ECHO)

    def _nearby(self) -> tuple[str, str]:
        around = self._editor.surroundings
        return (around.before + self._editor.selected_text())[-REACH:], around.after


def _with_region(tag: str) -> str:
    """The system's region gives the accent. Tables in an unknown language get its language too."""
    system = QLocale.system().name().replace("_", "-")
    return system if system.startswith(f"{tag}-") else "" if tag == "und" else tag
