import pytest

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.personal import counts
from wordpilot.engine.personal.profile import Profile


@pytest.fixture
def start(english, home):
    """Start another copy on the same profile. They share the English tables, to save time."""
    return lambda folder=home: Monolingual(Profile(english.lexicon, folder))


@pytest.fixture
def writer(start):
    return start()


@pytest.fixture
def counted():
    """Give every word and phrase in an assistant's store, with its uses."""

    def read(database):
        words = {(form,): uses for form, uses in counts.read_words(database)}
        return {p: round(uses) for p, uses in (words | dict(counts.read_phrases(database))).items()}

    return lambda assistant: assistant.profile.store.read(read) or {}
