"""What holds for every menu and dialog, and the toolbar."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QMenu,
    QTabBar,
    QTabWidget,
    QToolButton,
    QWidget,
)

from wordpilot.engine import Assistant, Kind, Suggestion
from wordpilot.gui import keys
from wordpilot.gui.widgets.theme import COLOURS, system_font

DIALOGS = (
    "settings showKeys guide about myWords messages keepMessage chooseLanguages recentDrafts "
    "checkWriting"
).split()
JARGON = re.compile(r"(?i)\b(chips?|n-?grams?|tables|ms|pt|neural|models?|tokens?|dwell|corpus)\b")


@pytest.fixture
def real(open_window, tiny_model):
    user = open_window(lambda model: Assistant.load(tiny_model))
    user.settle()
    return user


def mnemonics(labels):
    return [key for label in labels if (key := QKeySequence.mnemonic(label).toString())]


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def labels_in(top):
    parts = [each for each in top.findChildren(QWidget) if each.isVisible()]
    labels = [each.text() for each in parts if isinstance(each, QAbstractButton | QLabel)]
    for bar in (each for each in parts if isinstance(each, QTabBar)):
        labels += map(bar.tabText, range(bar.count()))
    return labels


def words_in(top):
    parts = top.findChildren(QWidget)
    words = [each.text() for each in parts if isinstance(each, QAbstractSpinBox)]
    for each in parts:
        words += [each.toolTip(), each.accessibleName(), each.accessibleDescription()]
    return " | ".join([*labels_in(top), *words]).replace("&", "")


def open_dialog(user, name):
    user.action(name).trigger()
    user.settle()
    return next(each for each in user.window.findChildren(QDialog) if each.isVisible())


def each_page(dialog):
    tabs = dialog.findChild(QTabWidget)
    for index in range(tabs.count() if tabs else 1):
        if tabs:
            tabs.setCurrentIndex(index)
        yield


def test_no_two_commands_share_a_shortcut_and_none_takes_a_key_that_picks(user):
    shortcuts = [key for each in user.window.findChildren(QAction) for key in each.shortcuts()]
    assert repeated(key.toString() for key in shortcuts) == []
    for key in shortcuts:
        event = QKeyEvent(QKeyEvent.Type.KeyPress, key[0].key(), key[0].keyboardModifiers())
        assert all(keys.PickKeys(name, 9).chip_for(event) is None for name in keys.SCHEMES)
        assert keys.phrase_key(event) is None


def test_each_menu_is_in_plain_words_with_a_letter_for_each_item(real):
    for menu in real.window.findChildren(QMenu):
        if not menu.title().endswith(("Voice", "applications")):  # These ask other programs.
            menu.aboutToShow.emit()
        items = [each for each in menu.actions() if each.text() and each.isVisible()]
        labels = [each.text() for each in items]
        assert repeated(mnemonics(labels)) == [], menu.title()
        assert not JARGON.search(" ".join(labels).replace("&", ""))
        commands = [each.text() for each in items if each.objectName() and not each.actionGroup()]
        assert [each for each in commands if "&" not in each and "install" not in each] == []


def test_the_window_with_everything_open_is_in_plain_words_with_no_letter_twice(user):
    user.window.resize(800, 800)
    for name in ("replace", "aboutText", "shows_keyboard", "private"):
        user.action(name).trigger()
    titles = [each.text() for each in user.window.menuBar().actions()]
    assert user.find("welcome").isVisible()
    assert repeated(mnemonics([*titles, *labels_in(user.window)])) == []
    assert not JARGON.search(words_in(user.window))


@pytest.mark.parametrize("name", DIALOGS)
def test_a_dialog_is_plain_and_named_and_follows_the_text_size_and_colours(real, name):
    real.choose(theme="cream", font_size=24)
    dialog = open_dialog(real, name)
    for _ in each_page(dialog):
        assert repeated(mnemonics(labels_in(dialog))) == []
        assert not JARGON.search(
            words_in(dialog).replace(str(real.window.settings.path.parent), "")
        )
        buddies = [each.buddy() for each in dialog.findChildren(QLabel)]
        for part in dialog.findChildren(QWidget):
            is_inner = isinstance(part.parent(), QComboBox | QAbstractSpinBox) or part.focusProxy()
            if part.isVisible() and part.focusPolicy() & Qt.FocusPolicy.TabFocus and not is_inner:
                assert part.accessibleName() or part in buddies or part.text(), part
                assert part.font().pointSizeF() > 1.3 * system_font().pointSizeF(), part
    assert dialog.grab().toImage().pixelColor(2, 2).name() == COLOURS["cream"]["window"]
    assert dialog.screen().availableSize().expandedTo(dialog.size()) == dialog.screen().size()


def test_menus_follow_the_text_size_and_go_back(user):
    menu, bar = user.find("speechMenu"), user.window.menuBar()
    usual = menu.sizeHint().height(), bar.font().pointSize()
    user.choose(font_size=24)
    assert menu.sizeHint().height() > 1.2 * usual[0]
    assert bar.font().pointSize() > usual[1]
    user.choose(font_size=14)
    assert (menu.sizeHint().height(), bar.font().pointSize()) == usual


@pytest.mark.parametrize("theme", COLOURS)
def test_a_correction_stands_out_by_more_than_its_colour(user, theme):
    user.choose(theme=theme)
    user.settle()
    user.window.chips.show_suggestions([Suggestion("the", Kind.CORRECTION), Suggestion("the")])
    correction, plain = (user.find(name).grab().toImage() for name in ("chip1", "chip2"))

    def colours_at_right(picture):
        across = range(picture.width() - 30, picture.width() - 8)
        return {picture.pixelColor(x, picture.height() // 2).name() for x in across}

    assert colours_at_right(plain) == {COLOURS[theme]["surface"]}
    assert colours_at_right(correction) > {COLOURS[theme]["help_tint"]}


def test_my_words_opens_on_names_and_terms(open_window):
    user = open_window()
    user.settle()
    user.type("The baclofen is at the desk. Ask Siobhan if the baclofen is at the desk. ")
    listed = user.open_my_words(expect="Siobhan")
    assert {word for word, _ in listed[:2]} == {"baclofen", "Siobhan"}


def test_times_are_set_in_seconds(user):
    box = open_dialog(user, "settings").findChild(QWidget, "scan_ms")
    assert (box.value(), box.suffix()) == (1.2, " seconds")
    box.stepUp()
    assert user.window.settings.scan_ms == 1300


def test_a_second_switch_on_the_first_one_s_key_says_that_it_is_none(user):
    box = open_dialog(user, "settings").findChild(QWidget, "second_switch")
    user.choose(second_switch="F12", switch="F12")
    assert box.currentText().startswith("None")


def button_for(user, name):
    return user.find("toolbar").widgetForAction(user.action(name))


def test_a_toolbar_button_acts_and_leaves_the_focus_in_the_text(user):
    user.type("word")
    user.qtbot.mouseClick(button_for(user, "undo"), Qt.MouseButton.LeftButton)
    assert (user.text, QApplication.focusWidget()) == ("|", user.editor)
    button_for(user, "shows_keyboard").setFocus()
    user.press("Return")
    user.qtbot.waitUntil(user.find("keyboard").isVisible)


def test_the_toolbar_offers_to_pause_the_reading(user):
    user.action("readAloud").setText("Pause &reading")
    assert button_for(user, "readAloud").text() == "Pause"


@pytest.mark.parametrize("size", [18, 32])
def test_the_toolbar_has_the_same_labels_after_a_restart(user, restart, size):
    def styles(user):
        user.settle()
        return [each.toolButtonStyle() for each in user.find("toolbar").findChildren(QToolButton)]

    user.choose(font_size=size)
    assert styles(user) == styles(restart(user))


def test_the_toolbar_can_be_hidden_for_good(user, restart):
    assert user.find("toolbar").isVisible()
    user.action("shows_toolbar").trigger()
    assert not user.find("toolbar").isVisible()
    assert not restart(user).find("toolbar").isVisible()


@pytest.mark.parametrize(("width", "size"), [(420, 14), (600, 14), (880, 14), (880, 40)])
def test_every_toolbar_button_stays_in_sight(user, width, size):
    user.choose(font_size=size)
    user.window.resize(width, 600)
    user.settle()
    buttons = [each for each in user.find("toolbar").findChildren(QToolButton) if each.text()]
    assert len(buttons) == 10
    assert all(each.isVisible() and not each.icon().isNull() for each in buttons)
    assert all(user.find("toolbar").rect().contains(each.geometry()) for each in buttons)
