"""Imported words and drafts are refused, or else are safe to go on with."""

import json

import pytest
from fuzzing import (
    LONE_SURROGATES,
    PIECES,
    fresh,
    json_values,
    replace_somewhere,
    runs,
    spoil_bytes,
    texts,
    use,
)
from hypothesis import event, given
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.documents import draftfile
from wordpilot.engine.personal.profile import Profile

pytestmark = pytest.mark.fuzz

STRINGS = texts(PIECES + LONE_SURROGATES, 3)
EXPORT = {
    "format": "wordpilot-words",
    "version": 1,
    "added": {"zoë": "Zoë"},
    "never": {"turnip": "turnip"},
    "forgotten": {"0badf00d": ""},
    "snippets": {"brb": "Back soon"},
    "uses": {"Zoë": 3, "ask": 2.5, "ask Zoë": 2, "<s> ask Zoë": 1},
}


def import_and_use(english, folder, content, words):
    assistant = fresh(english.lexicon)
    profile = assistant.profile
    (folder / "words").write_bytes(content)
    try:
        profile.import_from(folder / "words")
    except WordPilotError as error:
        assert "Cannot use the learned words" not in str(error)  # noqa: PT017
        assert profile.words() == []
        event("refused")
        return
    use(assistant, ["ask", *words])
    # What was taken in can be moved on again.
    profile.export(folder / "export")
    Profile(english.lexicon, None).import_from(folder / "export")


@runs(0.4)
@given(st.data())
def test_any_export(english, tmp_path, data):
    phrases = st.lists(texts(most=2), min_size=1, max_size=4).map(" ".join)
    counts = st.sampled_from([1, 0, 1e-300, 1e-3, 1e9, True, -5, 1e300, float("nan")])
    uses = data.draw(st.dictionaries(phrases.map("{} ask".format) | phrases, counts, max_size=2))
    content = EXPORT | {"uses": EXPORT["uses"] | uses}
    for _ in range(data.draw(st.integers(0, 2))):
        content = replace_somewhere(data, content, json_values(STRINGS))
    content = spoil_bytes(data, json.dumps(content).encode())
    import_and_use(english, tmp_path, content, " ".join(uses).split()[:3])


@runs(0.3)
@given(st.lists(texts(most=2), max_size=3), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_any_list_of_words(english, tmp_path, words, encoding):
    import_and_use(english, tmp_path, "\n".join(words).encode(encoding, "ignore"), words)


@runs(1)
@given(st.data())
def test_any_draft(tmp_path, monkeypatch, data):
    monkeypatch.chdir(tmp_path)  # A spoiled path is a relative one.
    file = {"path": "a.txt", "encoding": "cp1252", "has_mark": False, "line_end": "\r\n"}
    lines = [
        {"version": 2, "text": "😀 cat", "cursor": 2, "file": file | {"digest": ""}},
        {"changes": [[3, 3, "dog"], [0, 2, ""]], "cursor": 1, "modified": True},
    ]
    others = json_values(st.sampled_from(["hex", "idna", "utf-16", "utf-32-be", "a\0", "\ud800"]))
    for _ in range(data.draw(st.integers(1, 2))):
        number = data.draw(st.integers(0, 1))
        lines[number] = replace_somewhere(data, lines[number], others)
    path = tmp_path / "draft.json"
    path.write_bytes(spoil_bytes(data, "\n".join(map(json.dumps, lines)).encode()))
    try:
        snapshot = draftfile.read(path)
    except WordPilotError as error:
        assert str(path) in str(error)  # noqa: PT017
        event("refused")
        return
    assert 0 <= snapshot.cursor <= len(snapshot.text.encode("utf-16-le")) // 2
    draftfile.write(path, snapshot)
    assert draftfile.read(path) == snapshot
    if file := snapshot.file:
        file.path.resolve()
        file.is_changed()
        try:
            saved = file.save("a\nb", tmp_path / "saved.txt")
        except WordPilotError:
            return
        assert saved.path.read_bytes().decode(file.encoding).lstrip("\ufeff").split() == ["a", "b"]
