import gc
import weakref

import pytest

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.languages import remove_language, train_language, trained_languages

FINNISH = """\
Minä näin sen. Huomenna lähdemme kirjastoon yhdessä.
Hän osti sen. Huomenna sataa lunta, ja kirjastossa on lämmintä.
Ostin eilen kirjan i ja luin sen kirjastossa.
"""


@pytest.fixture
def finnish(tmp_path):
    (tmp_path / "teksti.txt").write_text(FINNISH * 3, encoding="utf-8")
    return train_language("Suomi", [tmp_path], lambda *stage: None)


def test_a_trained_language_is_listed(finnish):
    assert trained_languages() == {"Suomi": finnish}


@pytest.mark.parametrize("name", ["", "../up", "a/b", ".hidden", "x" * 41])
def test_a_name_must_suit_a_file(tmp_path, name):
    with pytest.raises(WordPilotError, match="Name the language"):
        train_language(name, [tmp_path], print)


def test_english_rules_and_words_stay_out(chips, finnish):
    assistant = Assistant.load(finnish)
    assert not assistant.language.is_english
    assert all(word[0].isupper() for word in chips("Luin sen. ", 9, assistant))
    assert "I" not in chips("kirjan ", 3, assistant) + chips("kirjan i", 3, assistant)
    assert chips("astrolab", 3, assistant) == []


def test_the_neural_model_stays_out(chips, finnish, installed_neural):
    with_neural, without = Assistant.load(finnish, neural=True), Assistant.load(finnish)
    assert chips("Hän osti ", 9, with_neural) == chips("Hän osti ", 9, without)
    assert with_neural.suggest_phrase("Hän osti ", chance=0) == []


def test_slips_are_corrected_but_other_endings_are_not_doubted(chips, finnish):
    assistant = Assistant.load(finnish)
    assert chips("Huomenna lahdme", 1, assistant) == ["lähdemme"]
    text = "kirjatsossa kirjastosta polkupyörä"
    assert [text[start:end] for start, end in assistant.doubts(text)] == ["kirjatsossa"]


def test_a_removed_language_takes_its_words_with_it(finnish, home, stored):
    Assistant.load(finnish, profile=home).learn("Hän osti polkupyörän.")
    remove_language(finnish)
    assert (trained_languages(), stored()) == ({}, "")


def test_each_language_learns_apart(chips, finnish, tiny_model, home):
    Assistant.load(finnish, profile=home).learn("Hän osti polkupyörän.")
    assert "polkupyörän" in chips("on pol", 3, Assistant.load(finnish, profile=home))
    assert "polkupyörän" not in chips("on pol", 3, Assistant.load(tiny_model, profile=home))


def test_a_language_made_in_the_window_holds_no_secrets(tmp_path, stored):
    secrets = "\n\nSalasana on mursu.\n\nAsun osoitteessa Myllykatu 4 nykyään.\n\n"
    (tmp_path / "teksti.txt").write_text((FINNISH + secrets) * 3, encoding="utf-8")
    train_language("Suomi", [tmp_path / "teksti.txt"], lambda *stage: None)
    assert [word in stored() for word in ("huomenna", "mursu", "myllykatu")] == [True, False, False]


def test_tables_that_are_no_longer_used_are_freed_at_once(finnish):
    gc.disable()
    try:
        assistant = Assistant.load(finnish)
        assistant.learn("Hän osti polkupyörän.")
        assistant.suggest("Huomenna lahdme")
        model = weakref.ref(assistant.language.model)
        del assistant
        assert model() is None
    finally:
        gc.enable()
