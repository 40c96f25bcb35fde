"""To follow the advice about a guessed encoding leaves what a right first reading would."""

from wordpilot.cli.main import main
from wordpilot.engine import Assistant

TEXT = "The ferry was late again on Monday, so we had to wait for an hour.\n" * 4
NAMED = "Then we read about Erdős in the library.\nWe think that Erdős liked coffee.\n"


def learned(folder):
    words = Assistant.load(profile=folder).profile.words()
    return {word.spelling: round(word.uses) for word in words}


def test_a_named_encoding_replaces_the_guess(home, tmp_path, monkeypatch, capsys):
    (tmp_path / "a.txt").write_bytes((TEXT + NAMED).encode("cp1250"))
    guessing = ["learn", str(tmp_path / "a.txt")]
    naming = [*guessing, "--encoding", "windows-1250"]
    assert (main(guessing), "Erdõs" in learned(home)) == (0, True)
    assert "--encoding, which replaces" in capsys.readouterr().err
    assert (main(naming), main(naming)) == (0, 0)
    assert "nothing new" in capsys.readouterr().out

    monkeypatch.setenv("WORDPILOT_HOME", str(tmp_path / "fresh"))
    assert main(naming) == 0
    assert learned(home) == learned(tmp_path / "fresh")
    assert learned(home)["Erdős"] == 2


def test_the_letters_beside_a_damaged_byte_are_no_word(home, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"We saw the expos\xe9 and attach\xe9 there.")
    assert main(["learn", str(tmp_path / "a.txt"), "--encoding", "utf-8"]) == 0
    assert {word.lower() for word in learned(home)} == {"we", "saw", "the", "and", "there"}
