from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt

from wordpilot.gui.widgets import line_field


@pytest.mark.parametrize("text", ["", "addr"])
def test_a_screen_reader_hears_of_the_focus_before_any_selection(user, monkeypatch, text):
    monkeypatch.setattr(line_field, "QAccessible", SimpleNamespace(isActive=lambda: True))
    user.action("snippets").trigger()
    user.focus()
    field = user.find("snippetShort")
    user.find("snippetText").setFocus()
    field.setText(text)
    with user.qtbot.assertNotEmitted(field.selectionChanged):
        field.setFocus(Qt.FocusReason.BacktabFocusReason)
    assert field.hasFocus()
    user.qtbot.waitUntil(lambda: field.selectedText() == text)
