"""The Edit, View and Help menus."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.gui.page import Page
from wordpilot.gui.settings import FONT_SIZES, THEMES, Settings
from wordpilot.gui.widgets.actions import add_choice, add_command, add_switch


def edit_menu(page: Page) -> QMenu:
    menu, editor, footer, find = QMenu("&Edit", page), page.editor, page.footer, page.find_bar
    for name, label, run, key, available in (
        ("undo", "&Undo", editor.undo, "Ctrl+Z", editor.undoAvailable),
        ("redo", "&Redo", editor.redo, "Ctrl+Shift+Z", editor.redoAvailable),
        ("cut", "Cu&t", editor.cut, "Ctrl+X", editor.copyAvailable),
        ("copy", "&Copy", editor.copy, "Ctrl+C", editor.copyAvailable),
    ):
        action = add_command(menu, name, label, run, key)
        action.setEnabled(False)
        available.connect(action.setEnabled)
    add_command(menu, "paste", "&Paste", editor.paste, "Ctrl+V")
    add_command(menu, "selectAll", "Select &all", editor.selectAll, "Ctrl+A")
    menu.addSeparator()
    add_command(menu, "copyEverything", "C&opy all", footer.copy_all, "F8")
    add_command(menu, "clearText", "C&lear", footer.clear_text, "Ctrl+Shift+Del")
    menu.addSeparator()
    add_command(menu, "find", "&Find…", lambda: find().begin(replacing=False), "Ctrl+F")
    # F3, the usual key for the next match, belongs to a chip.
    add_command(menu, "findNext", "Find &next", lambda: find().find_next(), "Ctrl+G")
    add_command(menu, "findBack", "Find pre&vious", lambda: find().find_previous(), "Ctrl+Shift+G")
    add_command(menu, "replace", "R&eplace…", lambda: find().begin(replacing=True), "Ctrl+H")
    return menu


def view_menu(settings: Settings, window: QWidget) -> QMenu:
    def resize_text(step: int) -> None:
        if settings.font_size + step in FONT_SIZES:
            settings.font_size += step

    def list_colours() -> None:
        colours.clear()
        for name, label in THEMES.items():
            choose = partial(setattr, settings, "theme", name)
            choice = add_choice(colours, f"theme-{name}", f"&{label}", choose)
            choice.setChecked(name == settings.theme)

    def show_settings() -> None:
        from wordpilot.gui.dialogs.settings import SettingsDialog

        SettingsDialog(settings, window).open()

    menu = QMenu("&View", window)
    add_command(menu, "larger", "&Larger text", partial(resize_text, 2), "Ctrl++", "Ctrl+=")
    add_command(menu, "smaller", "S&maller text", partial(resize_text, -2), "Ctrl+-")
    colours = menu.addMenu("C&olours")
    colours.aboutToShow.connect(list_colours)
    menu.addSeparator()
    add_switch(menu, settings, "shows_toolbar", "&Toolbar")
    add_switch(menu, settings, "shows_keyboard", "On-screen &keyboard", "Ctrl+Shift+B")
    add_switch(menu, settings, "compact", "&Compact and on top", "F11")
    menu.addSeparator()
    options = add_command(menu, "settings", "&Settings…", show_settings, "Ctrl+,")
    options.setMenuRole(QAction.MenuRole.PreferencesRole)
    return menu
