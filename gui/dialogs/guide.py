"""The user guide: its pages, and a search through them. It can stay open beside the text."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QWidget

from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.line_field import LineField
from wordpilot.gui.widgets.manual import FOLDER, Manual

# The pages for writers. Links lead from them to the others.
PAGES = (
    "guide.md",
    "checking.md",
    "automatic-corrections.md",
    "learning.md",
    "messages.md",
    "replying.md",
    "languages.md",
    "editor.md",
    "accessibility.md",
    "other-applications.md",
    "windows.md",
    "installing.md",
)


class GuideDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("guideDialog", "WordPilot help", QSize(780, 680), parent)
        self._texts = {
            name: path.read_text(encoding="utf-8")
            for name in PAGES
            if (path := FOLDER / name).is_file()
        }
        self._pages = QComboBox(placeholderText="Choose a page", maxVisibleItems=len(PAGES))
        self._pages.setObjectName("guidePages")
        self._pages.setAccessibleName("Page")
        self._pages.setMinimumWidth(80)
        for name, text in self._texts.items():
            self._pages.addItem(text.partition("\n")[0].removeprefix("# "), name)
        self._search = LineField(placeholderText="Search the guide")
        self._search.setObjectName("searchGuide")
        self._search.setAccessibleName("Search the guide")
        self._manual = Manual("The guide")
        self._outcome = QLabel("The guide does not have those words.", wordWrap=True)
        self._outcome.setObjectName("guideOutcome")
        row = QHBoxLayout()
        self.page.addLayout(row)
        row.addWidget(self._pages, 1)
        row.addWidget(self._search, 1)
        self.page.addWidget(self._outcome)
        self.page.addWidget(self._manual, 1)
        self._outcome.hide()
        self._back = self.add_button("guideBack", "&Back")
        self._back.clicked.connect(self._manual.go_back)
        self.add_close_button()
        self._manual.opened.connect(self._follow_page)
        self._pages.activated.connect(self._open_chosen)
        self._search.textEdited.connect(self._outcome.hide)
        QShortcut(QKeySequence.StandardKey.Find, self, self._search.setFocus)
        self._manual.open_page(FOLDER / PAGES[0])
        self._manual.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._search.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._find_next(self._search.text().strip())
        else:
            super().keyPressEvent(event)

    @Slot()
    def _open_chosen(self) -> None:
        self._manual.open_page(FOLDER / self._pages.currentData())

    @Slot()
    def _follow_page(self) -> None:
        page = self._manual.page
        self._pages.setCurrentIndex(self._pages.findData(page.name) if page else -1)
        if self._back.hasFocus() and not self._manual.may_go_back:
            self._manual.setFocus()
        self._back.setEnabled(self._manual.may_go_back)

    def _find_next(self, words: str) -> None:
        """Go on through this page, then through the others, and round."""
        if not words or self._manual.find(words):
            return
        names, after = list(self._texts), self._pages.currentIndex() + 1
        for name in names[after:] + names[:after]:
            if words.lower() in " ".join(self._texts[name].lower().split()):
                self._manual.open_page(FOLDER / name)
                if self._manual.find(words):
                    return
        self._outcome.show()
