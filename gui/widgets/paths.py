"""Ask for files and folders."""

import os
import re
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QListView, QWidget

from wordpilot.gui.widgets.question import ask

_PROSE = (
    "Documents and mail (*.txt *.md *.markdown *.docx *.odt *.rtf *.html *.htm *.eml *.emlx *.mbox "
    "*.zip);;All files (*)"
)


def choose_input(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    return next(iter(_run(QFileDialog(parent, title, str(folder), kinds))), None)


def choose_output(parent: QWidget, title: str, proposed: Path, kinds: str = "") -> Path | None:
    dialog = QFileDialog(parent, title, str(proposed.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # Qt's own question would take a name such as <b> for markup.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setDefaultSuffix(proposed.suffix)
    dialog.selectFile(proposed.name)
    dialog.selectNameFilter(next((k for k in dialog.nameFilters() if proposed.suffix in k), ""))
    dialog.filterSelected.connect(partial(_follow_kind, dialog))
    for path in _run(dialog):
        question = f"{path.name} is there already. Replace it?"
        if not os.path.lexists(path) or ask(parent, question, "&Replace", cautious=True):
            return path
    return None


def choose_writing(parent: QWidget, advice: str) -> list[Path]:
    """Ask for some documents, or a folder of them."""
    mode = QFileDialog.FileMode
    modes = {"Choose &files…": mode.ExistingFiles, "Choose a f&older…": mode.Directory}
    if not (choice := ask(parent, advice, *modes)):
        return []
    dialog = QFileDialog(parent, "Choose your writing", str(Path.home()), _PROSE)
    dialog.setFileMode(modes[choice])
    return _run(dialog)


def choose_documents(parent: QWidget, title: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(Path.home()), _PROSE)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _run(dialog)


def _follow_kind(dialog: QFileDialog, kind: str) -> None:
    if suffix := re.search(r"\*\.(\w+)", kind):
        dialog.setDefaultSuffix(suffix[1])


def _run(dialog: QFileDialog) -> list[Path]:
    # Qt's own dialog can keep a folder selected after a typed path has passed through it, and
    # take that for the choice. The system's dialogs have no such children.
    name, files = (
        dialog.findChild(QLineEdit, "fileNameEdit"),
        dialog.findChild(QListView, "listView"),
    )
    if name and files:
        name.textEdited.connect(files.clearSelection)
    accepted = dialog.exec()
    dialog.deleteLater()
    return [Path(name) for name in dialog.selectedFiles()] if accepted else []
