"""The welcome, above the text. It blocks nothing, and never takes the focus by itself."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from wordpilot.gui.widgets.theme import set_state

QUESTION = "Welcome! What would you like help with?"


class WelcomePanel(QFrame):
    def __init__(self, helps: Mapping[str, tuple[str, str]], offer: QWidget) -> None:
        """Each of `helps` has a label and what it does. `offer` stands below, as its last row."""
        super().__init__()
        self.setObjectName("welcome")
        self.setAccessibleName(QUESTION)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._offer = offer
        heading = QLabel(QUESTION, wordWrap=True)
        heading.setObjectName("welcomeHeading")
        self.done = QPushButton("&Done", autoDefault=True)
        self.done.setObjectName("welcomeDone")
        self.done.setAccessibleDescription("Closes the welcome. The Help menu brings it back.")
        self.done.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._cards = {name: _Card(name, *texts) for name, texts in helps.items()}
        self.boxes = {name: card.box for name, card in self._cards.items()}
        self.lesson = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.lesson.setObjectName("welcomeLesson")
        column, top, cards = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(14, 8, 8, 10)
        column.setSpacing(8)
        column.addLayout(top)
        column.addLayout(cards)
        column.addWidget(self.lesson)
        top.addWidget(heading, 1)
        for card in self._cards.values():
            cards.addWidget(card, 1)
        top.addWidget(self.done)
        offer.installEventFilter(self)

    def set_brief(self, is_brief: bool) -> None:
        for card in self._cards.values():
            card.detail.setVisible(not is_brief)
        set_state(self.findChildren(QLabel, "welcomeHeading")[0], "brief", is_brief)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self._join(visible and not self._offer.isHidden())

    def eventFilter(self, offer: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._join(not self.isHidden() and not self._offer.isHidden())
        return False

    def _join(self, is_joined: bool) -> None:
        for part in (self, self._offer):
            set_state(part, "joined", is_joined)


class _Card(QFrame):
    """The whole of it is its tick box."""

    def __init__(self, name: str, label: str, detail: str) -> None:
        super().__init__()
        self.setObjectName("helpCard")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.box, self.detail = QCheckBox(label), QLabel(detail, wordWrap=True)
        self.box.setObjectName(f"help-{name}")
        self.box.setAccessibleDescription(detail)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.toggled.connect(self._show_tick)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 5, 6, 6)
        column.setSpacing(0)
        column.addWidget(self.box)
        column.addWidget(self.detail, 1, Qt.AlignmentFlag.AlignTop)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.box.click()

    def _show_tick(self, is_ticked: bool) -> None:
        set_state(self, "ticked", is_ticked)
