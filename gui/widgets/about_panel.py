"""The panel above the text that holds what the writer is replying to or writing about."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
)

from wordpilot.engine.documents.about import About

# A box lays out a whole paragraph for each key, so a longer text is held as a document.
_MOST_IN_BOX = 20_000
_NAMES = 3
# Larger letters would leave no room for the text.
_LARGEST_POINTS = 24
_TITLE = "Replying to or writing about"


class AboutPanel(QFrame):
    edited = Signal(str)  # the message
    long_text_pasted = Signal(str)
    files_dropped = Signal(object)  # a list of paths

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("aboutPanel")
        self.setAccessibleName(_TITLE)
        self.setAcceptDrops(True)
        self.box = _Box(self)
        self._title = QLabel(_TITLE, textFormat=Qt.TextFormat.PlainText)
        self._title.setObjectName("aboutTitle")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._title.setWordWrap(True)
        self.add = _button("aboutAdd", "Add files…", "Add files to write about")
        self.remove = _button("aboutRemove", "Remove", "Remove all of this, and close the panel")
        row = QHBoxLayout()
        for widget in (self._title, self.add, self.remove):
            row.addWidget(widget, int(widget is self._title))
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 8, 8, 10)
        column.addWidget(self.box)  # first, for Tab
        column.insertLayout(0, row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.box.textChanged.connect(lambda: self.edited.emit(self.box.toPlainText()))

    def fit(self, font: QFont, *, is_roomy: bool) -> None:
        font.setPointSize(min(font.pointSize(), _LARGEST_POINTS))
        if font != self.box.font():
            self.box.setFont(font)
        self.box.viewport().setFont(font)  # for the words that invite a paste
        self.box.setFixedHeight((3 if is_roomy else 1) * self.box.fontMetrics().lineSpacing() + 12)

    def show_about(self, about: About, *, is_reading: bool) -> None:
        if about.message != self.box.toPlainText():
            with QSignalBlocker(self.box):
                self.box.setPlainText(about.message)
        names = [name for name, _ in about.documents]
        if len(names) > _NAMES:
            names[_NAMES - 1 :] = [f"and {len(names) - _NAMES + 1} more"]
        if is_reading:
            title = "Reading…"
        elif names:
            verb = "Replying to this, and writing" if about.message else "Writing"
            title = f"{verb} about {', '.join(names)}"
        else:
            title = "Replying to this" if about else _TITLE
        self._title.setText(title)
        self.box.setAccessibleDescription(title)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _accept_files(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if _accept_files(event):
            self.files_dropped.emit(_files(event.mimeData()))


class _Box(QPlainTextEdit):
    def __init__(self, panel: AboutPanel) -> None:
        super().__init__(tabChangesFocus=True)
        self._panel = panel
        self.setObjectName("aboutText")
        self.setAccessibleName("The message that you are replying to")
        self.setPlaceholderText(
            "Paste a message, or drop files here.\n"
            "Suggestions will follow it. It is not part of your text, and is never learned."
        )

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := _files(source):
            self._panel.files_dropped.emit(files)
        elif len(text := source.text()) + self.document().characterCount() > _MOST_IN_BOX:
            self._panel.long_text_pasted.emit(text)
        else:
            was_empty = self.document().isEmpty()
            self.insertPlainText(text)
            if was_empty:  # A message is read from its start, but Qt is about to scroll to its end.
                QTimer.singleShot(0, self, lambda: self.verticalScrollBar().setValue(0))

    def dropEvent(self, event: QDropEvent) -> None:
        # After a move, the file manager would delete the file, and the editor its text.
        event.setDropAction(Qt.DropAction.CopyAction)
        super().dropEvent(event)
        event.setDropAction(Qt.DropAction.CopyAction)


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _accept_files(event: QDropEvent) -> bool:
    if has_files := bool(_files(event.mimeData())):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
    return has_files


def _button(name: str, label: str, meaning: str) -> QPushButton:
    button = QPushButton(label, autoDefault=True)
    button.setObjectName(name)
    button.setAccessibleName(meaning)
    button.setToolTip(meaning)
    return button
