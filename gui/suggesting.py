"""Joins the editor, the worker and the chips, so that no stale word is shown or applied."""

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.text.context import typed_word
from wordpilot.engine.text.edits import same_word, still_fits
from wordpilot.engine.text.slots import keep_places
from wordpilot.engine.text.words import characters
from wordpilot.gui.chip_row import ChipRow
from wordpilot.gui.editor import Editor
from wordpilot.gui.keys import FIRST_SHOWN
from wordpilot.gui.phrase import Phrase
from wordpilot.gui.settings import Settings
from wordpilot.gui.worker import Request, Worker

# Old words stay up this long for a late answer: blanking them at once would flicker on each key.
_PATIENCE_MS = 150


class Suggester(QObject):
    picked = Signal(object)  # the Suggestion, once it is in the text

    def __init__(
        self, editor: Editor, chips: ChipRow, worker: Worker, settings: Settings, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._editor = editor
        self._chips = chips
        self._worker = worker
        self._settings = settings
        self._phrase = Phrase(editor)
        self._revision = 0
        self._offered_at = ""  # the text before the cursor that the chips were made for
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._drop_misfits)
        editor.moved.connect(self.refresh)
        editor.chip_key_pressed.connect(self._pick_by_key)
        chips.chosen.connect(self._pick)
        worker.answered.connect(self._show)
        worker.phrased.connect(self._show_phrase)

    @Slot()
    def start_afresh(self) -> None:
        """Ask again after a change of the settings."""
        self._phrase.may_wrap = self._settings.chip_place == "below"
        self._phrase.offer([])
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        self._revision += 1
        around = self._editor.surroundings
        typed = typed_word(around.before, around.after)
        if typed is None or len(characters(typed)) < self._settings.letters_to_wait:
            self._show(self._revision, [])
            return
        wants_phrase = self._settings.shows_phrases and self._editor.is_at_line_end
        count = len(self._chips.chips)
        self._worker.request(Request(self._revision, around.before, count, wants_phrase))
        if not self._patience.isActive():
            self._patience.start()

    @Slot(int, list)
    def _show(self, revision: int, suggestions: list[Suggestion]) -> None:
        if revision != self._revision:
            return
        self._patience.stop()
        before = self._editor.surroundings.before
        shown = self._chips.suggestions
        same = same_word(self._offered_at, before)
        placed = keep_places(shown if same else [None] * len(shown), suggestions)
        self._offered_at = before
        self._chips.show_suggestions(placed, best=next(iter(suggestions), None))

    @Slot(int, list)
    def _show_phrase(self, revision: int, words: list[str]) -> None:
        # A phrase that the writer is typing along stays until a new one replaces it.
        if revision == self._revision and words:
            self._phrase.offer(words)

    @Slot()
    def _drop_misfits(self) -> None:
        shown = self._chips.suggestions
        self._chips.show_suggestions(
            [each if each and self._fits(each) else None for each in shown]
        )

    @Slot(int)
    def _pick_by_key(self, index: int) -> None:
        shown = self._chips.suggestions
        self._pick(next(filter(None, shown), None) if index == FIRST_SHOWN else shown[index])

    @Slot(object)
    def _pick(self, suggestion: Suggestion | None) -> None:
        self._editor.setFocus()
        if suggestion and self._fits(suggestion) and not self._editor.is_composing:
            self._editor.pick(suggestion.text, is_snippet=suggestion.kind is Kind.SNIPPET)
            self.picked.emit(suggestion)

    def _fits(self, suggestion: Suggestion) -> bool:
        return still_fits(suggestion.text, self._offered_at, self._editor.surroundings.before)
