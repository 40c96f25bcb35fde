"""A strip above the text, with a message and up to two buttons. It blocks nothing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._message = QLabel()
        self._message.setObjectName("bannerText")
        self._message.setTextFormat(Qt.TextFormat.PlainText)
        self._message.setWordWrap(True)
        self.progress = QProgressBar()
        self.progress.setFixedWidth(160)
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName("Download")
        self.yes, self.no = QPushButton(), QPushButton()
        self.yes.setObjectName("bannerYes")
        self.no.setObjectName("bannerNo")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 8, 8, 8)
        layout.addWidget(self._message, 1)
        layout.addWidget(self.progress)
        for button in (self.yes, self.no):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            layout.addWidget(button)
        self.hide()

    def say(self, message: str, *, yes: str = "", no: str = "", busy: bool = False) -> None:
        self._message.setText(message)
        self.progress.setVisible(busy)
        for button, label in ((self.yes, yes), (self.no, no)):
            button.setText(label)
            button.setVisible(bool(label))
        self.show()
