"""The Speech menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from wordpilot.gui.access.voice import INSTALL
from wordpilot.gui.controllers.speech import Speech
from wordpilot.gui.page import Page
from wordpilot.gui.widgets.actions import add_command, add_switch


def speech_menu(speech: Speech, page: Page) -> QMenu:
    menu, settings = QMenu("&Speech", page), page.settings
    menu.setObjectName("speechMenu")
    advice = menu.addAction(f"To read aloud, install {INSTALL}")
    advice.setObjectName("speechAdvice")
    advice.setVisible(False)
    menu.aboutToShow.connect(lambda: advice.setVisible(not speech.voice.is_available))
    add_command(menu, "readWord", "Read the last &word", speech.read_word, "Ctrl+L")
    add_command(menu, "readSentence", "Read the &sentence", speech.read_sentence, "Ctrl+R")
    add_command(menu, "readSelection", "Read the s&election", speech.read_selection, "Ctrl+Shift+R")
    add_command(menu, "readChips", "Read the &chips", speech.read_chips, "Ctrl+Shift+L")
    one = menu.addMenu("Read &one chip")
    for n, chip in enumerate(page.chips.all_chips, 1):
        read = partial(speech.read_chip, chip)
        add_command(one, f"readChip{n}", f"Read chip &{n}", read, f"Ctrl+Shift+{n}")

    def follow_count() -> None:
        for index, action in enumerate(one.actions()):
            action.setVisible(index < settings.chip_count)

    settings.follow(follow_count)
    add_command(menu, "stopReading", "S&top reading", speech.voice.stop)
    menu.addSeparator()
    add_switch(menu, settings, "speaks_chips", "Read a chip when it is &pointed at or scanned")
    add_switch(menu, settings, "speaks_picks", "Read each pic&k")
    return menu
