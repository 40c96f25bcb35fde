"""Grab every screen onto one sheet, to look over after a change of the looks. Needs no display.

python tools/screenshots.py sheet.png --theme cream --size 28 --screen 1366x768 --scale 2
python tools/screenshots.py docs/screenshot.png --only readme --scale 2 --neural
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QAction, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QTabWidget, QWidget

from wordpilot.engine.neural.catalog import STANDARD
from wordpilot.engine.text.edits import Edit
from wordpilot.gui.window import MainWindow

LETTER = (
    "Dear Ms Okonkwo,\n\nThank you for the photos from Llandudno. We had a lovely time their, "
    "and I definately want to go again. I am sorry that I could not come becuse"
)
NOTE = "Siobhan says that the baclofen is at the surgery in Llandudno."
README = (
    "Hi Sam,\n\nThank you for the photos. It was lovely to see you all, and the children have "
    "grown so much! Are you free for lunch next week?\n\nI am looking forward to see"
)
DIALOGS = (
    "checkWriting messages keepMessage myWords snippets chooseLanguages recentDrafts showKeys "
    "guide about"
)
GAP = 12


class Tour:
    def __init__(self, options):
        self.window = window = MainWindow()
        self.options, self.editor, self.settings = options, window.editor, window.settings
        window.show()
        self.settings.theme, self.settings.font_size = options.theme, options.size
        if options.window:
            window.resize(*options.window)
        while not window.worker.service.assistant:
            self.wait()

    def wait(self, seconds=0.15):
        """Qt's own wait would keep the engine's thread from running."""
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            QApplication.processEvents()
            time.sleep(0.01)

    def settle(self):
        for _ in range(2):
            answers = []
            self.window.worker.service.ask(bool, answers.append)
            while not answers:
                self.wait()

    def command(self, name):
        self.window.activateWindow()
        self.window.findChild(QAction, name).trigger()
        self.settle()

    def write(self, text):
        self.editor.setPlainText(text[:-1])
        self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)
        self.wait(4 if self.options.neural else 0.3)
        QTest.keyClicks(self.editor, text[-1])
        self.wait(1)

    def readme(self):
        QTest.keyClick(self.window, Qt.Key.Key_Escape)
        self.window.page.offer.hide()
        self.window.resize(880, 440)
        self.write(README[:-3])
        for letter in README[-3:]:
            QTest.keyClicks(self.editor, letter)
            self.wait(1)
        yield self.window

    def windows(self):
        self.settle()
        yield self.window
        QTest.keyClick(self.window, Qt.Key.Key_Escape)
        self.window.page.offer.hide()
        self.write(LETTER)
        yield self.window
        self.settings.shows_keyboard = True
        yield self.window
        self.settings.shows_keyboard, self.settings.private = False, True
        self.command("aboutText")
        self.command("replace")
        yield self.window
        QTest.keyClick(self.window, Qt.Key.Key_Escape)
        self.settings.private, self.settings.compact = False, True
        self.window.findChild(QWidget, "privateBarYes").click()
        yield self.window
        self.settings.compact = False

    def menus(self):
        self.write(LETTER)
        for action in self.window.menuBar().actions():
            (menu := QMenu.menuInAction(action)).popup(QPoint())
            yield menu
            menu.hide()
        for name in ("correct", "chipMenu1"):
            self.command(name)
            yield QApplication.activePopupWidget()
            QApplication.activePopupWidget().hide()
        self.command("explainSuggestions")
        yield from self.window.findChildren(QWidget, "meaningCard")

    def dialogs(self):
        self.command("clearText")
        self.editor.apply(Edit(0, f"{NOTE} {NOTE} "), is_own=True)
        self.command("clearText")
        self.write(LETTER)
        profile = self.window.worker.service.assistant.profile
        for text in ("I would like a cup of tea, please.", "Could you move my pillow?"):
            self.window.worker.service.ask(lambda _, text=text: profile.keep_message(text), bool)
        for name in DIALOGS.split():
            self.command(name)
            self.wait(0.6 * (name == "checkWriting"))
            yield (dialog := self.open_dialog())
            dialog.reject()

    def preferences(self):
        self.command("settings")
        tabs = (dialog := self.open_dialog()).findChild(QTabWidget)
        for index in range(tabs.count()):
            tabs.setCurrentIndex(index)
            yield dialog
        question = []
        QTimer.singleShot(300, lambda: question.append(QApplication.activeModalWidget().grab()))
        QTimer.singleShot(400, lambda: QApplication.activeModalWidget().reject())
        dialog.findChild(QWidget, "defaults").click()
        yield from question
        dialog.reject()

    def open_dialog(self):
        return next(each for each in self.window.findChildren(QDialog) if each.isVisible())

    def pictures(self):
        for part in self.options.only:
            for screen in getattr(self, part)():
                self.wait()
                picture = (screen.grab() if isinstance(screen, QWidget) else screen).toImage()
                picture.setDevicePixelRatio(1)
                yield picture


def sheet_of(pictures, width):
    places, corner, area = [], QPoint(), QRect()
    for picture in pictures:
        if corner.x() and corner.x() + picture.width() > width:
            corner = QPoint(0, area.bottom() + GAP)
        places.append(corner)
        area |= QRect(corner, picture.size())
        corner = corner + QPoint(picture.width() + GAP, 0)
    sheet = QImage(area.size(), QImage.Format.Format_RGB32)
    sheet.fill("#808080")
    with QPainter(sheet) as painter:
        for place, picture in zip(places, pictures, strict=True):
            painter.drawImage(place, picture)
    return sheet


def size(text):
    return [*map(int, text.split("x"))]


def main():
    parts = ["windows", "menus", "dialogs", "preferences"]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--only", nargs="+", choices=[*parts, "readme"], default=parts)
    parser.add_argument("--theme", default="light")
    parser.add_argument("--size", type=int, default=14, help="of the text, in points")
    parser.add_argument("--screen", type=size, default="1920x1080", help="in pixels")
    parser.add_argument("--scale", type=int, default=1, help="2 for 200%%")
    parser.add_argument("--window", type=size, help="such as 420x400")
    parser.add_argument("--width", type=int, default=2700, help="of the sheet")
    parser.add_argument("--neural", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.neural:
            Path(folder, "neural").symlink_to(STANDARD.folder.parent)
        screen = dict(zip(("width", "height"), options.screen, strict=True))
        Path(folder, "screen.json").write_text(json.dumps({"screens": [screen]}))
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={folder}/screen.json"
        os.environ |= {"QT_SCALE_FACTOR": str(options.scale), "WORDPILOT_HOME": folder}
        QApplication([]).setStyle("Fusion")
        QApplication.setCursorFlashTime(0)
        tour = Tour(options)
        try:
            sheet_of(list(tour.pictures()), options.width).save(str(options.output))
        finally:
            tour.window.end()


if __name__ == "__main__":
    main()
