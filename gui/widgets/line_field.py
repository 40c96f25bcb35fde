"""A field of one line, which a screen reader names when it gets the focus."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QFocusEvent
from PySide6.QtWidgets import QLineEdit

_Reason = Qt.FocusReason
_SELECTING = (_Reason.TabFocusReason, _Reason.BacktabFocusReason, _Reason.ShortcutFocusReason)


class LineField(QLineEdit):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """Select the text only after Qt has reported the focus.

        Orca follows a selection's caret in silence, and then takes the focus for old news.
        """
        if QAccessible.isActive() and event.reason() in _SELECTING:
            event = QFocusEvent(event.type(), _Reason.OtherFocusReason)
            if text := self.text():
                QTimer.singleShot(0, self, lambda: self._select_if_still(text))
        super().focusInEvent(event)

    def _select_if_still(self, text: str) -> None:
        if self.text() == text and not self.hasSelectedText():
            self.selectAll()
