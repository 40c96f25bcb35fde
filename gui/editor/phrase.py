"""The grey phrase after the cursor. It floats over the editor and is never in the document."""

from PySide6.QtCore import QPoint, QRect, Qt, Slot
from PySide6.QtWidgets import QHBoxLayout, QLabel, QStyle, QWidget

from wordpilot.gui.editor.editor import Editor

_GAP = 6


class Phrase(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.viewport())
        self.setObjectName("phraseBox")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._editor = editor
        self.may_wrap = True  # whether the line below the cursor is free for it
        self._offered: tuple[str, ...] = ()
        self._untyped = ""
        self._words: tuple[str, ...] = ()  # those in sight
        self._label = QLabel()
        self._label.setObjectName("phrase")
        self._label.setTextFormat(Qt.TextFormat.PlainText)
        self._keys = keys = QLabel("F4 all · F5 word")
        keys.setObjectName("key")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(_GAP)
        layout.addWidget(self._label)
        layout.addWidget(keys, 0, Qt.AlignmentFlag.AlignVCenter)
        self.hide()
        editor.moved.connect(self._follow)
        editor.offered.connect(self._follow)
        editor.updateRequest.connect(self._place)
        editor.phrase_key_pressed.connect(self._take)

    @Slot()
    def _follow(self) -> None:
        self._offered, self._untyped = self._editor.writing.phrase.rest(self._editor.surroundings)
        if self._offered:
            self._label.setFont(self._editor.font())
        self._place()

    @Slot()
    def _place(self) -> None:
        """Show the words that fit where there is no text. The keys take no others."""
        self._words = self._offered
        if self._words:
            # In a right-to-left paragraph, the place is worked out in a mirror.
            direction = self._editor.textCursor().block().textDirection()
            self.setLayoutDirection(direction)
            room = self._editor.viewport().rect()
            caret = QStyle.visualRect(direction, room, self._editor.cursorRect())
            text, free = self._untyped, self._free_room(caret, room)
            while self._words and self._width(text) > free.width():
                self._words, text = self._words[:-1], text.rpartition(" ")[0]
            self._label.setText(text)
            free.setWidth(self._width(text))
            self.setGeometry(QStyle.visualRect(direction, room, free))
        self.setVisible(bool(self._words) and not self._editor.is_composing)

    def _free_room(self, caret: QRect, room: QRect) -> QRect:
        """Give the rest of the line or, if that is too short, an empty line below it."""
        beside = QRect(caret.topRight() + QPoint(2, 0), QPoint(room.right(), caret.bottom()))
        below = beside.translated(0, caret.height())
        below.setLeft(int(self._editor.document().documentMargin()))
        is_empty = self._editor.textCursor().block().next().length() <= 1
        is_free = self.may_wrap and is_empty and room.contains(below)
        return below if is_free and self._width(self._untyped) > beside.width() else beside

    def _width(self, text: str) -> int:
        words = self._label.fontMetrics().size(0, text).width()
        return words + _GAP + self._keys.sizeHint().width()

    @Slot(bool)
    def _take(self, whole: bool) -> None:
        if self._words:
            self._editor.pick(" ".join(self._words if whole else self._words[:1]))
