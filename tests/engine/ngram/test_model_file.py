import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Assistant, WordPilotError


def newer(data):
    return msgpack.packb(msgpack.unpackb(data) | {"version": 2, "extra": {"new": [1, 2, 3]}})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        pytest.param(lambda data: data[: len(data) // 2], "cut short", id="half"),
        pytest.param(lambda data: b"", "not a WordPilot model", id="empty"),
        pytest.param(lambda data: b"plain text", "not a WordPilot model", id="text"),
        pytest.param(lambda data: msgpack.packb({"a": 1}), "not a WordPilot model", id="foreign"),
        pytest.param(lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged", id="one-bit"),
        pytest.param(newer, "newer WordPilot", id="newer"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_it(tiny_model, tmp_path, spoil, message):
    path = tmp_path / "bad.msgpack"
    path.write_bytes(spoil(tiny_model.read_bytes()))
    with pytest.raises(WordPilotError, match=message) as caught:
        Assistant.load(path)
    assert str(path) in str(caught.value)


@pytest.mark.parametrize("name", ["absent.msgpack", "."])
def test_a_missing_file_gets_a_message(tmp_path, name):
    with pytest.raises(WordPilotError, match="Cannot read the model"):
        Assistant.load(tmp_path / name)


@given(st.data())
def test_any_changed_byte_is_refused_or_harmless(tiny_model, data):
    content = bytearray(tiny_model.read_bytes())
    position = data.draw(st.integers(0, 80) | st.integers(0, len(content) - 1))
    content[position] ^= data.draw(st.integers(1, 255))
    path = tiny_model.with_name("changed.msgpack")
    path.write_bytes(content)
    try:
        assistant = Assistant.load(path)
    except WordPilotError:
        return
    assert assistant.suggest("The ") == Assistant.load(tiny_model).suggest("The ")
