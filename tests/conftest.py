import gc
import os

import pytest
from hypothesis import settings

from wordpilot.engine import Assistant
from wordpilot.engine.ngram.training import train

pytest_plugins = ["neural_fixtures"]
pytest.register_assert_rewrite("fuzzing")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # There it would have no fonts.
    os.environ["QT_QPA_FONTDIR"] = os.path.expandvars(r"%SYSTEMROOT%\Fonts")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

TINY_TEXT = """\
The ferry leaves at noon. The ferry is late again!
We asked Ingrid about the ferry, and Ingrid said it doesn't run on Sundays.
I think the café by the harbour is open.
What the fuck is that? What the fucking hell! What the future holds, nobody knows.
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("WORDPILOT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def tiny_text():
    return TINY_TEXT


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "text.txt").write_text(TINY_TEXT, encoding="utf-8")
    train([folder / "text.txt"]).save(folder / "tiny.msgpack")
    return folder / "tiny.msgpack"


@pytest.fixture(scope="session")
def english():
    return Assistant.load()


@pytest.fixture
def chips(english):
    def suggest(text, count=3, assistant=english):
        return [suggestion.text for suggestion in assistant.suggest(text, count=count)]

    return suggest


@pytest.fixture
def stored(home):
    """Give every byte in WordPilot's folder, as lower-case text."""
    return lambda: "".join(p.read_text("latin-1") for p in home.rglob("*") if p.is_file()).lower()


@pytest.fixture(autouse=True)
def thawed():
    """The window's command freezes the collector, which hides objects from Hypothesis's checks."""
    yield
    gc.unfreeze()
