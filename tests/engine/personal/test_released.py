"""The store and export in released/ were made by commit 3a456f7, and are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from wordpilot.engine import Kind

RELEASED = Path(__file__).with_name("released")
EXPORT = json.loads((RELEASED / "words.json").read_text(encoding="utf-8"))


@pytest.fixture(params=["store", "export"])
def upgraded(request, start, home):
    if request.param == "store":
        home.mkdir()
        shutil.copy(RELEASED / "learned.sqlite", home)
        return start()
    assistant = start()
    assistant.profile.import_from(RELEASED / "words.json")
    return assistant


def test_every_word_phrase_and_choice_is_kept(upgraded, counted):
    assert counted(upgraded) == {tuple(p.split()): round(n) for p, n in EXPORT["uses"].items()}
    assert vars(upgraded.profile.choices()) == {
        kind: EXPORT.get(kind, {}) for kind in ("added", "never", "forgotten", "snippets", "kept")
    }
    assert upgraded.profile.take_notices() == []


def test_it_goes_on_suggesting_and_learning(chips, upgraded):
    upgraded.learn("Ask Zorvane and Quillfeather.")
    assert "Oyelaran" in chips("I will ask ", 3, upgraded)
    assert "kubeflange" in chips("about the ku", 3, upgraded)
    assert "Quillfeather" in chips("Ask Quil", 3, upgraded)
    assert "Zorvane" not in chips("Ask Zorv", 3, upgraded)
    assert upgraded.suggest("sig")[0].kind is Kind.SNIPPET


@pytest.mark.parametrize(
    ("text", "word"),
    [("goes up the zy", "zylem"), ("My dor", "dorter"), ("The shed opens with ", "marmaladefox")],
)
def test_what_it_should_not_have_learned_does_not_come_back(chips, upgraded, text, word):
    assert word not in chips(text, 20, upgraded)
