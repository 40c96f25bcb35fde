"""About WordPilot: the version, where the user's things are, and the credits."""

from importlib.metadata import version

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from wordpilot.engine.base.files import home
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.manual import FOLDER, Manual
from wordpilot.gui.widgets.theme import icon


class CreditsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("aboutDialog", "About WordPilot", QSize(680, 600), parent)
        picture = QLabel()
        picture.setPixmap(icon().pixmap(QSize(64, 64), self.devicePixelRatio()))
        name = QLabel(f"WordPilot {version('wordpilot')}")
        name.setObjectName("version")
        promise = QLabel(
            "Nothing that you type leaves this computer. "
            f"Your drafts, words and settings are in {home()}",
            wordWrap=True,
            textFormat=Qt.TextFormat.PlainText,
            textInteractionFlags=Qt.TextInteractionFlag.TextSelectableByMouse,
        )
        promise.setMinimumWidth(80)  # A long path must not widen the dialog.
        self.setAccessibleDescription(f"{name.text()}. {promise.text()}")
        top = QGridLayout()
        top.setHorizontalSpacing(14)
        self.page.addLayout(top)
        top.addWidget(picture, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        top.addWidget(name, 0, 1)
        top.addWidget(promise, 1, 1)
        top.setColumnStretch(1, 1)
        self.page.addWidget(credits := Manual("Credits"), 1)
        credits.open_page(FOLDER / "credits.md")
        self.add_close_button().setFocus()
