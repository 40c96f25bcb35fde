"""Check my writing: one sentence at a time, with the correction in its place."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QSize, Qt, QTimer, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from wordpilot.engine.meanings.hints import Meaning
from wordpilot.engine.proofread.finding import Fault
from wordpilot.gui import keys
from wordpilot.gui.controllers.corrections import Doubt
from wordpilot.gui.controllers.meanings import MEANING_KEY, Meanings
from wordpilot.gui.controllers.walk import Question, Walk
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.choices import Choices
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.meaning_card import spoken
from wordpilot.gui.widgets.theme import text_scale

_ASKING = {
    Fault.MISSPELLING: "You wrote “{}”. Did you mean this?",
    Fault.APOSTROPHE: "You wrote “{}”. Is this better?",
    Fault.SPLIT: "You wrote “{}”. Is it one word?",
    Fault.JOINED: "You wrote “{}”. Is it two words?",
    Fault.DOUBLED: "You wrote “{}”. Is once enough?",
    Fault.ARTICLE: "You wrote “{}”. Does this sound better?",
    Fault.CAPITAL: "You wrote “{}”. Does it need a capital?",
}
_CHECKING = "Checking…"
_UNKNOWN = "WordPilot does not know “{}”. Is it right?"
_MAY_BE_NAME = "You wrote “{}”. If that name is right, keep it. Or did you mean this?"
_MAY_HAVE_MISSED = (
    "WordPilot may have missed some mistakes. Read your writing through, or ask someone to."
)
_ONLY_SPELLING = "In this language it looks only for words that it does not know."
_FINDS_MORE = "It finds more with Smarter suggestions, in the Suggestions menu."
# A quick answer replaces the last question with no flicker between them.
_PATIENCE_MS = 300
_USUAL_POINTS = 14
_LEAST_SPACING = 130  # per cent
_MOST_AROUND = 150  # characters of a sentence, on each side of the word


class CheckDialog(Dialog):
    def __init__(self, walk: Walk, meanings: Meanings, page: Page) -> None:
        font = meanings.font
        size = QSize(680, 560) * max(1, font.pointSize() / _USUAL_POINTS / text_scale())
        super().__init__("checkDialog", "Check my writing", size, page.window())
        self._walk, self._meanings, self._page = walk, meanings, page
        self._spoken = ""
        self._named: list[Doubt] = []  # unknown words that were given only a capital
        walk.setParent(self)
        self._progress = QProgressBar(textVisible=False, maximum=100, value=0)
        self._progress.setObjectName("checkProgress")
        self._progress.setAccessibleName("How much is checked")
        self._heading = _label("checkHeading", Qt.TextFormat.PlainText)
        self._sentence = _label("checkSentence", Qt.TextFormat.RichText)
        self._choices = Choices(font)
        self._example = _label("checkExample", Qt.TextFormat.PlainText)
        self._add_body(self._heading, self._sentence, self._choices, self._example)
        self._row = QGridLayout()
        self.page.addLayout(self._row)
        self._take = self._add_answer("take", "Take it", "Enter", self._take_current)
        self._answers = [
            self._add_answer("skip", "Skip", "S", walk.skip),
            self._add_answer("keepAlways", "Keep always", "K", walk.keep),
        ]
        hear = self._add_answer("hear", "Hear it", "H", self._hear)
        self._back = self.add_button("goBack", f"Go back ({keys.name(QKeySequence('Ctrl+Z'))})")
        self._back.clicked.connect(walk.go_back)
        self._close = self.add_close_button()
        self._add_key("Ctrl+Z", walk.go_back)
        self._add_key(MEANING_KEY, self._hear)
        for number in range(1, 10):
            self._add_key(str(number), partial(self._take_numbered, number - 1))
        self._sentence.setFont(font)
        if self.height() >= size.height():  # Otherwise the corrections need the room.
            for part in (self._heading, self._example, self._take, *self._answers, hear):
                part.setFont(font)

        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_checking)
        self._choices.currentItemChanged.connect(self._show_current)
        self._choices.itemDoubleClicked.connect(self._take_current)
        walk.asked.connect(self._ask)
        walk.progressed.connect(self._show_progress)
        walk.ended.connect(self._end)
        page.worker.failed.connect(self._show_failure)
        self.finished.connect(walk.stop)
        self.finished.connect(self._keep_names)
        self.finished.connect(meanings.speech.stop)
        self._show_checking()
        walk.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A key that is held a little too long must not take correction after correction.
        if not event.isAutoRepeat():
            super().keyPressEvent(event)

    def _add_body(self, *parts: QWidget) -> None:
        body, area = QWidget(), QScrollArea(widgetResizable=True)
        body.setObjectName("settingsPage")  # for its colour
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 6, 0, 6)
        column.setSpacing(12)
        for part in parts:
            column.addWidget(part)
        column.addStretch()
        area.setWidget(body)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.page.addWidget(self._progress)
        self.page.addWidget(area, 1)

    def _add_answer(self, name: str, label: str, key: str, run: Callable[[], None]) -> QPushButton:
        button = QPushButton(f"{label} ({key})")
        button.setObjectName(name)
        button.clicked.connect(run)
        is_roomy = self.width() > 45 * self._choices.fontMetrics().averageCharWidth()
        self._row.addWidget(button, *divmod(self._row.count(), 4 if is_roomy else 2))
        if len(key) == 1:
            self._add_key(key, run)
        return button

    def _add_key(self, key: str, run: Callable[[], None]) -> None:
        QShortcut(QKeySequence(key), self, autoRepeat=False).activated.connect(run)

    @Slot(object)
    def _ask(self, question: Question) -> None:
        self._patience.stop()
        doubt = question.doubt
        asking = _ASKING.get(doubt.kind, _ASKING[Fault.MISSPELLING])
        if doubt.is_misspelled and doubt.word.istitle() and question.before.strip():
            asking = _MAY_BE_NAME
        self._heading.setText((asking if doubt.corrections else _UNKNOWN).format(doubt.word))
        self._choices.offer([(each, self._meanings.of(each)) for each in doubt.corrections])
        self._choices.setAccessibleName(f"Corrections for {doubt.word}")
        self._arrange(is_asking=True, has_choices=bool(doubt.corrections))
        self._show_current()
        self._page.announcer.say(f"{self._heading.text()} {self._spoken}")

    @Slot()
    def _show_current(self) -> None:
        if not (question := self._walk.question):
            return
        word, meaning = self._choices.current or (question.doubt.word, None)
        before, after = question.before, question.after
        if len(before) > _MOST_AROUND:
            before = "…" + before[-_MOST_AROUND:].partition(" ")[2]
        if len(after) > _MOST_AROUND:
            after = after[:_MOST_AROUND].rpartition(" ")[0] + "…"
        palette = self.palette()
        look = f"background: {palette.accent().color().name()}; "
        look += f"color: {palette.highlightedText().color().name()}"
        marked = f'<b style="{look}">&nbsp;{escape(word)}&nbsp;</b>'
        self._set_sentence(escape(before) + marked + escape(after))
        self._sentence.setAccessibleName(before + word + after)
        written = self._written_meaning(question.doubt)
        self._example.setText(f"{self._details(meaning) if meaning else ''}\n\n{written}".strip())
        explained = spoken(word, meaning) if meaning else ""
        self._spoken = f"{before}{word}{after} {explained} {written}".strip()
        self._choices.setAccessibleDescription(before + word + after)
        self._meanings.speech.reached(f"{word}, {self._meanings.hint(word)}".strip(", "))

    def _details(self, meaning: Meaning) -> str:
        whole = "" if self._choices.has_room_for(meaning.text) else meaning.text
        return f"{whole}\n{f'As in: “{meaning.example}”' if meaning.example else ''}".strip()

    def _written_meaning(self, doubt: Doubt) -> str:
        """To choose, the writer must also know what their own word means."""
        is_other_word = doubt.kind not in (Fault.MISSPELLING, Fault.CAPITAL)
        meaning = self._meanings.of(doubt.word) if is_other_word else None
        return f"Your word “{doubt.word}” means: {meaning.text}." if meaning else ""

    @Slot(int)
    def _show_progress(self, per_cent: int) -> None:
        self._progress.setValue(per_cent)
        if self._heading.text().startswith(_CHECKING):
            self._heading.setText(f"{_CHECKING} {per_cent}%")
        elif not self._patience.isActive():
            self._patience.start()

    @Slot()
    def _show_checking(self) -> None:
        self._tell(_CHECKING, "")

    @Slot(str)
    def _show_failure(self, message: str) -> None:
        if self._walk.is_looking:
            self._tell("Something went wrong.", message)

    @Slot()
    def _end(self) -> None:
        self._progress.setValue(100)
        assistant, advice = self._page.worker.service.assistant, ""
        assert assistant
        if not assistant.lexicon.pack.proofreading:
            advice = _ONLY_SPELLING
        elif assistant.lexicon.pack.neural_models and not self._page.settings.neural_model:
            advice = _FINDS_MORE
        self._tell(_summary(self._walk.tally), f"{_MAY_HAVE_MISSED} {advice}".strip())
        self._close.setDefault(True)
        self._close.setFocus()

    def _tell(self, heading: str, text: str) -> None:
        self._patience.stop()
        self._heading.setText(heading)
        self._set_sentence(escape(text))
        self._sentence.setAccessibleName(text)
        self._example.clear()
        self._spoken = f"{heading} {text}".strip()
        self._arrange(is_asking=False, has_choices=False)
        self._sentence.setVisible(bool(text))
        self._page.announcer.say(self._spoken)

    def _arrange(self, *, is_asking: bool, has_choices: bool) -> None:
        """While it checks, Enter does nothing: it was meant for a correction."""
        self.setFocus()
        self._sentence.show()
        self._choices.setVisible(has_choices)
        self._take.setEnabled(has_choices)
        for button in self._answers:
            button.setEnabled(is_asking)
        for button in (self._take, *self._answers):
            button.setVisible(is_asking or self._walk.is_looking)
        self._back.setEnabled(self._walk.may_go_back)
        self._take.setDefault(True)
        if is_asking:
            (self._choices if has_choices else self._answers[0]).setFocus()

    def _set_sentence(self, html: str) -> None:
        spacing = max(_LEAST_SPACING, self._page.settings.line_spacing)
        self._sentence.setText(f'<div style="line-height: {spacing}%">{html}</div>')

    @Slot()
    def _take_current(self) -> None:
        if current := self._choices.current:
            self._correct(current[0])

    def _take_numbered(self, index: int) -> None:
        if (question := self._walk.question) and index < len(question.doubt.corrections):
            self._correct(question.doubt.corrections[index])

    def _correct(self, correction: str) -> None:
        doubt = self._walk.question.doubt if self._walk.question else None
        if doubt and doubt.is_misspelled and correction == doubt.word.capitalize():
            self._named.append(doubt._replace(kept_as=correction))
        self._walk.take(correction)

    @Slot()
    def _keep_names(self) -> None:
        """To choose one says that it is right, unless the writer has gone back since."""
        for doubt in self._named:
            if self._page.editor.read(*doubt.span) == doubt.kept_as:
                self._walk.corrections.keep(doubt)

    @Slot()
    def _hear(self) -> None:
        self._meanings.speech.read(self._spoken)


def _label(name: str, form: Qt.TextFormat) -> QLabel:
    label = QLabel(textFormat=form, wordWrap=True)
    label.setObjectName(name)
    return label


def _summary(tally: Counter[str]) -> str:
    parts = [
        f"{answer} {tally[answer]}" for answer in ("changed", "skipped", "kept") if tally[answer]
    ]
    if not parts:
        return "All done. WordPilot found nothing to change."
    listed = " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    return f"All done! You {listed}."
