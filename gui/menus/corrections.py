"""The menu of a doubtful word: by a right click, the Menu key, or F7."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal, Slot
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from wordpilot.engine import Assistant
from wordpilot.engine.text.context import REACH
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.widgets.actions import add_command, literal
from wordpilot.gui.worker import Worker

# A doubtful word's span in the text that was searched, and its corrections.
Found = tuple[tuple[int, int], list[str]] | None

KEEP_KEY = "F12"

# F7 looks so far back from the cursor, or on from it.
_SEARCHED = 100_000
# A word further back is not what the writer is looking at.
_KEPT_WITHIN = 300


class Corrections(QObject):
    add_wanted = Signal(str)
    corrected = Signal(str)  # the word as it was
    said = Signal(str)

    def __init__(self, editor: Editor, worker: Worker, may_add: Callable[[], bool]) -> None:
        super().__init__(editor)
        self._editor, self._worker, self._may_add = editor, worker, may_add
        self._passed: QTextCursor | None = None  # the word whose menu was last closed unused
        editor.menu_wanted.connect(self._open_at)
        editor.textChanged.connect(self._forget_passed)

    def open_nearest(self) -> None:
        """Go back to the nearest doubtful word, and from the first round to the last."""
        cursor = self._editor.textCursor().selectionStart()
        limit = self._passed.anchor() - 1 if self._passed else cursor
        self._ask(cursor - _SEARCHED, cursor + _SEARCHED, partial(_nearest, limit), None)

    def keep_last(self) -> None:
        """Add the underlined word that the cursor is in, or the last one before it."""
        around = self._editor.surroundings
        before = around.before[-REACH:]
        text = before + around.after

        def find(assistant: Assistant) -> list[str]:
            spans = (span for span in assistant.doubts(text) if span[0] <= len(before))
            return [text[start:end] for start, end in spans if end > len(before) - _KEPT_WITHIN]

        self._worker.service.ask(find, self._keep)

    def _keep(self, words: list[str]) -> None:
        if not self._may_add():
            self.said.emit("Private mode is on, so nothing can be added.")
        elif words:
            self.add_wanted.emit(words[-1])
        else:
            self.said.emit("No underlined word is near.")

    @Slot(int, QPoint)
    def _open_at(self, position: int, point: QPoint) -> None:
        if self._worker.service.assistant:
            self._ask(position - REACH, position + REACH, partial(_touching, position), point)
        else:
            self._open(0, "", self._editor.document().revision(), point, None)

    def _ask(
        self,
        start: int,
        end: int,
        choose: Callable[[list[tuple[int, int]]], int | None],
        point: QPoint | None,
    ) -> None:
        start = max(0, start)
        text = document.read(self._editor.document(), start, end)

        def find(assistant: Assistant) -> Found:
            spans = assistant.doubts(text)
            chosen = choose([(start + a, start + b) for a, b in document.qt_spans(text, spans)])
            if chosen is None:
                return None
            first, last = spans[chosen]
            return (first, last), assistant.corrections(text[:first], text[first:last])

        revision = self._editor.document().revision()
        self._worker.service.ask(find, partial(self._open, start, text, revision, point))

    def _open(
        self, offset: int, text: str, revision: int, point: QPoint | None, found: Found
    ) -> None:
        editor = self._editor
        if revision != editor.document().revision():
            return  # The writer has typed on, and a menu would swallow the next keys.
        if not (found or point):
            self.said.emit("No doubtful words are near.")
            return
        menu = editor.createStandardContextMenu() if point else QMenu(editor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        usual = menu.actions()
        if found:
            span, corrections = found
            ((start, end),) = document.qt_spans(text, [span])
            word = document.select(editor.document(), offset + start, offset + end)
            self._offer(menu, word, text[slice(*span)], corrections)
            menu.addSeparator()
            menu.addActions(usual)
            menu.setActiveAction(menu.actions()[0 if corrections else 1])
            point = point or self._show_until_closed(word, menu)
        menu.popup(point or QPoint())

    def _offer(self, menu: QMenu, word: QTextCursor, written: str, corrections: list[str]) -> None:
        menu.setObjectName("corrections")
        menu.setAccessibleName(f"Corrections for {written}")
        for number, correction in enumerate(corrections, 1):
            replace = partial(self._replace, word, correction)
            add_command(menu, f"correction{number}", f"&{number}  {literal(correction)}", replace)
        if not corrections:
            menu.addAction("No corrections").setEnabled(False)
        label = f"&Add “{literal(written)}” to my words\t{KEEP_KEY}"
        add = add_command(menu, "addWord", label, partial(self.add_wanted.emit, written))
        add.setEnabled(self._may_add())

    def _show_until_closed(self, word: QTextCursor, menu: QMenu) -> QPoint:
        """Select the word while its menu is open, and give the place for that menu."""
        editor, place = self._editor, self._editor.textCursor()
        menu.aboutToHide.connect(partial(editor.setTextCursor, place))
        self._passed = word
        editor.setTextCursor(word)
        start = document.select(editor.document(), word.anchor(), word.anchor())
        return editor.viewport().mapToGlobal(editor.cursorRect(start).bottomLeft())

    def _replace(self, word: QTextCursor, correction: str) -> None:
        """The cursor stays where the writer is working."""
        place = self._editor.textCursor()
        self.corrected.emit(word.selectedText())
        self._editor.writing.learner.expect_correction(word.selectedText(), word.anchor())
        self._editor.replace_spans([(word.anchor(), word.position())], correction, is_own=True)
        self._editor.setTextCursor(place)
        self.said.emit(f"Corrected to “{correction}”.")

    @Slot()
    def _forget_passed(self) -> None:
        self._passed = None


def _touching(position: int, spans: list[tuple[int, int]]) -> int | None:
    return next((n for n, (start, end) in enumerate(spans) if start <= position <= end), None)


def _nearest(limit: int, spans: list[tuple[int, int]]) -> int | None:
    before = sum(start <= limit for start, _ in spans)
    return (before - 1) % len(spans) if spans else None
