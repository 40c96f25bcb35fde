"""The Language menu, which also serves the footer's button."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from wordpilot.engine.language.choice import Language, chosen_languages, trained_languages
from wordpilot.gui.controllers.languages import Languages
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.actions import add_choice, add_command, literal


def language_menu(languages: Languages, page: Page) -> QMenu:
    def choose() -> None:
        from wordpilot.gui.dialogs.languages import LanguagesDialog

        LanguagesDialog(languages, page.window()).open()

    def go_back() -> None:
        if languages.earlier:
            languages.use(languages.earlier)
        else:
            choose()

    def fill() -> None:
        while choices:
            menu.removeAction(action := choices.pop())
            action.setActionGroup(None)  # type: ignore[arg-type]
            action.setParent(None)
        (english,) = chosen_languages(None, None)
        trained = map(Language.of_tables, trained_languages().values())
        for language in dict.fromkeys([english, *trained, *languages.chosen]):
            name = "English (built in)" if language == english else language.name
            use = partial(languages.use, [language])
            choices.append(add_choice(menu, f"language-{name}", literal(name), use))
            choices[-1].setChecked(languages.chosen == [language])
            menu.insertAction(after_choices, choices[-1])
        new.setEnabled(languages.job.may_start)
        remove.setEnabled(bool(languages.removable))

    menu = QMenu("&Language", page)
    menu.setObjectName("languages")
    choices: list[QAction] = []
    add_command(menu, "chooseLanguages", "&Choose languages…", choose, "Ctrl+Shift+J")
    add_command(menu, "earlierLanguage", "&Back to the language before", go_back, "Ctrl+J")
    menu.addSeparator()
    after_choices = menu.addSeparator()
    new = add_command(menu, "newLanguage", "&New language from my files…", languages.train)
    remove = add_command(menu, "removeLanguage", "&Remove this language…", languages.remove)
    menu.aboutToShow.connect(fill)
    page.footer.language.clicked.connect(choose)
    return menu
