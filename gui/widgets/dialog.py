"""What the dialogs share."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget

from wordpilot.gui.widgets.theme import text_scale


class Dialog(QDialog):
    """A page above a row of buttons. It fits the screen, and is deleted when it closes."""

    def __init__(self, name: str, title: str, size: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize((size * text_scale()).boundedTo(self.screen().availableSize() * 0.9))
        # After a question, the window manager may otherwise turn to another window.
        self.finished.connect(parent.activateWindow)
        self.page = QVBoxLayout()
        self._buttons = QDialogButtonBox()
        outer = QVBoxLayout(self)
        outer.setContentsMargins(14, 14, 14, 14)
        outer.setSpacing(10)
        outer.addLayout(self.page, 1)
        outer.addWidget(self._buttons)

    def add_button(self, name: str, label: str) -> QPushButton:
        """Call this after filling the page, so that Tab reaches the buttons last."""
        button = self._buttons.addButton(label, QDialogButtonBox.ButtonRole.ActionRole)
        button.setObjectName(name)
        return button

    def add_close_button(self) -> QPushButton:
        button = self._buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        self._buttons.rejected.connect(self.reject)
        return button
