"""Tables of version 1 and their ARPA files, as commit 3a456f7 wrote them."""

import json
import shutil
from pathlib import Path

import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant

RELEASED = Path(__file__).parents[2] / "released"
ANSWERS = json.loads((RELEASED / "answers.json").read_text(encoding="utf-8"))["tables"]
each_table = pytest.mark.parametrize("name", ANSWERS)


def arpa_of(name):
    return RELEASED / f"{Path(name).stem}.arpa"


def figures(arpa):
    rows = [line.split("\t") for line in arpa.read_text(encoding="utf-8").splitlines()]
    return {
        (row[1], column): float(figure)
        for row in rows
        if len(row) > 1
        for column, figure in enumerate([row[0], *row[2:]])
    }


def convert(source, output):
    assert main(["convert", str(source), "--output", str(output)]) == 0
    return output


def first_chips(tables, texts):
    assistant = Assistant.load(tables)
    return {text: assistant.suggest(text, 1)[0].text for text in texts}


@each_table
def test_tables_suggest_what_they_did(name):
    assert first_chips(RELEASED / name, ANSWERS[name]) == ANSWERS[name]


@each_table
def test_tables_keep_every_ngram_and_its_figures(name, tmp_path):
    arpa = convert(RELEASED / name, tmp_path / "out.arpa")
    assert figures(arpa) == pytest.approx(figures(arpa_of(name)), abs=1e-4)


@pytest.mark.parametrize("name", ["bakery", "Suomi"])
def test_an_arpa_file_is_imported_whole(name, tmp_path):
    tables = convert(arpa_of(name), tmp_path / "tables.msgpack")
    arpa = convert(tables, tmp_path / "out.arpa")
    assert figures(arpa) == pytest.approx(figures(arpa_of(name)), abs=0.002)


@pytest.mark.parametrize(
    ("name", "own", "foreign"),
    [
        ("bakery.msgpack", "Thessaly", "korvapuustin"),
        ("home/languages/Suomi.msgpack", "korvapuustin", "Thessaly"),
    ],
)
def test_tables_find_the_words_that_were_learned_in_their_language(tmp_path, name, own, foreign):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    profile = Assistant.load(tmp_path / name, profile=tmp_path / "home").profile
    uses = {word.spelling: round(word.uses) for word in profile.words()}
    assert (uses[own], foreign in uses, profile.take_notices()) == (3, False, [])
