"""Joins the editor, the worker and the chips, so that no stale word is shown or applied."""

from PySide6.QtCore import QObject, QTimer, Slot

from wordpilot.engine.text.context import typed_word
from wordpilot.engine.text.edits import same_word, still_fits
from wordpilot.engine.text.slots import keep_places
from wordpilot.gui.chips import CHIP_COUNT, ChipRow
from wordpilot.gui.editor import Editor
from wordpilot.gui.keys import FIRST_SHOWN
from wordpilot.gui.phrase import Phrase
from wordpilot.gui.worker import Request, Worker

# Old words stay up this long for a late answer: blanking them at once would flicker on each key.
_PATIENCE_MS = 150


class Suggester(QObject):
    def __init__(self, editor: Editor, chips: ChipRow, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._chips = chips
        self._worker = worker
        self._phrase = Phrase(editor)
        self._shows_phrases = True
        self._revision = 0
        self._offered_at = ""  # the text before the cursor that the chips were made for
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._drop_misfits)
        editor.moved.connect(self.refresh)
        editor.chip_key_pressed.connect(self._pick_by_key)
        chips.chosen.connect(self._pick)
        worker.answered.connect(self._show)
        worker.phrased.connect(self._show_phrase)

    @Slot(bool)
    def show_phrases(self, on: bool) -> None:
        self._shows_phrases = on
        self._phrase.offer([])

    @Slot()
    def refresh(self) -> None:
        self._revision += 1
        around = self._editor.surroundings
        if typed_word(around.before, around.after) is None:
            self._show(self._revision, [])
            return
        wants_phrase = self._shows_phrases and self._editor.is_at_line_end
        self._worker.request(Request(self._revision, around.before, CHIP_COUNT, wants_phrase))
        if not self._patience.isActive():
            self._patience.start()

    @Slot(int, list)
    def _show(self, revision: int, words: list[str]) -> None:
        if revision != self._revision:
            return
        self._patience.stop()
        before = self._editor.surroundings.before
        shown = self._chips.words if same_word(self._offered_at, before) else [""] * CHIP_COUNT
        self._chips.show_words(keep_places(shown, words), best=next(iter(words), ""))
        self._offered_at = before

    @Slot(int, list)
    def _show_phrase(self, revision: int, words: list[str]) -> None:
        # A phrase that the writer is typing along stays until a new one replaces it.
        if revision == self._revision and words:
            self._phrase.offer(words)

    @Slot()
    def _drop_misfits(self) -> None:
        self._chips.show_words([word if self._fits(word) else "" for word in self._chips.words])

    @Slot(int)
    def _pick_by_key(self, index: int) -> None:
        words = self._chips.words
        self._pick(next(filter(None, words), "") if index == FIRST_SHOWN else words[index])

    @Slot(str)
    def _pick(self, word: str) -> None:
        if word and self._fits(word):
            self._editor.pick(word)
        self._editor.setFocus()

    def _fits(self, word: str) -> bool:
        return still_fits(word, self._offered_at, self._editor.surroundings.before)
