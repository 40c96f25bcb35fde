import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.base.arrayfile import read_arrays, write_arrays


def newer(data):
    return msgpack.packb(msgpack.unpackb(data) | {"version": 99, "extra": {"new": [1, 2, 3]}})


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


def respelled(old, new):
    return lambda array: np.frombuffer(array.tobytes().replace(old, new), np.uint8)


@pytest.fixture
def rewritten(tiny_model, tmp_path):
    """Change one array, as another program might, and give the file a right checksum."""

    def rewrite(name, change):
        arrays = read_arrays(tiny_model)
        write_arrays(tmp_path / "model", {**arrays, name: change(arrays[name])})
        return tmp_path / "model"

    return rewrite


@pytest.mark.parametrize(
    ("name", "change"),
    [
        pytest.param("words.2.probabilities", lambda a: a[:3], id="code-past-its-values"),
        pytest.param("words.2.backoff_codes", lambda a: a.astype("f4"), id="fractional-codes"),
        pytest.param("words.2.symbols", lambda a: a.astype("i8") - 99, id="negative-symbols"),
        pytest.param("words.2.sizes", lambda a: a.astype("f4"), id="fractional-sizes"),
        pytest.param("words.1", lambda a: a * np.nan, id="no-numbers"),
        pytest.param("words.3.backoffs", lambda a: a * np.inf, id="infinite"),
        pytest.param("frequencies", lambda a: a * 0, id="zeros"),
        pytest.param("draws", lambda a: -a, id="negative-seeds"),
        pytest.param("capital_shares", lambda a: a - 1, id="negative-shares"),
        pytest.param("spellings", respelled(b"ferry", b"fe_ry"), id="sign-in-a-word"),
        pytest.param("spellings", respelled(b"ferry", b"fe\x1bry"), id="escape-in-a-word"),
    ],
)
def test_arrays_that_cannot_be_predicted_from_are_refused(rewritten, name, change):
    with pytest.raises(WordPilotError, match="damaged"):
        Assistant.load(rewritten(name, change))


def test_an_imported_word_of_any_length_leaves_the_speller_working(chips, rewritten):
    path = rewritten("spellings", respelled(b"noon", b"noon" * 100))
    assert chips("The frery", 1, Assistant.load(path)) == ["ferry"]


def test_tables_of_the_first_version_load(tiny_model, tmp_path, monkeypatch, chips):
    arrays = {name: array for name, array in read_arrays(tiny_model).items() if name != "draws"}
    with monkeypatch.context() as released:
        released.setattr("wordpilot.engine.base.arrayfile.VERSION", 1)
        write_arrays(tmp_path / "model", arrays)
    assert chips("The fer", 1, Assistant.load(tmp_path / "model")) == ["ferry"]
