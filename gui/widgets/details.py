"""Notes on the files that were read: the first few in a message, and all in a dialog."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from wordpilot.gui.widgets.dialog import Dialog

SHOWN = 3


def abridged(outcome: str, notes: list[str]) -> str:
    more = [f"Details has {len(notes) - SHOWN:,} more."] * (len(notes) > SHOWN)
    return " ".join([outcome, *notes[:SHOWN], *more])


def show_details(parent: QWidget, notes: list[str]) -> None:
    dialog = Dialog("detailsDialog", "Details", QSize(620, 440), parent)
    text = QPlainTextEdit("\n\n".join(notes), readOnly=True, tabChangesFocus=True)
    text.setObjectName("details")
    text.setAccessibleName("Details")
    dialog.page.addWidget(text)
    dialog.add_close_button()
    dialog.open()
