"""A field of one line, which a screen reader names when it gets the focus."""

from PySide6.QtGui import QAccessible, QAccessibleEvent, QFocusEvent
from PySide6.QtWidgets import QLineEdit


class LineField(QLineEdit):
    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt reports the caret before the focus. Orca follows a caret in silence, and then
        # takes the focus for old news.
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Focus))
        super().focusInEvent(event)
