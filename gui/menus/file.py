"""The File menu, and its list of recent files."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from wordpilot.engine.documents.textfile import TextFile
from wordpilot.gui.controllers.files import Files
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.actions import add_command, add_switch, literal


def file_menu(files: Files, page: Page) -> QMenu:
    def list_recent() -> None:
        recent.clear()
        paths = [Path(str(name)) for name in settings.recent_files]
        for number, path in enumerate(paths, 1):
            label = f"&{number}  {literal(path.name)}  –  {literal(path.parent.name)}"
            add_command(recent, f"recent{number}", label, partial(files.open, path))
        recent.addSeparator()
        forget = partial(setattr, settings, "recent_files", [])
        add_command(recent, "forgetFiles", "&Forget these", forget).setEnabled(bool(paths))

    def show_drafts() -> None:
        from wordpilot.gui.dialogs.drafts import DraftsDialog

        DraftsDialog(files, page.window()).open()

    def export_pdf() -> None:
        from wordpilot.gui.controllers import printing

        printing.export_pdf(page, files.present_path)

    def print_text() -> None:
        from wordpilot.gui.controllers import printing

        printing.print_text(page, files.present_path)

    menu, settings = QMenu("&File", page), page.settings
    add_command(menu, "new", "&New", files.new, "Ctrl+N")
    add_command(menu, "open", "&Open…", files.choose_and_open, "Ctrl+O")
    recent = menu.addMenu("Recent &files")
    recent.setObjectName("recentFiles")
    recent.aboutToShow.connect(list_recent)
    add_command(menu, "recentDrafts", "Recent &drafts…", show_drafts, "Ctrl+Shift+O")
    reopen = add_command(menu, "reopenAs", "&Reopen as…", files.reopen_as)
    files.draft.attached.connect(
        lambda file: reopen.setEnabled(type(file) is TextFile and bool(file.digest))
    )
    menu.addSeparator()
    add_command(menu, "save", "&Save", files.save, "Ctrl+S")
    add_command(menu, "saveAs", "Save &as…", files.save_as, "Ctrl+Shift+S")
    add_command(menu, "exportPdf", "&Export as PDF…", export_pdf, "Ctrl+Shift+P")
    add_command(menu, "print", "Prin&t…", print_text, "Ctrl+P")
    menu.addSeparator()
    private = add_switch(menu, settings, "private", "&Private mode", "F9")
    private.triggered.connect(files.private.hold)
    menu.addSeparator()
    add_command(menu, "quit", "&Quit", page.window().close, "Ctrl+Q")
    return menu
