import pytest

from wordpilot.engine.documents import charset


@pytest.mark.parametrize("note", ["It costs £5", "I don’t", "naïve résumé — “yes”"])
def test_a_short_note_from_windows_is_read_rightly(note):
    data = note.encode("cp1252")
    assert data.decode(charset.detect(data)) == note
