import json
from importlib.metadata import PathDistribution
from pathlib import Path

import numpy
import PySide6
import pytest

from installers import licences, origins
from installers.origins import Origin

STANDARD = {"MIT": "MIT's text", "Zlib": "Zlib's text", "ISC": "ISC's text"}


@pytest.fixture(scope="module")
def finder():
    return origins.Origins()


@pytest.mark.parametrize(
    ("module", "words"),
    [(numpy, "NumPy Developers"), (PySide6, "Lesser General Public"), (json, "PYTHON SOFTWARE")],
)
def test_a_file_leads_to_its_licence(finder, module, words):
    texts = finder.of(Path(module.__file__)).texts
    assert any(words in path.read_text("utf-8") for path in texts)


def test_a_file_of_unknown_origin_stops_the_build(finder, tmp_path):
    with pytest.raises(LookupError, match=r"stray\.so"):
        finder.of(tmp_path / "stray.so")


def test_a_licence_with_no_text_stops_the_build(tmp_path):
    with pytest.raises(LookupError, match="vague 1"):
        licences.write([Origin("vague", "1", "Ask-us")], STANDARD, tmp_path)


def test_what_is_compiled_into_a_wheel_is_credited(tmp_path):
    about = tmp_path / "fast-1.dist-info"
    (about / "sboms").mkdir(parents=True)
    part = {"name": "crate", "version": "2", "licenses": [{"expression": "Zlib OR Other"}]}
    itself = {"component": {"licenses": [{"license": {"id": "MIT"}}]}}
    (about / "sboms/parts.json").write_text(json.dumps({"metadata": itself, "components": [part]}))
    (about / "METADATA").write_text("Name: fast\nVersion: 1\n")
    (about / "RECORD").write_text(f"{about.name}/sboms/parts.json,,\n")

    folder = tmp_path / "licences"
    licences.write([origins.of_wheel(PathDistribution(about))], STANDARD, folder)
    assert "fast 1: MIT" in (folder / "README.txt").read_text()
    assert "crate 2: Zlib OR Other" in (folder / "fast.txt").read_text()
    assert sorted(path.stem for path in (folder / "standard").iterdir()) == ["MIT", "Zlib"]
