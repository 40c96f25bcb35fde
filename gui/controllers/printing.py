"""Put the text on paper, or in a PDF: in the writer's font and spacing, black on white."""

import sys
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageSize,
    QPdfWriter,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.base.output import check_replaceable, write_output
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.paper import uses_a4
from wordpilot.gui.widgets.paths import choose_output


def print_text(page: Page, file: Path) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # With no printer, Qt would show no dialog there, and say nothing.
    if sys.platform == "win32" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        page.notice.offer("This computer has no printer. Try File › Export as PDF.")
        return
    printer.setDocName(file.stem)
    dialog = QPrintDialog(printer, page)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    if dialog.exec():
        _draw(page, printer)
        if printer.printerState() == QPrinter.PrinterState.Error:
            page.notice.offer("The printer did not take the text. Try File › Export as PDF.")
        else:
            page.footer.say("Sent to the printer.")
    dialog.deleteLater()


def export_pdf(page: Page, file: Path) -> None:
    if not (path := choose_output(page, "Export as PDF", file.with_suffix(".pdf"), "PDF (*.pdf)")):
        return
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(file.stem)
    writer.setCreator("WordPilot")
    if not uses_a4():
        writer.setPageSize(QPageSize.PageSizeId.Letter)
    try:
        check_replaceable(path, b"%PDF", "a PDF")
        _draw(page, writer)
        write_output(path, bytes(buffer.data().data()))
    except WordPilotError as error:
        page.notice.offer(str(error))
    else:
        page.footer.say(f"Exported {path.name}.")


def _draw(page: Page, paper: QPagedPaintDevice) -> None:
    document = QTextDocument()
    document.setDefaultFont(page.editor.font())
    spacing = QTextBlockFormat()
    kind = QTextBlockFormat.LineHeightTypes.ProportionalHeight
    spacing.setLineHeight(page.settings.line_spacing, kind.value)
    cursor = QTextCursor(document)
    cursor.setBlockFormat(spacing)
    cursor.insertText(page.editor.toPlainText())
    document.print_(paper)  # It adds margins and page numbers.
