"""Draw what the editor's `Writing` offers, and pass picks on to it."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Slot

from wordpilot.engine import Suggestion
from wordpilot.gui.chips.row import ChipRow
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.editor.phrase import Phrase
from wordpilot.gui.keys import BEST
from wordpilot.gui.settings import Settings

# Old words stay up this long for a late answer.
_PATIENCE_MS = 150


class Suggester(QObject):
    def __init__(self, editor: Editor, chips: ChipRow, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._editor, self._chips, self._settings = editor, chips, settings
        self._writing = editor.writing
        self._shown = self._writing.chips
        self._phrase = Phrase(editor)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._writing.drop_misfits)
        editor.moved.connect(self._wait)
        editor.offered.connect(self._show)
        editor.chip_key_pressed.connect(self._pick_by_key)
        chips.chosen.connect(self._pick)

    @Slot()
    def start_afresh(self) -> None:
        """Ask again after a change of the settings."""
        settings, writing = self._settings, self._writing
        self._phrase.may_wrap = settings.chip_place == "below"
        writing.options = replace(
            writing.options,
            count=settings.chip_count,
            letters_to_wait=settings.letters_to_wait,
            adds_spaces=settings.adds_spaces,
            wants_phrases=settings.shows_phrases,
        )
        writing.start_afresh()
        self._wait()

    @Slot()
    def _wait(self) -> None:
        if not self._patience.isActive():
            self._patience.start()

    @Slot()
    def _show(self) -> None:
        if self._writing.is_answered:
            self._patience.stop()
        if (chips := self._writing.chips) is not self._shown:
            self._shown = chips
            self._chips.show_suggestions(chips.places, chips.best)

    @Slot(int)
    def _pick_by_key(self, index: int) -> None:
        self._pick(self._shown.best if index == BEST else self._chips.suggestions[index])

    @Slot(object)
    def _pick(self, suggestion: Suggestion | None) -> None:
        self._editor.setFocus()
        if suggestion and not self._editor.is_composing:
            self._editor.report_pick(suggestion.text, self._writing.pick(suggestion))
