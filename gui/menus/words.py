"""The Words menu, and the menu of each chip."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from wordpilot.engine import Kind
from wordpilot.gui.chips.chip import Chip
from wordpilot.gui.controllers.corrections import Corrections
from wordpilot.gui.controllers.eraser import Eraser
from wordpilot.gui.controllers.meanings import Meanings
from wordpilot.gui.controllers.words import Words
from wordpilot.gui.menus.corrections import add_checking
from wordpilot.gui.menus.language import language_menu
from wordpilot.gui.menus.messages import keep_from_text, show_messages
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.actions import add_command, add_switch, literal

_PLACES = ("first", "second", "third")  # of the chips that have a key for their menu
_LONGEST_NAME = 40


def words_menu(
    words: Words, corrections: Corrections, meanings: Meanings, eraser: Eraser, page: Page
) -> QMenu:
    def show_words(tab: str) -> None:
        from wordpilot.gui.dialogs.words import WordsDialog

        page.editor.writing.learner.learn_sentences()
        WordsDialog(words, eraser, tab, page.window()).open()

    menu, show_snippets = QMenu("&Words", page), partial(show_words, "snippets")
    add_checking(menu, corrections, meanings, page)
    menu.addSeparator()
    add_command(menu, "messages", "M&essages…", partial(show_messages, words, page), "Ctrl+K")
    keep = partial(keep_from_text, words, page)
    add_command(menu, "keepMessage", "Keep &as a message…", keep, "Ctrl+Shift+K")
    add_command(menu, "snippets", "&Snippets…", show_snippets)
    menu.addSeparator()
    add_command(menu, "myWords", "&My words…", partial(show_words, ""), "Ctrl+M")
    _add_chip_menus(menu.addMenu("Stop su&ggesting"), words, show_snippets, page)
    learn = add_command(menu, "learnFiles", "Learn from my &files…", words.learn_files)
    menu.aboutToShow.connect(lambda: learn.setEnabled(words.languages.job.may_start))
    add_switch(menu, page.settings, "learns", "Learn as I &type")
    menu.addSeparator()
    menu.addMenu(language_menu(words.languages, page))
    return menu


def _add_chip_menus(
    menu: QMenu, words: Words, show_snippets: Callable[[], None], page: Page
) -> None:
    def name_words() -> None:
        for number, (action, chip) in enumerate(zip(menu.actions(), chips, strict=False), 1):
            word = chip.suggestion.word[:_LONGEST_NAME] if chip.suggestion else ""
            action.setText(f"&{number}  " + (f"“{literal(word)}”…" if word else "No suggestion"))

    chips = page.chips.all_chips
    menu.setObjectName("stopSuggesting")
    menu.aboutToShow.connect(name_words)
    for number, chip in enumerate(chips, 1):
        run = partial(_open_chip_menu, chip, words, show_snippets, page)
        chip.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        chip.customContextMenuRequested.connect(lambda _, run=run: run())
        if number <= len(_PLACES):
            label = f"Stop suggesting the {_PLACES[number - 1]} word"
            action = add_command(menu, f"chipMenu{number}", label, run, f"Shift+F{number}")
            action.setWhatsThis(label)  # for the list of keys


def _open_chip_menu(
    chip: Chip, words: Words, show_snippets: Callable[[], None], page: Page
) -> None:
    if not chip.suggestion:
        return
    word = chip.suggestion.word
    name = literal(word)
    menu = QMenu(page)
    menu.setObjectName("chipMenu")
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if chip.suggestion.kind is Kind.SNIPPET:
        add_command(menu, "editSnippets", "&Edit snippets…", show_snippets)
    else:
        add_command(menu, "forget", f"&Forget “{name}”", partial(words.forget, word))
        never = add_command(menu, "never", f"&Never suggest “{name}”", partial(words.hide, word))
        never.setEnabled(words.may_add)
    if chip.suggestion.kind is Kind.PHRASE:
        find = partial(show_messages, words, page, chip.suggestion.text)
        add_command(menu, "findMessage", "Find it in &Messages…", find)
    menu.aboutToHide.connect(page.editor.setFocus)
    menu.setActiveAction(menu.actions()[0])
    menu.popup(chip.mapToGlobal(chip.rect().bottomLeft()))
