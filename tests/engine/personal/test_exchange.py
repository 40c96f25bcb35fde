import gzip

import pytest

from wordpilot.engine import WordPilotError


def state(assistant):
    words = [(w.spelling, round(w.uses, 1), w.choice) for w in assistant.profile.words()]
    texts = ("Please ask ", "Please ask Oyelaran ", "so gromm", "so brb", "I met Zorvane. Zorv")
    return words, assistant.profile.choices(), [assistant.suggest(text) for text in texts]


def test_an_export_moves_everything_and_may_be_imported_twice(start, writer, tmp_path):
    writer.learn("Please ask Oyelaran about the café, Zorvane. " * 3)
    writer.profile.add("grommeter")
    writer.profile.never_suggest("turnip")
    writer.profile.forget("Zorvane")
    writer.profile.set_snippet("brb", "=Back soon,\nAda")
    writer.profile.export(tmp_path / "words.json")
    assert "zorvane" not in (tmp_path / "words.json").read_text(encoding="utf-8").lower()
    other = start(tmp_path / "other")
    for _ in range(2):
        other.profile.import_from(tmp_path / "words.json")
        assert state(other) == state(writer)


def test_an_old_export_undoes_no_later_choice(writer, stored, tmp_path):
    writer.learn("Ask Zorvane today.")
    writer.profile.add("Zorvane", "grommeter")
    writer.profile.set_snippet("sig", "old")
    writer.profile.export(tmp_path / "words.json")
    writer.profile.forget("Zorvane")
    writer.profile.never_suggest("grommeter")
    writer.profile.set_snippet("sig", "new")
    before = writer.profile.choices()
    writer.profile.import_from(tmp_path / "words.json")
    assert (writer.profile.choices(), "zorvane" in stored()) == (before, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_plain_list_is_added(writer, tmp_path, encoding):
    (tmp_path / "list.txt").write_bytes(
        "# My list\r\nZoë\r\n\r\n grommeter \r\nd’Arcy\r\n".encode(encoding)
    )
    writer.profile.import_from(tmp_path / "list.txt")
    assert list(writer.profile.choices().added.values()) == ["d'Arcy", "grommeter", "Zoë"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no words"),
        ("3.5\n", "“3.5” is not one word"),
        ('{"format": "wordpilot-words", "version": 1, "add', "not a whole export"),
        ('{"format": "wordpilot-words", "version": 9}', "newer"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(writer, tmp_path, text, message):
    (tmp_path / "bad").write_text(text, encoding="utf-8")
    with pytest.raises(WordPilotError, match=message):
        writer.profile.import_from(tmp_path / "bad")
    assert writer.profile.words() == []


def test_a_list_that_unpacks_to_a_huge_size_is_refused(writer, tmp_path):
    (tmp_path / "list").write_bytes(gzip.compress(b"word\n" * 4_100_000, 1))
    with pytest.raises(WordPilotError, match="too long"):
        writer.profile.import_from(tmp_path / "list")
