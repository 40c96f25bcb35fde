"""The menu of a doubtful word: by a right click, the Menu key, or F7."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from wordpilot.gui.controllers.corrections import Corrections, Doubt
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.widgets.actions import add_command, literal

KEEP_KEY = "F12"


def open_corrections(
    corrections: Corrections, words: Words, editor: Editor, doubt: Doubt | None, at: QPoint | None
) -> None:
    """With no point to open `at`, the word is selected for as long as its menu is under it."""
    menu = QMenu(editor) if at is None else editor.createStandardContextMenu()
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    usual = menu.actions()
    if doubt:
        word = document.select(editor.document(), *doubt.span)
        menu.setObjectName("corrections")
        menu.setAccessibleName(f"Corrections for {doubt.word}")
        for number, correction in enumerate(doubt.corrections, 1):
            correct = partial(corrections.correct, word, correction)
            add_command(menu, f"correction{number}", f"&{number}  {literal(correction)}", correct)
        if not doubt.corrections:
            menu.addAction("No corrections").setEnabled(False)
        label = f"&Add “{literal(doubt.word)}” to my words\t{KEEP_KEY}"
        add = add_command(menu, "addWord", label, partial(words.add, doubt.word))
        add.setEnabled(words.may_add)
        menu.addSeparator()
        menu.addActions(usual)
        menu.setActiveAction(menu.actions()[0 if doubt.corrections else 1])
        if at is None:
            menu.aboutToHide.connect(partial(editor.setTextCursor, editor.textCursor()))
            editor.setTextCursor(word)
            start = document.select(editor.document(), word.anchor(), word.anchor())
            at = editor.viewport().mapToGlobal(editor.cursorRect(start).bottomLeft())
    menu.popup(at or QPoint())
