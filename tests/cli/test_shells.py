"""What each system's shell does, or leaves to the program."""

import subprocess
import sys

import pytest

from wordpilot.cli.main import main

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this")


def words_trained(folder, given):
    assert main(["train", str(given), "--output", str(folder / "tables")]) == 0
    assert main(["convert", str(folder / "tables"), "--output", str(folder / "words.arpa")]) == 0
    return {"ferry", "tram", "barge"} & set((folder / "words.arpa").read_text("utf-8").split())


@pytest.fixture
def texts(tmp_path):
    folder = tmp_path / "letters [2026]"
    (folder / "inner").mkdir(parents=True)
    for name, word in {"a.txt": "ferry", "b.txt": "tram", "inner/c.txt": "barge"}.items():
        (folder / name).write_text(f"We took the {word} home.\n" * 3, "utf-8")
    return folder


@windows
def test_a_wildcard_stands_for_its_files(tmp_path, texts, capsys):
    assert words_trained(tmp_path, texts / "*.txt") == {"ferry", "tram"}
    assert main(["explore", str(texts / "*.md")]) == 1
    assert "Cannot read" in capsys.readouterr().err


@windows
def test_what_explorer_hides_is_left_out_of_a_folder(tmp_path, texts):
    import win32api
    import win32con

    for name in ("b.txt", "inner"):
        win32api.SetFileAttributes(str(texts / name), win32con.FILE_ATTRIBUTE_HIDDEN)
    assert words_trained(tmp_path, texts) == {"ferry"}


def test_a_reader_that_has_had_enough_ends_the_command_quietly(tiny_model):
    command = [sys.executable, "-m", "wordpilot.cli", "predict", "-", "--model", tiny_model]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"The \n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)
