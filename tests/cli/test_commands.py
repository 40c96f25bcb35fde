import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from wordpilot.cli.main import main
from wordpilot.gui import app

COMMAND = Path(sys.executable).with_name("wordpilot")


def wordpilot(*arguments, stdin=b"", env=None):
    done = subprocess.run(
        [COMMAND, *arguments], input=stdin, capture_output=True, env=env, timeout=60
    )
    return done.returncode, done.stdout.decode().replace(os.linesep, "\n"), done.stderr.decode()


def assert_one_message(result, words):
    status, output, errors = result
    assert (status, output, len(errors.splitlines())) == (1, "", 1)
    assert words in errors


def test_predict_prints_a_word_a_line():
    status, output, _ = wordpilot("predict", "Thank you very ", "--count", "5")
    assert (status, len(output.splitlines()), output.split()[0]) == (0, 5, "much")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_predict_answers_each_line_of_standard_input(tiny_model, encoding):
    lines = "The \r\nroom 1\r\nI think the café by the har\r\n".encode(encoding)
    _, output, _ = wordpilot(
        "predict", "-", "--json", "--count=1", "--model", tiny_model, stdin=lines
    )
    assert list(map(json.loads, output.splitlines())) == [["ferry"], [], ["harbour"]]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes among its files")
@pytest.mark.parametrize(
    "command", ["explore", "train --sample 2 --output model", "evaluate --split"]
)
def test_a_pipe_is_refused_where_it_would_be_read_twice(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    assert main([*command.split(), "pipe"]) == 1
    assert "is a pipe" in capsys.readouterr().err


def test_a_name_that_the_system_refuses_gets_a_message(capsys):
    assert main(["explore", "x" * 300]) == 1
    assert "Cannot read" in capsys.readouterr().err


def test_training_twice_gives_the_same_bytes(tmp_path, tiny_model, tiny_text):
    (tmp_path / "text").write_text(tiny_text, encoding="utf-8")
    status, output, _ = wordpilot("train", tmp_path / "text", "--output", tmp_path / "model")
    assert (status, "5-grams" in output) == (0, True)
    assert (tmp_path / "model").read_bytes() == tiny_model.read_bytes()


@pytest.mark.parametrize("command", ["train", "explore", "convert"])
def test_an_output_never_overwrites_text(tmp_path, tiny_model, command):
    text = tmp_path / "text"
    text.write_text("my only copy")
    for given in (text, tiny_model):
        assert_one_message(wordpilot(command, given, "--output", text), "not replaced")
    assert text.read_text() == "my only copy"


def test_the_workbench_goes_from_text_to_scores(tmp_path, tiny_text, monkeypatch, capsys):
    def run(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    Path("text").write_text(tiny_text, encoding="utf-8")
    assert "the ferry" in run("explore text --output report.html --sample 100%")
    assert "ferry" in Path("report.html").read_text(encoding="utf-8")
    found = json.loads(run("explore text --json --drop stop-words,numbers"))
    assert (found["total"]["whole"]["lines"], found["top"]["words"][0]) == (4, ["ferry", 3])
    made = json.loads(run("train text --output m.arpa --order 3 --smoothing katz --json"))
    assert (list(made["ngrams"]), made["bytes"]) == (["1", "2", "3"], Path("m.arpa").stat().st_size)
    assert "3-grams" in run("convert m.arpa --output m")
    ours, bundled = json.loads(run("evaluate text --model m --model bundled --json"))
    assert ours["mean"]["top1"]["low"] > bundled["mean"]["top1"]["high"]
    assert "95% confidence" in run("evaluate text --model m")
    Path("quiz").write_text("It is a long story. " * 9 + "\x1b We asked\tIngrid")
    shown = run("evaluate quiz --complete --model m")
    assert ("among the three 1 of 1" in shown, "\x1b" in shown) == (True, False)


@pytest.mark.parametrize("command", ["train --output m", "explore", "evaluate"])
@pytest.mark.parametrize(
    ("content", "message"), [(b"", "no words"), (bytes(range(256)) * 9, "not plain text")]
)
def test_empty_or_binary_input_gets_a_message(
    tmp_path, monkeypatch, capsys, command, content, message
):
    monkeypatch.chdir(tmp_path)
    Path("input").write_bytes(content)
    assert (main([*command.split(), "input"]), message in capsys.readouterr().err) == (1, True)
    assert not Path("m").exists()


@pytest.mark.parametrize("command", ["train", "explore"])
def test_an_interrupted_run_leaves_the_earlier_output_whole(tmp_path, monkeypatch, command):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    Path("text").write_text("the first text")
    main([command, "text", "--output", "output"])
    earlier = Path("output").read_bytes()
    Path("text").write_text("another text")
    monkeypatch.setattr(os, "fsync", interrupt)
    assert main([command, "text", "--output", "output"]) == 130
    assert Path("output").read_bytes() == earlier
    assert {path.name for path in tmp_path.iterdir()} == {"output", "text"}


def test_prediction_loads_no_library_of_the_workbench():
    code = "import sys, wordpilot.cli.main as m; m.main(['predict', 'a ']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert "numpy" in loaded
    assert not {"polars", "scipy", "jinja2", "tabulate", "ftfy", "psutil"} & set(loaded)


def test_the_version_is_the_packages():
    assert wordpilot("--version")[:2] == (0, f"wordpilot {version('wordpilot')}\n")


@pytest.mark.parametrize("arguments", [["notes.txt"], ["--model", "M", "notes.txt"], ["./train"]])
def test_a_word_that_is_no_command_is_a_file_to_open(monkeypatch, arguments):
    opened = []
    monkeypatch.setattr(app, "run", lambda path, model, name, _: opened.append((path, name)) or 0)
    assert main([*arguments, "--encoding", "latin2"]) == 0
    assert opened == [(Path(arguments[-1]), "iso8859-2")]


def test_a_mistyped_command_is_refused():
    status, _, errors = wordpilot("predcit", "Thank you")
    assert (status, "'predcit' is not a command" in errors) == (2, True)


def test_missing_files_get_one_message(tmp_path):
    absent = tmp_path / "absent"
    assert_one_message(wordpilot("predict", "a", "--model", absent), "Cannot read the model")
    assert_one_message(wordpilot("train", absent, "--output", tmp_path / "m"), "Cannot read")
    assert_one_message(wordpilot("train", absent, "--output", absent / "m"), "Cannot write")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_gets_one_message():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    assert_one_message(wordpilot(env=env), "no display")


def test_predict_says_that_the_neural_model_does_not_serve_other_languages(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Huomenna sataa lunta kirjastossa.\n" * 3)
    main(["train", str(tmp_path / "a.txt"), "--output", str(tmp_path / "tables")])
    capsys.readouterr()
    assert main(["predict", "Huomenna s", "--neural", "--model", str(tmp_path / "tables")]) == 1
    output = capsys.readouterr()
    assert (output.out.split()[0], "does not know the language" in output.err) == ("sataa", True)
