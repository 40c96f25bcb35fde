import gc
import shutil
import weakref
from pathlib import Path

import pytest

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.language.choice import find_language, trained_languages
from wordpilot.engine.service.languages import (
    language_path,
    remove_language,
    train_language,
)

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


@pytest.mark.parametrize("name", ["ไทย (ใต้)", "தமிழ்", "Võro-2"])
def test_a_name_may_be_in_any_script(name):
    assert language_path(name).stem == name


def test_english_rules_and_words_stay_out(chips, finnish):
    assistant = Assistant.load(finnish)
    assert assistant.lexicon.pack.tag == "fi"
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


def words(tables, home):
    return {word.spelling for word in Assistant.load(tables, profile=home).profile.words()}


@pytest.mark.parametrize("has_a_store", [False, True])
def test_learning_that_comes_late_does_not_bring_a_removed_language_back(
    finnish, home, has_a_store
):
    assistant = Assistant.load(finnish, profile=home)
    if has_a_store:
        assistant.learn("Hän osti polkupyörän.")
        assistant.suggest("Hän ")
    remove_language(finnish)
    assistant.learn("Hän osti veneen.")
    assistant.profile.add("mursu")
    assert [path.name for path in home.rglob("*")] == ["languages"]


@pytest.mark.parametrize("held_elsewhere", [False, True])
def test_a_store_is_removed_where_an_open_file_cannot_be(
    finnish, home, stored, monkeypatch, held_elsewhere
):
    assistant, unlink = Assistant.load(finnish, profile=home), Path.unlink
    assistant.learn("Hän osti veneen.")
    assistant.suggest("Hän ")
    assert assistant.profile.store.is_open

    def as_on_windows(path, missing_ok=False):
        if path.suffix == ".sqlite" and (held_elsewhere or assistant.profile.store.is_open):
            raise PermissionError
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    remove_language(finnish)
    assistant.learn("Hän osti veneen.")
    assert ("veneen" in stored(), any(home.glob("*.sqlite"))) == (False, held_elsewhere)


def test_a_language_that_is_trained_again_keeps_its_words(finnish, home, tmp_path):
    Assistant.load(finnish, profile=home).learn("Hän osti veneen.")
    (tmp_path / "teksti.txt").write_text(FINNISH * 4 + "Kissa nukkuu.", encoding="utf-8")
    train_language("Suomi", [tmp_path / "teksti.txt"], lambda *stage: None)
    assert "veneen" in words(finnish, home)


@pytest.fixture
def namesakes(finnish, tmp_path):
    for folder in ("fi", "sv"):
        (tmp_path / folder).mkdir()
    return [Path(shutil.copy(finnish, tmp_path / folder)) for folder in ("fi", "sv")]


def test_tables_of_one_name_in_different_folders_learn_apart(finnish, namesakes, home):
    lessons = dict(zip([finnish, *namesakes], ["veneen", "auton", "talon"], strict=True))
    for tables, word in lessons.items():
        Assistant.load(tables, profile=home).learn(word)
    assert [words(tables, home) for tables in lessons] == [{word} for word in lessons.values()]


def test_a_store_that_went_by_name_alone_goes_to_the_first_such_tables(finnish, namesakes, home):
    finnish.unlink()
    released = Path(__file__).parent / "personal/released/learned.sqlite"
    shutil.copy(released, home / "learned-Suomi.sqlite")
    assert ["Oyelaran" in words(tables, home) for tables in namesakes * 2] == [True, False] * 2


def test_each_language_learns_apart(chips, finnish, tiny_model, home):
    Assistant.load(finnish, profile=home).learn("Hän osti polkupyörän.")
    assert "polkupyörän" in chips("on pol", 3, Assistant.load(finnish, profile=home))
    assert "polkupyörän" not in chips("on pol", 3, Assistant.load(tiny_model, profile=home))


def test_a_language_made_in_the_window_holds_no_secrets(tmp_path, stored):
    secrets = "\n\nSalasana on mursu.\n\nAsun osoitteessa Myllykatu 4 nykyään.\n\n"
    (tmp_path / "teksti.txt").write_text((FINNISH + secrets) * 3, encoding="utf-8")
    train_language("Suomi", [tmp_path / "teksti.txt"], lambda *stage: None)
    assert [word in stored() for word in ("huomenna", "mursu", "myllykatu")] == [True, False, False]


def test_a_new_language_names_the_files_that_it_skips(tmp_path):
    (texts := tmp_path / "texts").mkdir()
    (texts / "teksti.txt").write_text(FINNISH, encoding="utf-8")
    (texts / "kirje.pdf").write_bytes(b"%PDF-1.7\n")
    notices = []
    train_language("Suomi", [texts], lambda *stage: None, notices.append)
    assert ["kirje.pdf: it is a PDF" in notice for notice in notices] == [True]


def test_tables_that_are_no_longer_used_are_freed_at_once(finnish):
    gc.disable()
    try:
        assistant = Assistant.load(finnish)
        assistant.learn("Hän osti polkupyörän.")
        assistant.suggest("Huomenna lahdme")
        model = weakref.ref(assistant.lexicon.model)
        del assistant
        assert model() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("locale", "tag"), [("sr_RS.UTF-8@latin", "sr-Latn"), ("sr_RS", "sr"), ("de_DE@euro", "de")]
)
def test_a_locale_may_name_its_script(locale, tag):
    assert find_language(locale).tag == tag
