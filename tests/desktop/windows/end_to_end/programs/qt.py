"""A Qt form. For each line that it reads, it prints its fields' texts and middles."""

import json
import sys
import threading

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget


class Reporter(QObject):
    asked = Signal()

    def listen(self):
        for _ in sys.stdin:
            self.asked.emit()

    def report(self):
        print(json.dumps({name: describe(field) for name, field in fields.items()}), flush=True)


def describe(field):
    middle = field.mapToGlobal(field.rect().center()) * field.devicePixelRatio()
    text = field.text() if isinstance(field, QLineEdit) else field.toPlainText()
    return text, middle.toTuple()


application = QApplication([])
form = QWidget(windowTitle="Qt form")
fields = {
    "text": QPlainTextEdit(),
    "line": QLineEdit(),
    "password": QLineEdit(echoMode=QLineEdit.EchoMode.Password),
}
column = QVBoxLayout(form)
for field in fields.values():
    column.addWidget(field)
form.setGeometry(60, 60, 480, 300)
form.show()
reporter = Reporter()
reporter.asked.connect(reporter.report)
threading.Thread(target=reporter.listen, daemon=True).start()
application.exec()
