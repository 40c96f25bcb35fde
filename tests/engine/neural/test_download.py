import shutil
import sys
from dataclasses import replace

import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.neural.download import install


def ignore(count):
    pass


def test_a_download_is_pinned_counted_and_not_repeated(tiny_neural, hub, tiny_model):
    counts = []
    install(tiny_neural, counts.append)
    assert sum(counts) == tiny_neural.download_bytes
    install(tiny_neural, ignore)
    assert len(Assistant.load(tiny_model, neural=True).suggest("The ")) == 3
    assert len(hub.paths) == 3
    assert all(f"/resolve/{tiny_neural.revision}/" in path for path in hub.paths)


def test_a_full_disk_is_noticed_before_the_download(tiny_neural, hub):
    with pytest.raises(WordPilotError, match="disk is too full"):
        install(replace(tiny_neural, disk_mb=10**12), ignore)
    assert hub.paths == []


def test_a_folder_without_the_files(tiny_neural, tmp_path):
    with pytest.raises(WordPilotError, match=r"Cannot read .*config\.json"):
        install(tiny_neural, ignore, tmp_path)


def test_a_model_that_is_absent_is_never_fetched_unasked(tiny_neural, hub, tiny_model, capsys):
    with pytest.raises(WordPilotError, match="wordpilot download"):
        Assistant.load(tiny_model, neural=True)
    assert main(["predict", "The ", "--neural", "--model", str(tiny_model)]) == 1
    output, errors = capsys.readouterr()
    assert (output.split()[0], "wordpilot download" in errors, hub.paths) == ("ferry", True, [])


@pytest.mark.parametrize("name", ["graph.data", "graph.onnx", "built.json"])
def test_a_damaged_built_file_is_built_again(installed_neural, tiny_model, name):
    path = installed_neural.folder / name
    whole = path.read_bytes()
    path.write_bytes(whole[:-9] + bytes(9))
    Assistant.load(tiny_model, neural=True)
    assert path.read_bytes() == whole


def test_a_damaged_published_file_is_named_and_fetched_again(installed_neural, tiny_model, hub):
    (installed_neural.folder / "tokenizer.json").write_text("{")
    with pytest.raises(WordPilotError, match=r"tokenizer\.json is damaged"):
        Assistant.load(tiny_model, neural=True)
    install(installed_neural, ignore)
    assert len(hub.paths) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete a loaded model")
def test_a_model_removed_in_use_gets_a_message(installed_neural, tiny_model):
    assistant = Assistant.load(tiny_model, neural=True)
    shutil.rmtree(installed_neural.folder)
    with pytest.raises(WordPilotError, match="cannot be read"):
        assistant.suggest("The ")


def test_the_command_copies_and_removes(tiny_neural, published, tiny_model, monkeypatch):
    monkeypatch.setattr("wordpilot.engine.spelling.lexicon.TABLES", tiny_model)
    assert (main(["download", str(published)]), tiny_neural.is_installed) == (0, True)
    assert (main(["download", "--remove"]), tiny_neural.folder.exists()) == (0, False)


@pytest.mark.parametrize("command", [["download"], ["predict", "The ", "--neural"]])
def test_commands_say_when_the_model_cannot_run_here(no_runtime, command, home, capsys):
    assert main(command) == 1
    assert "needs the onnxruntime library" in capsys.readouterr().err
    assert not (home / "neural").exists()
