"""A Qt form that shows what its fields hold in its title."""

import json
import sys

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

application = QApplication([])
window = QWidget(minimumWidth=600)
body = QPlainTextEdit(tabChangesFocus=True)
lines = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
column = QVBoxLayout(window)


def report():
    texts = [body.toPlainText(), *(line.text() for line in lines)]
    window.setWindowTitle(f"form {json.dumps(texts)}")


for field in (body, *lines):
    column.addWidget(field)
    field.textChanged.connect(report)
for number in sys.argv[1:]:  # the field to start in
    (body, *lines)[int(number)].setFocus()
window.show()
report()
application.exec()
