import re
from importlib.metadata import version

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog

from wordpilot.gui import keys
from wordpilot.gui.dialogs.guide import PAGES
from wordpilot.gui.widgets.manual import FOLDER, Manual


@pytest.fixture
def manual(user):
    user.command("Ctrl+Shift+H")
    return user.find("manual")


def links(manual):
    return re.findall(r'href="([^"]+)"', manual.toHtml())


def test_the_guide_opens_once_and_typing_goes_on_beside_it(user, manual):
    assert manual.toPlainText().startswith("User guide")
    user.command("Ctrl+Shift+H")
    assert len(user.window.findChildren(QDialog)) == 1
    assert QApplication.activeModalWidget() is None


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_a_link_leads_to_its_heading_and_back_returns(user, manual, by):
    cursor = manual.document().find("kept as you type")
    cursor.setPosition(cursor.selectionStart() + 2 * (by == "pointer"))
    if by == "pointer":
        place = manual.cursorRect(cursor).center()
        user.qtbot.mouseClick(manual.viewport(), Qt.MouseButton.LeftButton, pos=place)
    else:
        manual.setTextCursor(cursor)
        user.qtbot.keyClick(manual, Qt.Key.Key_Return)
    assert user.find("guidePages").currentText() == "The editor"
    assert manual.textCursor().block().text() == "Drafts"
    assert 0 <= manual.cursorRect().top() < 60
    user.click("guideBack")
    assert manual.toPlainText().startswith("User guide")


@pytest.mark.parametrize("page", [*PAGES, "credits.md"])
def test_every_link_leads_to_a_heading_that_is_there(qtbot, page):
    qtbot.addWidget(manual := Manual(""))
    assert (FOLDER / page).is_file()
    manual.open_page(FOLDER / page)
    for link in set(links(manual)):
        assert QUrl(link).isLocalFile()
        manual.follow(link)
        assert not manual.toPlainText().startswith("This page cannot be read")
        assert "#" not in link or manual.textCursor().blockFormat().headingLevel() > 1, link


def test_the_search_goes_on_to_other_pages(user, manual):
    search = user.find("searchGuide")
    user.find("guideDialog").activateWindow()
    search.setFocus()
    user.qtbot.waitUntil(search.hasFocus)
    user.qtbot.keyClicks(search, "shift jis\r")
    assert manual.textCursor().selectedText() == "Shift JIS"
    user.qtbot.keyClicks(search, "zz\r")
    assert user.find("guideOutcome").isVisible()


def test_about_has_the_version_and_the_credits(user):
    user.action("about").trigger()
    assert version("wordpilot") in user.find("version").text()
    credits = user.find("manual").toPlainText()
    assert all(name in credits for name in ("WordNet", "wordfreq", "SCOWL", "SmolLM2", "Qt"))


def listed_keys(user):
    found = user.find("keys").findItems(
        "*", Qt.MatchFlag.MatchWildcard | Qt.MatchFlag.MatchRecursive
    )
    return {(each.text(0), each.text(1)) for each in found if each.text(1) and not each.isHidden()}


def test_the_list_of_keys_has_every_shortcut_and_can_be_searched(user):
    user.choose(chip_count=9, scans=True, second_switch="F12")
    user.find("stopSuggesting").aboutToShow.emit()
    user.command("Ctrl+/")
    shortcuts = {keys.name(each.shortcut()) for each in user.window.findChildren(QAction)} - {""}
    listed = {key for _, key in listed_keys(user)}
    assert listed >= shortcuts | {"Alt+9", "Space"}
    user.qtbot.keyClicks(user.find("searchKeys"), "stop sug second")
    assert listed_keys(user) == {("Stop suggesting the second word", "Shift+F2")}
