"""Write or change a kept message, and choose its group."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QComboBox, QLabel, QPlainTextEdit, QWidget

from wordpilot.engine.personal.messages import LONGEST_GROUP, Message, tidied
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.widgets.dialog import Dialog


class MessageForm(Dialog):
    """It stays open until the message is stored, so a refusal loses nothing."""

    def __init__(
        self, tasks: Words, message: Message, groups: Iterable[str], parent: QWidget
    ) -> None:
        title = "Change the message" if message.is_kept else "Keep a message"
        super().__init__("messageForm", title, QSize(520, 260), parent)
        self._tasks, self._earlier = tasks, message.text if message.is_kept else ""
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setPlainText(message.text)
        self._text.moveCursor(QTextCursor.MoveOperation.End)
        self._text.installEventFilter(self)
        self._group = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._group.addItems(["", *groups])
        self._group.setCurrentText(message.group)
        if line := self._group.lineEdit():
            line.setMaxLength(LONGEST_GROUP)
            line.setPlaceholderText("None, or a name such as Meals")
        for name, label, field in (
            ("Text", "&Message", self._text),
            ("Group", "&Group", self._group),
        ):
            field.setObjectName(f"message{name}")
            field.setAccessibleName(label[1:])
            caption = QLabel(label)
            caption.setBuddy(field)
            self.page.addWidget(caption)
            self.page.addWidget(field)
        self._problem = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._problem.setObjectName("messageProblem")
        self.page.addWidget(self._problem)
        self._save = self.add_button("saveMessage", "&Keep")
        self._save.setDefault(True)
        self._save.clicked.connect(self._keep)
        self.add_close_button().setText("Cancel")
        tasks.failed.connect(self._problem.setText)
        tasks.kept_message.connect(self.accept)

    @property
    def text(self) -> str:
        return tidied(self._text.toPlainText())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A message is one paragraph, so Enter keeps it."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if is_enter := event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._save.click()
        return is_enter

    @Slot()
    def _keep(self) -> None:
        self._tasks.keep_message(self.text, self._group.currentText(), self._earlier)
