"""The Language menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wordpilot.engine.service.languages import trained_languages
from wordpilot.gui.controllers.languages import Languages
from wordpilot.gui.widgets.actions import add_choice, add_command, literal


def language_menu(languages: Languages, window: QWidget) -> QMenu:
    def fill() -> None:
        menu.clear()
        trained, present = trained_languages(), languages.model
        models = {None: "English (built in)"} | {path: name for name, path in trained.items()}
        if present:
            models.setdefault(present, present.name)
        for model, name in models.items():
            use = partial(languages.use, model)
            add_choice(menu, f"language-{name}", literal(name), use).setChecked(model == present)
        menu.addSeparator()
        new = add_command(menu, "newLanguage", "&New language from my files…", languages.train)
        new.setEnabled(languages.job.may_start)
        remove = add_command(menu, "removeLanguage", "&Remove this language…", languages.remove)
        remove.setEnabled(present in trained.values())

    menu = QMenu("&Language", window)
    menu.setObjectName("languages")
    menu.aboutToShow.connect(fill)
    return menu
