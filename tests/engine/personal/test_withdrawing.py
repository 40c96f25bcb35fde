"""Taking words back: revised text, corrected typos, Forget and Never suggest."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

WORDS = "the ferry. The Will, plumtrellis Plumtrellis Oyelaran zylem recieve FLANJWICK NOW x0"
TEXTS = st.lists(st.sampled_from([*WORDS.split(), "\n"]), max_size=9).map(" ".join)


def spellings(assistant):
    return {word.spelling for word in assistant.profile.words()}


def tallies(assistant):
    def read(database):
        ((judged, misspelled),) = database.execute("SELECT judged, misspelled FROM state")
        return round(judged), round(misspelled), {*database.execute("SELECT digest FROM sightings")}

    return assistant.profile.store.read(read)


@settings(max_examples=60, suppress_health_check=["function_scoped_fixture"])
@given(TEXTS, st.lists(TEXTS, min_size=2, max_size=4))
def test_any_revisions_end_as_one_lesson_of_the_last(start, counted, earlier, revisions):
    revised, direct = start(None), start(None)
    for assistant in (revised, direct):
        assistant.learn(f"Hello. {earlier}")
    for before, text in zip(["", *revisions], revisions, strict=False):
        revised.profile.learn(text, instead_of=before)
    direct.learn(revisions[-1])
    assert (counted(revised), tallies(revised)) == (counted(direct), tallies(direct))


def test_a_page_teaches_the_same_whole_as_by_sentences(start, counted):
    sentences = ["We built a plumtrellis for Oyelaran.", "Then Oyelaran sold the plumtrellis."] * 2
    whole, piecemeal = start(None), start(None)
    whole.learn(" ".join(sentences))
    for sentence in sentences:
        piecemeal.learn(sentence)
    assert counted(whole) == counted(piecemeal)


def test_a_withdrawn_word_leaves_the_chips_and_the_file(chips, writer, stored):
    draft = "Call Oyelaran about the walrus. " * 3
    writer.profile.learn(draft)
    assert "Oyelaran" in chips("Call ", 3, writer)
    writer.profile.learn("Call home about the rent.", instead_of=draft)
    assert "Oyelaran" not in chips("Call Oye", 3, writer)
    assert [word in stored() for word in ("oyelaran", "walrus", "rent")] == [False, False, True]


def test_an_added_word_outlasts_the_text_that_had_it(chips, writer):
    writer.profile.learn("Call Oyelaran.")
    writer.profile.add("Oyelaran")
    writer.profile.learn("", instead_of="Call Oyelaran.")
    assert "Oyelaran" in chips("Call Oy", 3, writer)


@pytest.mark.parametrize("is_added", [False, True])
def test_unlearning_a_typo_takes_only_that_typo(chips, writer, is_added):
    writer.learn("We run Zorvanes and Zorvane-X. We run Zorvane. We run Zorvane.")
    if is_added:
        writer.profile.add("Zorvanes")
    writer.profile.unlearn("Zorvane")
    assert {"Zorvane", "Zorvanes", "Zorvane-X"} - spellings(writer) == {"Zorvane"}
    assert "Zorvanes" in chips("We run Zorv", 3, writer)
    writer.learn("We met Zorvane.")
    assert "Zorvane" in spellings(writer)


def test_unlearning_leaves_a_real_word(writer):
    writer.learn("Fill in the form.")
    writer.profile.unlearn("form")
    assert "form" in spellings(writer)


@pytest.mark.parametrize("command", ["forget", "never_suggest"])
@pytest.mark.parametrize("word", ["always", "perhaps", "physics", "Zorvanes"])
def test_a_choice_about_a_typo_spares_the_word_with_an_s(chips, counted, writer, command, word):
    writer.learn(f"It is {word[:-1]} so. " + f"It is {word} so. " * 2)
    getattr(writer.profile, command)(word[:-1])
    writer.learn(f"It is {word} so.")
    assert counted(writer)[(word,)] == 3
    assert word in chips(f"It is {word[:4]}", 3, writer)


def test_never_suggest_takes_a_true_plural_along(chips, writer):
    writer.profile.never_suggest("spider")
    assert not {"spider", "spiders"} & {*chips("I hate spid", 9, writer)}
