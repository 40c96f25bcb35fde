import pytest

from wordpilot.engine.text.parts import PART, in_parts


@pytest.mark.parametrize("unit", ["One.\n", "one\n", "one ", "o"])
def test_parts_are_bounded_and_the_same_however_the_text_arrives(unit):
    text = unit * (5 * PART // 2 // len(unit))
    parts = list(in_parts([text]))
    assert "".join(parts) == text
    assert all(len(part) <= PART and part.endswith(unit) for part in parts)
    assert parts == list(in_parts(text[n : n + 77_777] for n in range(0, len(text), 77_777)))
