"""The Suggestions menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.neural.catalog import LARGE, MODELS, STANDARD
from wordpilot.engine.service.settings import OFF
from wordpilot.gui.controllers.about import AboutText
from wordpilot.gui.controllers.neural import Neural, download_size
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_choice, add_command, add_switch

_TITLES = {STANDARD.name: "Sentence model", LARGE.name: "Large sentence model"}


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
                cost = "" if model.is_installed else f", downloads {download_size(model)}"
                choice.setText(f"{_TITLES[name]} ({model.memory_mb} MB of memory{cost})")
        remove.setEnabled(neural.is_usable and any(it.folder.exists() for it in MODELS.values()))

    menu = QMenu("Su&ggestions", window)
    menu.setObjectName("suggestionsMenu")
    add_command(menu, "aboutText", "Replying to or writing &about…", about.toggle_focus, "Ctrl+T")
    menu.addSeparator()
    choices = {
        name: add_choice(menu, f"neural-{name}", "Word tables only", partial(neural.choose, name))
        for name in (OFF, *MODELS)
    }
    menu.addSeparator()
    add_switch(menu, settings, "shows_phrases", "Show &phrases").setObjectName("phrases")
    remove = add_command(menu, "neural-remove", "&Remove downloaded models", neural.remove_all)
    menu.aboutToShow.connect(describe)
    return menu
