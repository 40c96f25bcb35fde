"""A page, written through the real window with the real engine."""

import pytest

from window_typist import WindowTypist, fewest_keys, stored_uses
from wordpilot.engine import Assistant

PAGE = """\
Dear Marisol,
Thank you very much for the parcel. My shoulder needs a cushion again, so the new one (green, with \
a zip) arrived just in time! We couldn't believe the weather on Tuesday: it rained all morning.
The nurse said "keep moving" and I promised that I would. Please tell Marisol's brother that the \
well-known café by the harbour is open tomorrow, and that we should definitely meet there.
"""


@pytest.fixture
def write(open_window, home):
    def write_page(assistant, **manner):
        window = open_window(lambda model: assistant).window
        typist = WindowTypist(window, **manner)
        typist.write(PAGE)
        assert window.editor.toPlainText() == PAGE
        assert window.close()
        reader = Assistant.load()
        reader.learn(PAGE)
        assert stored_uses(assistant.profile) == stored_uses(reader.profile)
        return typist

    return write_page


def test_the_window_takes_as_few_keys_as_the_engine_allows(write, english, home):
    typist = write(Assistant.load(profile=home))
    assert typist.keys == fewest_keys(english, PAGE) < 0.6 * len(PAGE)
    assert typist.keys < fewest_keys(english, PAGE, phrases=False)


@pytest.mark.parametrize("seed", range(3))
def test_slips_undo_and_second_thoughts_leave_no_trace(write, home, seed):
    assistant = Assistant.load(profile=home)
    phrases = {"shoulder ": ["needs", "a", "cushion"], "nurse ": ["is", "not"]}
    assistant.suggest_phrase = lambda text, wanted: next(
        (words for end, words in phrases.items() if text.endswith(end)), []
    )
    typist = write(assistant, mishaps=0.15, seed=seed)
    assert len(+typist.events) == 8, typist.events
