import json
import subprocess
import sys

import pytest

from wordpilot.cli.main import main
from wordpilot.engine.corpus.reading import ReadingWarning, read_text
from wordpilot.engine.personal.profile import Profile

TEXTS = {
    "iso-8859-2": "Příští týden pojedeme k řece a večer si přečteme něco hezkého o přírodě.\n",
    "koi8-r": "На следующей неделе мы поедем к реке и вечером почитаем хорошую книгу.\n",
    "cp1253": "Την επόμενη εβδομάδα θα πάμε στο ποτάμι και θα διαβάσουμε ένα βιβλίο.\n",
    "euc-jp": "来週は川へ行って、夜には面白い本を読みましょう。\n",
    "cp1252": "It’s “naïve” to think that the café won’t close.\n",
}
NAMES = "We had tea with Błażej and Małgosia by the harbour, and then we all went home.\n"


@pytest.mark.parametrize("opening", ["", "The ferry leaves at noon.\n" * 2000], ids=["", "late"])
@pytest.mark.parametrize("encoding", TEXTS)
def test_any_code_page_is_read_and_the_guess_is_shown(tmp_path, encoding, opening):
    text = opening + TEXTS[encoding] * 20
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    with pytest.warns(ReadingWarning, match=f"a guess: .*{TEXTS[encoding][2:5]}.*--encoding"):
        assert read_text(tmp_path / "a.txt") == text


def test_learn_stores_nothing_that_looks_garbled_until_the_encoding_is_chosen(
    english, home, tmp_path, capsys
):
    def learned():
        return {word.spelling for word in Profile(english.lexicon, home).words()}

    (tmp_path / "a.txt").write_bytes("We saw Zoë’s café. It cost ".encode() + b"\xa35.")
    assert (main(["learn", str(tmp_path / "a.txt")]), learned()) == (1, set())
    assert "--encoding" in capsys.readouterr().err
    assert main(["learn", str(tmp_path / "a.txt"), "--encoding", "utf-8"]) == 0
    assert ("café" in learned(), "are not UTF-8" in capsys.readouterr().err) == (True, True)


def test_the_choice_is_for_the_old_files_of_a_folder_and_for_lists(tmp_path, capsys):
    (texts := tmp_path / "texts").mkdir()
    (texts / "old.txt").write_bytes(NAMES.encode("cp1250"))
    (texts / "new.txt").write_bytes(NAMES.encode())
    (tmp_path / "stop").write_bytes("Błażej".encode("cp1250"))
    choice = ["--encoding", "windows-1250", "--stop-words", str(tmp_path / "stop")]
    assert main(["explore", str(texts), "--json", *choice]) == 0
    output = capsys.readouterr()
    top = dict(json.loads(output.out)["top_without_stop_words"]["words"])
    assert (top["małgosia"], "błażej" in top, output.err) == (2, False, "")


def test_a_guess_is_told_once_however_often_the_file_is_read(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes(TEXTS["koi8-r"].encode("koi8-r"))
    assert main(["explore", str(tmp_path / "a.txt")]) == 0
    assert capsys.readouterr().err.count("KOI8-R") == 1


def test_train_convert_and_evaluate_take_an_encoding(tmp_path, capsys):
    text, arpa, tables = (str(tmp_path / name) for name in ("a.txt", "a.arpa", "a.msgpack"))
    (tmp_path / "a.txt").write_bytes(NAMES.encode("cp1250") * 3)
    choice = ["--encoding", "cp1250"]
    assert main(["train", text, "--output", arpa, *choice]) == 0
    (tmp_path / "a.arpa").write_bytes(read_text(tmp_path / "a.arpa").encode("cp1250"))
    assert main(["convert", arpa, "--output", tables, *choice]) == 0
    (tmp_path / "a.txt").write_bytes("We had tea with Błażej".encode("cp1250"))
    assert main([*choice, "evaluate", text, "--complete", "--model", tables]) == 0
    output = capsys.readouterr()
    assert ("first 1 of 1" in output.out, output.err) == (True, "")


@pytest.mark.parametrize(
    ("data", "choice"),
    [(b"\x1b[1;32mThank\x1b[0m yo\n", []), ("Thank yo\n".encode("cp500"), ["--encoding", "cp500"])],
)
def test_predict_reads_standard_input(data, choice):
    command = [sys.executable, "-m", "wordpilot.cli", "predict", "-", *choice]
    assert subprocess.run(command, input=data, capture_output=True).stdout.startswith(b"you\t")


@pytest.mark.parametrize("name", ["klingon", "base64", "unicode_escape"])
def test_a_name_that_is_no_encoding_is_refused(capsys, name):
    with pytest.raises(SystemExit, match="2"):
        main(["learn", "a.txt", "--encoding", name])
    assert "is not an encoding" in capsys.readouterr().err
