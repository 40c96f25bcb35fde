"""The Suggestions menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.neural.catalog import LARGE, MODELS, STANDARD
from wordpilot.engine.service.settings import OFF
from wordpilot.gui.controllers.about import AboutText
from wordpilot.gui.controllers.neural import Neural, download_size
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_choice, add_command, add_switch

_TITLES = {
    OFF: "&Basic suggestions",
    STANDARD.name: "&Smarter suggestions",
    LARGE.name: "Smarter suggestions, &larger and slower",
}


def suggestions_menu(
    neural: Neural, about: AboutText, settings: Settings, window: QWidget
) -> QMenu:
    def describe() -> None:
        chosen = settings.neural_model if neural.is_usable else None
        for name, choice in choices.items():
            model = MODELS.get(name)
            choice.setEnabled(neural.is_usable)
            choice.setChecked(model is chosen)
            if model:
                choice.setVisible(model is STANDARD or model.is_installed)
                cost = "" if model.is_installed else f" ({download_size(model)} download)"
                choice.setText(_TITLES[name] + cost)
                choice.setToolTip(f"WordPilot then uses about {model.memory_mb} MB of memory.")
        remove.setEnabled(neural.is_usable and any(it.folder.exists() for it in MODELS.values()))

    menu = QMenu("Su&ggestions", window)
    menu.setObjectName("suggestionsMenu")
    menu.setToolTipsVisible(True)
    add_command(menu, "aboutText", "Replying to or writing &about…", about.toggle_focus, "Ctrl+T")
    add_switch(menu, settings, "shows_phrases", "Show &phrases").setObjectName("phrases")
    menu.addSeparator()
    choices = {
        name: add_choice(menu, f"neural-{name}", _TITLES[name], partial(neural.choose, name))
        for name in (OFF, *MODELS)
    }
    remove = add_command(menu, "neural-remove", "&Remove the downloads", neural.remove_all)
    menu.aboutToShow.connect(describe)
    return menu
