"""The File menu, and its list of recent files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.documents.textfile import TextFile
from wordpilot.gui.controllers.draft import Draft
from wordpilot.gui.controllers.files import Files
from wordpilot.gui.controllers.private import PrivateMode
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command, add_switch, literal

_RECENT_COUNT = 9


class FileMenu(QMenu):
    def __init__(
        self, files: Files, draft: Draft, private: PrivateMode, settings: Settings, window: QWidget
    ) -> None:
        super().__init__("&File", window)
        self._files, self._draft, self._private = files, draft, private
        self._settings, self._window = settings, window
        add_command(self, "new", "&New", files.new, "Ctrl+N")
        add_command(self, "open", "&Open…", files.choose_and_open, "Ctrl+O")
        self._recent = self.addMenu("Recent &files")
        self._recent.setObjectName("recentFiles")
        self._recent.aboutToShow.connect(self._list_recent)
        add_command(self, "recentDrafts", "Recent &drafts…", self._show_drafts, "Ctrl+Shift+O")
        self._reopen = add_command(self, "reopenAs", "&Reopen as…", files.reopen_as)
        self.addSeparator()
        add_command(self, "save", "&Save", files.save, "Ctrl+S")
        add_command(self, "saveAs", "Save &as…", files.save_as, "Ctrl+Shift+S")
        self.addSeparator()
        add_switch(self, settings, "private", "&Private mode", "F9").triggered.connect(private.hold)
        self.addSeparator()
        add_command(self, "quit", "&Quit", window.close, "Ctrl+Q")
        files.used.connect(self._remember)
        files.attached.connect(self._enable_reopen)

    @Slot(object)
    def _enable_reopen(self, file: TextFile | None) -> None:
        self._reopen.setEnabled(bool(file and file.digest))

    @Slot(object)
    def _remember(self, path: Path) -> None:
        def with_path() -> list[str]:
            others = [name for name in self._settings.recent_files if name != str(path)]
            return [str(path), *others][:_RECENT_COUNT]

        if self._private.may_store and self._settings.recent_files[:1] != [str(path)]:
            self._settings.update("recent_files", with_path)

    @Slot()
    def _list_recent(self) -> None:
        self._recent.clear()
        paths = [Path(str(name)) for name in self._settings.recent_files]
        for number, path in enumerate(paths, 1):
            label = f"&{number}  {literal(path.name)}  –  {literal(path.parent.name)}"
            add_command(self._recent, f"recent{number}", label, partial(self._files.open, path))
        self._recent.addSeparator()
        forget = add_command(self._recent, "forgetFiles", "&Forget these", self._forget)
        forget.setEnabled(bool(paths))

    def _forget(self) -> None:
        self._settings.recent_files = []

    def _show_drafts(self) -> None:
        from wordpilot.gui.dialogs.drafts import DraftsDialog

        self._draft.save()  # The list must have a text that was cleared a moment ago.
        DraftsDialog(self._draft, self._files, self._window).open()
