"""Choose an encoding by how the file's words look in it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QTreeWidget, QTreeWidgetItem, QWidget

from wordpilot.engine.documents import charset, readings
from wordpilot.gui.widgets.dialog import Dialog


def choose_encoding(parent: QWidget, name: str, data: bytes, present: str, verb: str) -> str | None:
    samples = readings.samples(data)
    encodings = list(dict.fromkeys([present, *samples]))
    dialog = Dialog("encodingsDialog", f"{verb} as", QSize(620, 440), parent)
    about = f"Choose the line in which the words of {name} look right."
    rows = QTreeWidget()
    rows.setRootIsDecorated(False)
    rows.setObjectName("encodings")
    rows.setAccessibleName("Encodings")
    rows.setHeaderLabels(["Encoding", "Sample"])
    rows.addTopLevelItems(
        [QTreeWidgetItem([charset.title(each), samples.get(each, "")]) for each in encodings]
    )
    rows.resizeColumnToContents(0)
    rows.setCurrentIndex(rows.model().index(0, 0))
    dialog.page.addWidget(QLabel(about, wordWrap=True, textFormat=Qt.TextFormat.PlainText))
    dialog.page.addWidget(rows)
    reopen = dialog.add_button("reopen", f"&{verb}")
    dialog.add_close_button()
    reopen.setDefault(True)
    reopen.clicked.connect(dialog.accept)
    rows.doubleClicked.connect(dialog.accept)
    rows.setFocus()
    chosen: list[str] = []  # The dialog is gone by the time that `exec` returns.
    dialog.accepted.connect(lambda: chosen.append(encodings[rows.currentIndex().row()]))
    dialog.exec()
    return next(iter(chosen), None)
