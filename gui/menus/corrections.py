"""The commands for checking, and a marked word's menu: by a right click, the Menu key, or F7."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from wordpilot.gui.controllers.corrections import Corrections, Doubt
from wordpilot.gui.controllers.meanings import MEANING_KEY, Meanings
from wordpilot.gui.editor import document
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.actions import add_command, add_switch, literal

_CORRECT_KEY, _KEEP_KEY = "F7", "F12"


def add_checking(menu: QMenu, corrections: Corrections, meanings: Meanings, page: Page) -> None:
    def check_all() -> None:
        from wordpilot.gui.controllers.walk import Walk
        from wordpilot.gui.dialogs.check import CheckDialog

        CheckDialog(Walk(corrections, page), meanings, page).open()

    add_command(menu, "checkWriting", "Check my &writing…", check_all, "Shift+F7")
    add_command(menu, "correct", "&Correct a word", corrections.find_nearest, _CORRECT_KEY)
    add_command(menu, "keepWord", "&Keep the marked word", corrections.keep_last, _KEEP_KEY)
    add_switch(menu, page.settings, "underlines", "&Underline mistakes")
    label = "What &do the suggestions mean?"
    add_command(menu, "explainSuggestions", label, meanings.explain_chips, MEANING_KEY)
    corrections.found.connect(partial(_open, corrections, meanings, page.editor))


def _open(
    corrections: Corrections,
    meanings: Meanings,
    editor: Editor,
    doubt: Doubt | None,
    at: QPoint | None,
) -> None:
    """With no point to open `at`, the word is selected for as long as its menu is under it."""
    menu = QMenu(editor) if at is None else editor.createStandardContextMenu()
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if not doubt:
        menu.popup(at or QPoint())
        return
    usual = menu.actions()
    _fill(menu, doubt, corrections, meanings)
    menu.addSeparator()
    menu.addActions(usual)
    if at is None:
        menu.aboutToHide.connect(partial(editor.setTextCursor, editor.textCursor()))
        editor.select(*doubt.span)
        start = document.select(editor.document(), doubt.span[0], doubt.span[0])
        at = editor.viewport().mapToGlobal(editor.cursorRect(start).bottomLeft())
    menu.popup(at)
    menu.setActiveAction(menu.actions()[0 if doubt.corrections else 1])


def _fill(menu: QMenu, doubt: Doubt, corrections: Corrections, meanings: Meanings) -> None:
    reached = ""

    def explain(action: QAction) -> None:
        nonlocal reached
        # Each move of the pointer over an item is reported.
        if (correction := action.data() or "") != reached:
            reached = correction
            meanings.explain_item(correction, menu, menu.actionGeometry(action))
            meanings.speech.reached(f"{correction}, {meanings.hint(correction)}".strip(", "))

    def hear() -> None:
        if not meanings.read_aloud():
            meanings.speech.read(reached)

    menu.setObjectName("corrections")
    menu.setAccessibleName(f"Corrections for {doubt.word}")
    menu.setFont(meanings.font)
    for number, correction in enumerate(doubt.corrections, 1):
        hint = meanings.hint(correction)
        label = f"&{number}  {literal(correction)}" + (f"  –  {hint}" if hint else "")
        correct = partial(corrections.correct, doubt, correction)
        add_command(menu, f"correction{number}", label, correct).setData(correction)
    if not doubt.corrections:
        menu.addAction("No corrections").setEnabled(False)
    word = f"“{literal(doubt.kept_word)}”"
    is_added = doubt.is_misspelled and corrections.may_store(doubt)
    label = f"&Add {word} to my words" if is_added else f"&Keep {word}"
    keep = partial(corrections.keep, doubt)
    add_command(menu, "addWord", f"{label}\t{_KEEP_KEY}", keep)
    menu.hovered.connect(explain)
    menu.aboutToHide.connect(meanings.hide)
    # While a menu is open, the window's own keys are off.
    QShortcut(QKeySequence(MEANING_KEY), menu, autoRepeat=False).activated.connect(hear)
    for key, run in ((_CORRECT_KEY, corrections.find_nearest), (_KEEP_KEY, keep)):
        shortcut = QShortcut(QKeySequence(key), menu, autoRepeat=False)
        shortcut.activated.connect(menu.close)
        shortcut.activated.connect(run)
