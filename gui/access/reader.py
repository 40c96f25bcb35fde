"""Go through the text a sentence at a time, and highlight the one that is being read."""

from collections.abc import Callable, Iterator

import regex
from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QPainter

from wordpilot.engine.documents import search
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.context import REACH
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor

_BEGUN_WORD = regex.compile(r"(?r)\S*\Z")
_TINT = 0.22  # of the accent colour, which leaves the text its contrast
_RULE = 2


class Reader(QObject):
    """The cursor stays where the writer left it. Moving it, or an edit, ends the reading."""

    reached = Signal(str)  # a sentence to speak
    interrupted = Signal()

    def __init__(self, editor: Editor, pack: Callable[[], LanguagePack]) -> None:
        super().__init__(editor)
        self._editor, self._pack = editor, pack
        self.span: tuple[int, int] | None = None  # of the highlighted sentence

    def begin(self, *, at_top: bool = False) -> None:
        """Start at the cursor's word, or at the top if nothing follows the cursor."""
        editor, around = self._editor, self._editor.surroundings
        rest = editor.selected_text() if around.has_selection else around.after
        begun = _BEGUN_WORD.search(around.before) if rest[:1].strip() else None
        start = editor.position - editor.units(begun[0] if begun else "")
        self._go_to((not at_top and self._sentence_from(start)) or self._sentence_from(0))

    def advance(self) -> None:
        if self.span:
            self._go_to(self._sentence_from(self.span[1]))

    def repeat(self) -> None:
        self._go_to(self.span)

    def end(self) -> None:
        self._go_to(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The editor paints next, so the text lies over the highlight.
        if event.type() == QEvent.Type.Paint and self.span:
            accent = self._editor.palette().accent().color()
            tint = accent.toRgb()
            tint.setAlphaF(_TINT)
            with QPainter(self._editor.viewport()) as painter:
                painter.setPen(Qt.PenStyle.NoPen)
                for line in self._lines(*self.span):
                    painter.fillRect(line, tint)
                    painter.fillRect(line.adjusted(0, line.height() - _RULE, 0, 0), accent)
        return False

    def _sentence_from(self, start: int) -> tuple[int, int] | None:
        while text := self._editor.read(start, start + REACH):
            if span := next(search.sentences(text, self._pack()), None):
                ((first, last),) = document.qt_spans(text, [span])
                if not first or span[1] < len(text):
                    return start + first, start + last
                start += first  # It may go on past what was read.
            else:
                start += self._editor.units(text)
        return None

    def _go_to(self, span: tuple[int, int] | None) -> None:
        editor, view = self._editor, self._editor.viewport()
        if span and not self.span:
            view.installEventFilter(self)
            editor.moved.connect(self._interrupt)
        elif self.span and not span:
            view.removeEventFilter(self)
            editor.moved.disconnect(self._interrupt)
        self.span = span
        view.update()
        if span:
            self._bring_into_view(*span)
            self.reached.emit(editor.read(*span))

    def _bring_into_view(self, start: int, end: int) -> None:
        editor, text = self._editor, self._editor.document()
        first, last = (editor.cursorRect(document.select(text, at, at)) for at in (start, end))
        if not (0 <= first.top() <= last.bottom() <= editor.viewport().height()):
            block = text.findBlock(start)
            editor.blockBoundingRect(block)  # Qt lays a block out when it is first measured.
            line = block.layout().lineForTextPosition(start - block.position())
            editor.verticalScrollBar().setValue(block.firstLineNumber() + line.lineNumber())

    def _lines(self, start: int, end: int) -> Iterator[QRectF]:
        editor = self._editor
        block = editor.document().findBlock(start)
        while block.isValid() and block.position() < end:
            corner = editor.blockBoundingGeometry(block).topLeft() + editor.contentOffset()
            first, last = start - block.position(), end - block.position()
            for run in block.layout().glyphRuns(max(0, first), last - max(0, first)):
                yield run.boundingRect().translated(corner)
            block = block.next()

    @Slot()
    def _interrupt(self) -> None:
        self.end()
        self.interrupted.emit()
