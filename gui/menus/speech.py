"""The Speech menu, and the Speak button."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from wordpilot.gui import keys
from wordpilot.gui.controllers.speech import Speech
from wordpilot.gui.page import Page
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.actions import add_choice, add_command, add_switch, literal

_RATES = {
    50: "Slowest",
    65: "Slower",
    80: "Slow",
    100: "Usual",
    125: "Fast",
    160: "Faster",
    220: "Fastest",
}


def speech_menu(speech: Speech, page: Page) -> QMenu:
    menu, settings = QMenu("&Speech", page), page.settings
    menu.setObjectName("speechMenu")
    advice = menu.addAction("")
    advice.setObjectName("speechAdvice")
    advice.setVisible(False)
    menu.aboutToShow.connect(partial(_advise, advice))
    speak = add_command(menu, "speak", "S&peak", speech.speak, "Ctrl+Enter", "Ctrl+Return")
    page.footer.speak.setToolTip(f"Say the whole text ({keys.name(speak.shortcut())}).")
    page.footer.speak.clicked.connect(speak.trigger)
    read = add_command(menu, "readAloud", "&Read aloud", speech.read_aloud, "Ctrl+B")
    speech.reading_changed.connect(
        lambda on: read.setText("Pause &reading" if on else "&Read aloud")
    )
    add_command(menu, "stopReading", "S&top\tEsc", speech.stop)
    menu.addSeparator()
    add_command(menu, "readWord", "Read the last &word", speech.read_word, "Ctrl+L")
    add_command(menu, "readSentence", "Read the &sentence", speech.read_sentence, "Ctrl+R")
    add_command(menu, "readSelection", "Read the s&election", speech.read_selection, "Ctrl+Shift+R")
    add_command(menu, "readChips", "Read the s&uggestions", speech.read_chips, "Ctrl+Shift+L")
    _add_each_chip(menu.addMenu("Read &one suggestion"), speech, page)
    menu.addSeparator()
    add_switch(menu, settings, "speaks_sentences", "Speak each &finished sentence")
    add_switch(menu, settings, "echoes_words", "Read each word as it is t&yped")
    add_switch(menu, settings, "speaks_picks", "Read each suggestion that &I take")
    add_switch(menu, settings, "speaks_chips", "Read what is pointed at or s&canned")
    for name, title, fill in (("voices", "&Voice", _list_voices), ("rates", "Spee&d", _list_rates)):
        choices = menu.addMenu(title)
        choices.setObjectName(name)
        choices.aboutToShow.connect(partial(fill, choices, speech, settings))
    return menu


def _advise(advice: QAction) -> None:
    from wordpilot.gui.access import synthesizers

    advice.setText(f"To hear speech, install {synthesizers.INSTALL}")
    advice.setVisible(synthesizers.installed() is None)


def _add_each_chip(menu: QMenu, speech: Speech, page: Page) -> None:
    for n, chip in enumerate(page.chips.all_chips, 1):
        read = partial(speech.read_chip, chip)
        add_command(menu, f"readChip{n}", f"Read suggestion &{n}", read, f"Ctrl+Shift+{n}")

    def follow_count() -> None:
        for index, action in enumerate(menu.actions()):
            action.setVisible(index < page.settings.chip_count)

    page.settings.follow(follow_count)


def _list_voices(menu: QMenu, speech: Speech, settings: Settings) -> None:
    menu.clear()
    menu.addAction("Looking for voices…").setEnabled(False)
    speech.list_voices(partial(_offer, menu, "voice", speech, settings))


def _list_rates(menu: QMenu, speech: Speech, settings: Settings) -> None:
    _offer(menu, "speech_rate", speech, settings, _RATES)


def _offer(
    menu: QMenu,
    name: str,
    speech: Speech,
    settings: Settings,
    choices: dict[str, str] | dict[int, str],
) -> None:
    def choose(value: object) -> None:
        setattr(settings, name, value)
        speech.try_voice()

    menu.clear()
    for value, label in choices.items():
        action = add_choice(menu, f"{name}:{value}", literal(label), partial(choose, value))
        action.setChecked(value == getattr(settings, name))
    if menu.isVisible():  # Voices come late, and Qt placed the menu while it was short.
        with QSignalBlocker(menu):
            menu.popup(menu.pos())
