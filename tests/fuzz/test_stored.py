"""Imported words, learned words and drafts are refused, or else are safe to go on with."""

import json
import sqlite3
from contextlib import closing, suppress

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
from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.draftfile import Units
from wordpilot.engine.documents.wordfile import WordFile
from wordpilot.engine.personal.profile import Profile

pytestmark = pytest.mark.fuzz

STRINGS = texts(PIECES + LONE_SURROGATES, 3)
EXPORT = {
    "format": "wordpilot-words",
    "version": 2,
    "added": {"zoë": "Zoë"},
    "never": {"turnip": "turnip"},
    "forgotten": {"0badf00d": ""},
    "snippets": {"brb": "Back soon"},
    "uses": {"Zoë": 3, "ask": 2.5, "ask Zoë": 2, "<s> ask Zoë": 1},
    "second_uses": {"und": 2, "und Zoë": 1},
    "kept": {"0badcafe": ""},
    "messages": {"Please ask Zoë.": "Help"},
    "sentences": {"The ferry is late again.": 3},
}
LIST_PIECES = [
    *("\n", "\n", "\t", "Zoë", "brb", "*", "/AB", "==", "=", "[x]", "#", ",", "3\n", "en-GB"),
    *("# Gboard Dictionary\n", "OOoUserDict1\n", "type: negative\n", "---\n", "checksum_v1 = "),
    *("personal_ws-1.1 en 2 utf-16\n", "personal_ws-1.1 en 2 idna\n", "personal_repl-1.1"),
]


def import_and_use(english, path, content, words):
    assistant = fresh(english.lexicon)
    profile = assistant.profile
    path.write_bytes(content)
    try:
        profile.import_from(path)
    except WordPilotError as error:
        assert "Cannot use the learned words" not in str(error)  # noqa: PT017
        assert profile.words() == profile.messages() == []
        event("refused")
        return
    use(assistant, ["ask", *words])
    # What was taken in can be moved on again.
    profile.export(export := path.with_name("export"))
    Profile(english.lexicon, None).import_from(export)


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
    import_and_use(english, tmp_path / "words", content, " ".join(uses).split()[:3])


@runs(0.3)
@given(
    st.lists(st.sampled_from(LIST_PIECES) | texts(most=2), max_size=10),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.sampled_from(["words", "words.dic"]),
)
def test_any_list_of_words(english, tmp_path, parts, encoding, name):
    content = "".join(parts).encode(encoding, "ignore")
    import_and_use(english, tmp_path / name, content, parts[:2])


@pytest.fixture(scope="module")
def learned(english, tmp_path_factory):
    """The bytes of a store, with rows in its tables."""
    profile = Profile(english.lexicon, folder := tmp_path_factory.mktemp("learned"))
    (folder / "export").write_text(json.dumps(EXPORT))
    profile.import_from(folder / "export")
    profile.learn("The ferry is late again. Ask Zorvane, or Quillby. Ask Zorvane, or teh cat.")
    return (folder / "learned.sqlite").read_bytes()


@runs(0.2)
@given(st.data())
def test_any_damage_to_learned_words(english, learned, tmp_path, data):
    """SQLite has no checksums, so a spoiled value may be read as it stands."""
    for earlier in tmp_path.glob("learned*"):
        earlier.unlink()
    (path := tmp_path / "learned.sqlite").write_bytes(learned)
    with closing(sqlite3.connect(path)) as database, suppress(sqlite3.IntegrityError), database:
        columns = database.execute(
            "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
        ).fetchall()
        table, column = data.draw(st.sampled_from(columns))
        odd = st.sampled_from([None, 0, -1, 2**21, 2**62, 0.5, -1e308, float("inf")])
        value = data.draw(odd | texts(most=2) | st.binary(max_size=17))
        database.execute("PRAGMA synchronous = OFF")
        database.execute(f"UPDATE OR IGNORE {table} SET {column} = ?", [value])
    path.write_bytes(spoil_bytes(data, path.read_bytes()))
    assistant = Monolingual(profile := Profile(english.lexicon, tmp_path))
    for text in ("", "Ask Zo", "ask Zoë ", "The ferry is ", "Please a", "brb"):
        assert all(each.text.encode() for each in assistant.suggest(text, phrases=True))
    assistant.check("Ask Zorvane or teh ferry.")
    for step in (
        profile.own_words_first,
        profile.messages,
        lambda: profile.export(tmp_path / "export"),
        lambda: profile.learn("Ask Zorvane. The ferry is late again."),
        lambda: profile.forget("Zorvane"),
    ):
        with suppress(WordPilotError):
            step()
    profile.store.remove()


@runs(1)
@given(st.data())
def test_any_draft(tmp_path, monkeypatch, data):
    monkeypatch.chdir(tmp_path)  # A spoiled path is a relative one.
    file = {"path": "a.txt", "encoding": "cp1252", "has_mark": False, "line_end": "\r\n"}
    file |= data.draw(st.sampled_from([{}, {"is_guess": True}, {"is_word": True}]))
    about = {"message": "Dear Zoë", "documents": [["a.txt", "The ferry"]]}
    lines = [
        {
            "version": 3,
            "text": "😀 cat",
            "cursor": 2,
            "file": file | {"digest": ""},
            "about": about,
        },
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
    assert 0 <= snapshot.cursor <= Units(snapshot.text).length or snapshot.is_bookmark
    draftfile.write(path, snapshot)
    assert draftfile.read(path) == snapshot
    if file := snapshot.file:
        file.path.resolve()
        file.is_changed()
        try:
            saved = file.save("a\nb", tmp_path / "saved.txt")
        except WordPilotError:
            return
        if isinstance(file, WordFile):
            assert saved.reopen()[1] == "a\nb"
        else:
            text = saved.path.read_bytes().decode(file.encoding)
            assert text.lstrip("\ufeff").split() == ["a", "b"]
        saved.path.unlink()
