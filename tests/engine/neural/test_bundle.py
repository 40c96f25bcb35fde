"""The model as an installer ships it."""

import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.neural import catalog
from wordpilot.engine.neural.storage import copy_for_bundle


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def test_it_suggests_as_a_download_does_and_writes_nothing(
    installed_neural, tiny_model, chips, tmp_path, monkeypatch
):
    downloaded = chips("The ferry ", 20, Assistant.load(tiny_model, neural=True))
    bundles = tmp_path / "bundles"
    copy_for_bundle(installed_neural, bundles)
    monkeypatch.setattr(catalog, "BUNDLES", bundles)
    monkeypatch.setenv("WORDPILOT_HOME", str(tmp_path / "new"))
    before = listing(bundles)
    assert chips("The ferry ", 20, Assistant.load(tiny_model, neural=True)) == downloaded
    assert (listing(bundles), (tmp_path / "new").exists()) == (before, False)


def test_what_other_tables_need_is_kept_in_the_users_folder(bundled_neural, tiny_model, home):
    before = listing(catalog.BUNDLES)
    Assistant.load(tiny_model, neural=True)
    assert (listing(catalog.BUNDLES), len(list(home.rglob("openings-*")))) == (before, 1)


@pytest.mark.parametrize("arguments", [[], ["--remove"]])
def test_the_command_leaves_it_alone(bundled_neural, hub, home, capsys, arguments):
    assert main(["download", *arguments]) == 0
    assert "came with WordPilot" in capsys.readouterr().out
    assert (bundled_neural.is_bundled, hub.paths, home.exists()) == (True, [], False)


@pytest.mark.parametrize("name", ["graph.data", "sizes.json"])
def test_a_damaged_bundle_gets_a_message(bundled_neural, tiny_model, name):
    (bundled_neural.built / name).write_bytes(b"")
    with pytest.raises(WordPilotError, match="Install WordPilot again"):
        Assistant.load(tiny_model, neural=True)
