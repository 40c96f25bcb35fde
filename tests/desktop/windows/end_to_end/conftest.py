"""These tests type into real programs, so they need the desktop to themselves."""

import sys
from contextlib import ExitStack

import pytest

from wordpilot.engine.service.settings import SharedSettings

if sys.platform != "win32":
    collect_ignore_glob = ["*"]
else:
    import windows_desktop as desktop

    KINDS = {"notepad": desktop.Notepad, "controls": desktop.Controls, "qt": desktop.QtForm}


@pytest.fixture(scope="module")
def tray_home(tmp_path_factory):
    """One tray serves a module's tests, since it is slow to start."""
    folder = tmp_path_factory.mktemp("tray")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDPILOT_HOME", str(folder))
        patch.delenv("QT_QPA_PLATFORM")
        SharedSettings(complain=pytest.fail).neural = "off"
        desktop.tray("--quit")
        assert desktop.tray() == 0
    yield folder
    desktop.tray("--quit")


@pytest.fixture
def choose(tray_home, home, monkeypatch):
    """Change the tray's settings for one test."""
    monkeypatch.setenv("WORDPILOT_HOME", str(tray_home))
    monkeypatch.delenv("QT_QPA_PLATFORM")
    settings = SharedSettings(complain=pytest.fail)
    with ExitStack() as undo:

        def choose(name, value, usual):
            settings.update(name, lambda: value)
            undo.callback(settings.update, name, lambda: usual)

        yield choose


@pytest.fixture
def shown(choose):
    yield (shown := desktop.List())
    shown.let_go()


@pytest.fixture
def open_field(choose):
    """Click a field of a program, which is started in place of any other."""
    programs = {}

    def open_field(kind, name="text"):
        for other in programs.keys() - {kind}:
            programs.pop(other).close()
        program = programs[kind] = programs.get(kind) or KINDS[kind]()
        program.bring_forward()
        field = program.field(name)
        field.click()
        return field

    yield open_field
    for program in programs.values():
        program.close()
