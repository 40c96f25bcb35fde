"""The Edit, View and Help menus."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from wordpilot.engine.base.files import home
from wordpilot.gui.editor.editor import Editor
from wordpilot.gui.page import Page
from wordpilot.gui.settings import FONT_SIZES, Settings
from wordpilot.gui.widgets.actions import add_command, add_switch
from wordpilot.gui.widgets.question import tell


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

    def show_settings() -> None:
        from wordpilot.gui.dialogs.settings import SettingsDialog

        SettingsDialog(settings, window).open()

    menu = QMenu("&View", window)
    add_command(menu, "larger", "&Larger text", partial(resize_text, 2), "Ctrl++", "Ctrl+=")
    add_command(menu, "smaller", "S&maller text", partial(resize_text, -2), "Ctrl+-")
    add_switch(menu, settings, "compact", "&Compact and on top", "F11")
    menu.addSeparator()
    options = add_command(menu, "settings", "&Settings…", show_settings, "Ctrl+,")
    options.setMenuRole(QAction.MenuRole.PreferencesRole)
    return menu


def help_menu(editor: Editor, window: QMainWindow) -> QMenu:
    def show_keys() -> None:
        from wordpilot.gui.dialogs.keys import KeysDialog

        KeysDialog(editor.pick_keys, window).open()

    def show_about() -> None:
        from importlib.metadata import version

        tell(
            window,
            f"WordPilot {version('wordpilot')}\n\nNothing that you type leaves this computer. "
            f"Drafts and settings are in {home()}.",
        )

    menu = QMenu("&Help", window)
    add_command(menu, "showKeys", "&Keys", show_keys, "Ctrl+/")
    add_command(menu, "about", "&About WordPilot", show_about)
    return menu
