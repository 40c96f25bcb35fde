"""Message boxes, always in plain text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask(parent: QWidget, question: str, *choices: str, cautious: bool = False) -> str | None:
    """Give the choice that was taken, or None for Cancel.

    Enter takes the first, or cancels if the question is `cautious`.
    """
    box = _box(parent, question)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    cancel = box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(cancel if cautious else buttons[0])
    box.setEscapeButton(cancel)
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return next((name for name, it in zip(choices, buttons, strict=True) if it is clicked), None)


def tell(parent: QWidget, message: str) -> None:
    box = _box(parent, message)
    box.addButton("Close", QMessageBox.ButtonRole.RejectRole)
    box.exec()
    box.deleteLater()


def _box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("WordPilot")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
