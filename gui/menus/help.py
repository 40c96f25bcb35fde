"""The Help menu."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu

from wordpilot.gui.controllers.welcome import Welcome
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_command


def help_menu(welcome: Welcome, settings: Settings, window: QMainWindow) -> QMenu:
    def show_guide() -> None:
        from wordpilot.gui.dialogs.guide import GuideDialog

        shown = (each for each in window.findChildren(GuideDialog) if each.isVisible())
        guide: QDialog = next(shown, None) or GuideDialog(window)
        guide.show()
        guide.activateWindow()

    def show_keys() -> None:
        from wordpilot.gui.dialogs.keys import KeysDialog

        KeysDialog(settings, window).open()

    def show_credits() -> None:
        from wordpilot.gui.dialogs.credits import CreditsDialog

        CreditsDialog(window).open()

    menu = QMenu("&Help", window)
    add_command(menu, "guide", "User &guide", show_guide, "Ctrl+Shift+H")
    add_command(menu, "showKeys", "&Keys", show_keys, "Ctrl+/")
    add_command(menu, "showWelcome", "&Welcome", welcome.reopen)
    menu.addSeparator()
    about = add_command(menu, "about", "&About WordPilot", show_credits)
    about.setMenuRole(QAction.MenuRole.AboutRole)
    return menu
