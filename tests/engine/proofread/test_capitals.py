import pytest

from wordpilot.engine import Assistant, Fault, Finding
from wordpilot.engine.proofread.capitals import with_capitals


def offers(assistant, text):
    found = with_capitals(assistant.check(text), text, (0, len(text)), assistant.profile)
    return {text[each.start : each.end]: each.corrections for each in found}


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ("Then hitler's army invaded poland on friday.", ["Hitler's", "Poland", "Friday"]),
        ("So i think i’m in the uk, with the nhs.", ["I", "I’m", "UK", "NHS"]),
        ("thay wrote it down.", ["They"]),
        ("Dna is in every cell.", ["DNA"]),
        ("Miss adeyemi said that I miss yuo.", ["Adeyemi", "you"]),
        ("We asked mr okafor and Mrs. smiht.", ["Mr", "Okafor", "Smith"]),
    ],
)
def test_names_and_acronyms_are_offered_their_capitals(english, text, firsts):
    assert [corrections[0] for corrections in offers(english, text).values()] == firsts


def test_an_added_name_is_offered_its_capital_unless_it_is_a_word_too():
    assistant = Assistant.load()
    assistant.profile.add("Niamh", "Will")
    assert offers(assistant, "I hope that niamh will come.") == {"niamh": ["Niamh"]}


def test_a_word_after_an_everyday_title_may_be_a_name(english):
    found = offers(english, "My uncle tadeusz and I miss evrywun.")
    assert ("Tadeusz" in found["tadeusz"], found["evrywun"][0]) == (True, "everyone")


def test_a_name_that_is_taken_for_a_wrong_word_is_offered_its_capital_too(english):
    text, found = "Then the raf came.", Finding(9, 12, ["rat"], Fault.WRONG_WORD)
    (finding,) = with_capitals([found], text, (0, len(text)), english.profile)
    assert finding.corrections == ["rat", "RAF"]


@pytest.mark.parametrize(
    ("before", "sentence", "meant"),
    [
        ("", "we left early.", ["We"]),
        ("Many were killed. ", "children were sent away.", ["Children"]),
        ("Why did it start?\n", "nobody knows.", ["Nobody"]),
        ("", "eggs and milk", []),
        ("It is ten, incl. ", "tax and tips.", []),
        ("Come at 5 p.m. ", "or later.", []),
        ("Bring pens, paper etc. ", "and a book.", []),
        ('She said "Why?" ', "and left.", []),
        ("I waited... ", "and waited.", []),
    ],
)
def test_a_whole_sentence_starts_with_a_capital(english, before, sentence, meant):
    text = before + sentence
    found = with_capitals([], text, (len(before), len(text)), english.profile)
    assert [each.corrections[0] for each in found] == meant


def test_a_title_is_no_slip_for_another(english):
    found = Finding(7, 10, ["Mr"], Fault.WRONG_WORD)
    (finding,) = with_capitals([found], "We saw mrs Hill.", (0, 16), english.profile)
    assert finding.corrections == ["Mrs", "Mr"]


def test_a_title_and_name_that_are_taken_for_one_word_are_offered_as_a_name(english):
    found = Finding(7, 15, ["dinosaur"], Fault.MISSPELLING)
    (finding,) = with_capitals([found], "We saw dr nwosu.", (0, 16), english.profile)
    assert finding.corrections == ["Dr Nwosu", "dinosaur"]


def test_a_word_that_is_spelled_by_ear_is_an_acronym_only_at_the_last(english):
    assert offers(english, "Our team skord twice.")["skord"][-1] == "SKORD"


def test_letters_that_begin_no_word_may_be_an_acronym(english):
    found = offers(english, "We shud revise for the gcse.")
    assert "GCSE" in found["gcse"][:2]
    assert "SHUD" not in found["shud"]


@pytest.mark.parametrize(
    "text",
    [
        "London is where we march in the park with a turkey.",
        "I’m at www.london.com or london@example.org, in london.txt.",
        "See (i) and vitamin d, i.e. the first.",
        "My password is london.",
    ],
)
def test_everyday_words_addresses_labels_and_secrets_are_left(english, text):
    assert offers(english, text) == {}


def test_what_was_kept_or_added_in_small_letters_is_left(tmp_path):
    assistant = Assistant.load(profile=tmp_path, neural=False)
    assistant.profile.keep("poland")
    assistant.profile.add("france")
    assert [*offers(assistant, "We saw poland, france and spain.")] == ["spain"]
