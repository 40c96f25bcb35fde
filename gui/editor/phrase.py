"""The grey phrase after the cursor. It floats over the editor and is never in the document."""

from PySide6.QtCore import QPoint, QRect, Qt, Slot
from PySide6.QtWidgets import QHBoxLayout, QLabel, QStyle, QWidget

from wordpilot.gui.editor.editor import Editor


class Phrase(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.viewport())
        self.setObjectName("phraseBox")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._editor = editor
        self.may_wrap = True  # whether the line below the cursor is free for it
        self._words: tuple[str, ...] = ()
        self._label = QLabel()
        self._label.setObjectName("phrase")
        self._label.setTextFormat(Qt.TextFormat.PlainText)
        keys = QLabel("F4 all · F5 word")
        keys.setObjectName("key")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._label)
        layout.addWidget(keys, 0, Qt.AlignmentFlag.AlignVCenter)
        self.hide()
        editor.moved.connect(self._follow)
        editor.offered.connect(self._follow)
        editor.updateRequest.connect(self._place)
        editor.phrase_key_pressed.connect(self._take)

    @Slot()
    def _follow(self) -> None:
        self._words, untyped = self._editor.writing.phrase.rest(self._editor.surroundings)
        if not (untyped or self._label.text()):
            return
        self._label.setText(untyped)
        if untyped:
            self._label.setFont(self._editor.font())
        self.adjustSize()
        self._place()

    @Slot()
    def _place(self) -> None:
        self.setVisible(bool(self._words) and not self._editor.is_composing)
        if not self._words:
            return
        # In a right-to-left paragraph, the place is worked out in a mirror.
        direction = self._editor.textCursor().block().textDirection()
        self.setLayoutDirection(direction)
        room = self._editor.viewport().rect()
        caret = QStyle.visualRect(direction, room, self._editor.cursorRect())
        corner = caret.topRight() + QPoint(2, 0)
        # Every word that a key would take must be in sight.
        if corner.x() + self.width() > room.right():
            margin = int(self._editor.document().documentMargin())
            if not self.may_wrap or margin + self.width() > room.width():
                self._words = ()
                self.hide()
            below = caret.bottom() + self.height() <= room.bottom()
            corner = QPoint(
                margin,
                caret.bottom() + 1 if below else caret.top() - self.height(),
            )
        self.move(QStyle.visualRect(direction, room, QRect(corner, self.size())).topLeft())

    @Slot(bool)
    def _take(self, whole: bool) -> None:
        if self._words:
            self._editor.pick(" ".join(self._words if whole else self._words[:1]))
