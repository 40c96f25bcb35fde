"""Help in choosing: show and speak what a suggestion or a correction means."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Slot
from PySide6.QtGui import QFont, QKeySequence
from PySide6.QtWidgets import QWidget

from wordpilot.engine import Kind
from wordpilot.engine.meanings.hints import Meaning, hints
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import fold
from wordpilot.gui import keys
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.controllers.base import Controller
from wordpilot.gui.controllers.speech import Speech
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.caption import Caption
from wordpilot.gui.widgets.meaning_card import Explained, MeaningCard

MEANING_KEY = "Ctrl+D"
# Larger text would not leave room on the screen.
_LARGEST_POINTS = 28
_Type = QEvent.Type


class Meanings(Controller):
    def __init__(self, speech: Speech, page: Page) -> None:
        super().__init__(page)
        self.speech, self._page = speech, page
        self._card: MeaningCard | None = None
        self._is_by_chips = False
        self._captions: dict[Chip, Caption] = {}
        for chip in page.chips.all_chips:
            chip.installEventFilter(self)
            chip.word_changed.connect(partial(self._caption, chip))
        page.editor.moved.connect(self._leave_chips)

    @property
    def font(self) -> QFont:
        """Give the writer's own font, at a size that suits a card or a dialog."""
        font = self._page.editor.font()
        font.setPointSize(min(font.pointSize(), _LARGEST_POINTS))
        return font

    def hint(self, words: str) -> str:
        """Give the few words that tell a sound-alike from the others. Cheap enough for each key."""
        hint = hints().get(fold(words)) if self._english() else None
        return hint.text if hint and hint.is_sound_alike else ""

    def of(self, words: str) -> Meaning | None:
        from wordpilot.engine.meanings.glossary import look_up

        if not (lexicon := self._english()):
            return None
        # A capital may be only the sentence's.
        usual = lexicon.spelling(fold(words).removesuffix("'s")) or words
        return look_up(words, lexicon.pack, is_name=words[:1].isupper() and not usual.islower())

    def explain_chips(self) -> None:
        """Show what the suggestions mean, or read aloud what is shown already."""
        row = self._page.chips
        chips = [chip for chip in row.filled if chip.hasFocus()] or row.filled
        if not self.read_aloud() and not self._explain_chips(chips, row):
            self.said.emit("WordPilot has no meaning for these words.")

    def explain_item(self, words: str, menu: QWidget, item: QRect) -> None:
        self._show([words], menu, item, beside=True)

    def read_aloud(self) -> bool:
        """Tell whether a card is up to be read."""
        if card := self._card:
            self.speech.read(card.spoken)
        return card is not None

    @Slot()
    def hide(self) -> None:
        if card := self._card:
            self._card = None
            card.hide()
            card.deleteLater()

    def eventFilter(self, chip: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (_Type.ToolTip, _Type.FocusIn) and isinstance(chip, Chip):
            self._explain_chips([chip], chip)
        elif kind in (_Type.Leave, _Type.FocusOut, _Type.Hide, _Type.WindowDeactivate):
            self._leave_chips()
        elif kind in (_Type.Resize, _Type.FontChange) and chip in self._captions:
            self._captions[chip].fit()
        return False

    @Slot()
    def _leave_chips(self) -> None:
        if self._is_by_chips:
            self.hide()

    def _english(self) -> Lexicon | None:
        assistant = self._page.worker.service.assistant
        is_english = assistant and assistant.lexicon.pack.tag.partition("-")[0] == "en"
        return assistant.lexicon if assistant and is_english else None

    def _caption(self, chip: Chip) -> None:
        self._leave_chips()
        # A phrase says enough of its word, and needs the room.
        is_phrase = chip.suggestion and chip.suggestion.kind is Kind.PHRASE
        hint = "" if is_phrase else self.hint(_first_word(chip))
        if hint and chip not in self._captions:
            self._captions[chip] = Caption(chip, chip.findChild(QWidget, "key"))
            self._captions[chip].show()
        if caption := self._captions.get(chip):
            caption.setText(hint)
            chip.has_caption = bool(hint)

    def _explain_chips(self, chips: Sequence[Chip], by: QWidget) -> bool:
        return self._show([*map(_first_word, chips)], by, by.rect(), beside=False)

    def _show(self, words: list[str], by: QWidget, place: QRect, *, beside: bool) -> bool:
        self.hide()
        self._is_by_chips = not beside
        explained: list[Explained] = [
            (word, meaning) for word in dict.fromkeys(words) if word and (meaning := self.of(word))
        ]
        if explained:
            self._card = card = MeaningCard(by.window())
            card.explain(explained, self.font, f"{keys.name(QKeySequence(MEANING_KEY))} to hear it")
            card.show_by(place.translated(by.mapToGlobal(QPoint())), beside=beside)
            self._page.announcer.say(card.spoken)
        return bool(explained)


def _first_word(chip: Chip) -> str:
    """Of a phrase, that is the word which the writer is choosing."""
    if not chip.suggestion or chip.suggestion.kind is Kind.SNIPPET:
        return ""
    return chip.word.partition(" ")[0].rstrip(".,!?;:")
