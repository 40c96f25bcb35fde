"""The recent drafts: bring one back, or erase them."""

import time
from pathlib import Path

from PySide6.QtCore import QDateTime, QSize, Qt, Slot
from PySide6.QtWidgets import QLabel, QListWidget, QPlainTextEdit, QWidget

from wordpilot.engine.base.errors import DocumentError
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.draftfile import Snapshot
from wordpilot.engine.documents.shelf import RECENT_COUNT, saved_at
from wordpilot.gui.controllers.files import Files
from wordpilot.gui.widgets.dialog import Dialog
from wordpilot.gui.widgets.question import ask

_ABOUT = (
    f"The last {RECENT_COUNT} long texts and {RECENT_COUNT} short ones that you cleared or left "
    "unsaved, and closed windows' drafts."
)
_TITLE_CHARACTERS = 80
_PREVIEW_CHARACTERS = 3000


class DraftsDialog(Dialog):
    def __init__(self, files: Files, parent: QWidget) -> None:
        super().__init__("draftsDialog", "Recent drafts", QSize(620, 440), parent)
        self._draft, self._files = files.draft, files
        files.draft.save()  # The list must have a text that was cleared a moment ago.
        self._entries: list[tuple[Path, Snapshot | None]] = []
        self._about = QLabel(_ABOUT, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._list = QListWidget()
        self._list.setObjectName("drafts")
        self._list.setAccessibleName("Recent drafts")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._preview.setAccessibleName("Start of the draft")
        for widget in (self._about, self._list, self._preview):
            self.page.addWidget(widget)
        self._restore = self.add_button("restoreDraft", "&Bring back")
        self._erase = self.add_button("eraseDraft", "&Erase")
        self._erase_all = self.add_button("eraseDrafts", "Erase &all")
        self.add_close_button()
        self._restore.setDefault(True)
        self._restore.clicked.connect(self._bring_back)
        self._erase.clicked.connect(self._erase_chosen)
        self._erase_all.clicked.connect(self._erase_every)
        self._list.currentRowChanged.connect(self._show)
        self._list.doubleClicked.connect(self._bring_back)
        self._fill()
        self._list.setFocus()

    def _fill(self) -> None:
        self._list.clear()
        drafts = [(path, _read(path)) for path in self._draft.shelf.recoverable()]
        self._entries = [(path, it) for path, it in drafts if not (it and it.is_bookmark)]
        self._list.addItems([_title(*entry) for entry in self._entries])
        self._list.setCurrentRow(0)
        self._show(self._list.currentRow())
        for button in (self._erase, self._erase_all):
            button.setEnabled(bool(self._entries))
        if not self._entries:
            self._about.setText("There are no recent drafts. Text that you clear will be here.")
            self._about.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.setAccessibleDescription(self._about.text())
            self._list.hide()
            self._preview.hide()

    @Slot(int)
    def _show(self, row: int) -> None:
        snapshot = self._entries[row][1] if row >= 0 else None
        self._preview.setPlainText(snapshot.text[:_PREVIEW_CHARACTERS] if snapshot else "")
        self._restore.setEnabled(snapshot is not None)

    @Slot()
    def _bring_back(self) -> None:
        path, snapshot = self._entries[self._list.currentRow()]
        if snapshot and self._files.recover(snapshot):
            if self._draft.save():
                self._delete([path])
            self.accept()

    @Slot()
    def _erase_chosen(self) -> None:
        if ask(self, "Erase this draft for good?", "&Erase", cautious=True):
            self._delete([self._entries[self._list.currentRow()][0]])

    @Slot()
    def _erase_every(self) -> None:
        if ask(self, "Erase all of these drafts for good?", "&Erase all", cautious=True):
            self._delete([path for path, _ in self._entries])

    def _delete(self, paths: list[Path]) -> None:
        try:
            for path in paths:
                self._draft.shelf.erase(path)
        except OSError as error:
            self._about.setText(f"Cannot erase {error.filename}: {error.strerror}.")
        self._fill()


def _read(path: Path) -> Snapshot | None:
    try:
        return draftfile.read(path)
    except DocumentError:
        return None


def _title(path: Path, snapshot: Snapshot | None) -> str:
    when = QDateTime.fromSecsSinceEpoch(int(min(saved_at(path), time.time()))).toString(
        "d MMM, HH:mm"
    )
    if snapshot is None:
        return f"{when}  ·  This draft cannot be read"
    start = " ".join((snapshot.text or snapshot.about.text()).lstrip()[:_TITLE_CHARACTERS].split())
    return "  ·  ".join([when, *([snapshot.file.path.name] if snapshot.file else []), start])
