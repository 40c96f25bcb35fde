"""Commit 3a456f7's WordPilot folder and keys, in today's window."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from wordpilot.gui.settings import Settings

RELEASED = Path(__file__).parents[1] / "released"
SETTINGS = json.loads((RELEASED / "answers.json").read_text(encoding="utf-8"))["settings"]
DRAFT = "Hyvää päivää 😀\u00a0!\nOstamme korv|\nLoppu."
KEYS = """
Ctrl+N New; Ctrl+O Open…; Ctrl+S Save; Ctrl+Shift+S Save as…; Ctrl+Shift+O Recent drafts…;
Ctrl+Z Undo; Ctrl+Shift+Del Clear; F8 Copy all; Ctrl+F Find…; Ctrl+H Replace…; Ctrl+G Find next;
Ctrl+Shift+G Find previous; F7 Correct a word; F9 Private mode; F11 Compact and on top;
Ctrl+M My words…; Shift+F1 Stop suggesting the first word; Shift+F3 Stop suggesting the third word;
Ctrl+, Settings…; Ctrl++ Larger text; Ctrl+- Smaller text; Ctrl+/ Keys;
Ctrl+L Read the last word; Ctrl+R Read the sentence; Ctrl+Shift+R Read the selection;
Ctrl+Shift+L Read the suggestions; Ctrl+Shift+1 Read suggestion 1; Ctrl+Shift+9 Read suggestion 9
"""


@pytest.fixture
def upgraded(open_window, home):
    shutil.copytree(RELEASED / "home", home)
    # A test should not speak.
    settings = (home / "settings.ini").read_text(encoding="utf-8")
    (home / "settings.ini").write_text(settings.replace("s_picks=true", "s_picks=false"), "utf-8")
    return open_window()


def values(settings):
    return {name: getattr(settings, name) for name in SETTINGS}


def test_every_setting_is_read_and_outlasts_a_change_of_another(qtbot, home):
    shutil.copytree(RELEASED / "home", home)
    qtbot.addWidget(owner := QWidget())
    settings, again = Settings(owner), Settings(owner)
    settings.load()
    assert values(settings) == SETTINGS
    settings.font_size = 21
    again.load()
    assert values(again) == SETTINGS | {"font_size": 21}


def test_the_draft_is_back_with_its_language_and_learned_words(upgraded):
    assert (upgraded.text, upgraded.notice) == (DRAFT, "")
    assert upgraded.find("privateBar").isVisible()
    upgraded.wait_for("korvapuustin")
    upgraded.control(upgraded.chips.index("korvapuustin") + 1)
    assert upgraded.text == DRAFT.replace("korv", "korvapuustin")
    assert ("Jyväskylä", "Added") in upgraded.open_my_words(expect="korvapuustin")


def test_the_recent_draft_is_listed(upgraded):
    upgraded.action("recentDrafts").trigger()
    assert upgraded.find("drafts").item(0).text().endswith("A note that was cleared.")


def test_a_visit_loses_nothing(upgraded, open_window):
    upgraded.wait_for("korvapuustin")
    assert upgraded.window.close()
    again = open_window()
    again.wait_for("korvapuustin")
    assert again.text == DRAFT
    assert values(again.window.settings) == SETTINGS | {"speaks_picks": False}


def test_each_documented_shortcut_has_its_command_and_no_other(user):
    commands = {}
    for action in user.window.findChildren(QAction):
        for keys in action.shortcuts():
            commands.setdefault(keys.toString(), []).append(action.text().replace("&", ""))
    documented = {
        keys: [name] for keys, name in (row.split(None, 1) for row in KEYS.strip().split(";"))
    }
    assert {keys: commands.get(keys) for keys in documented} == documented
