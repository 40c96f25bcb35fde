"""Misspellings and unmarked secrets do not come back, and names do."""

import pytest

from wordpilot.engine import Kind

WEAK_SPELLING = (
    "On Saterday we wnet to the beech becuase it was sunny. My freind had a sandwitch and drinck. "
    "We plaid in the watter untill it was dark and then we cought the bus hoam.\n"
)
GOOD_SPELLING = "On Saturday we went to the beach because it was sunny, and we stayed until dark.\n"


@pytest.fixture
def offered(chips, writer):
    """Tell whether a word is on a chip at any of its prefixes."""
    return lambda before, word: any(
        word.lower() in map(str.lower, chips(before + word[:end], 3, writer))
        for end in range(len(word))
    )


@pytest.mark.parametrize("times", [1, 3, 30])
@pytest.mark.parametrize("in_the_page", [False, True])
@pytest.mark.parametrize(
    ("before", "wrong", "right"),
    [("The sap rises in the ", "zylem", "xylem"), ("Gold is a ", "kolloid", "colloid")],
)
def test_a_misspelling_of_a_rare_word_brings_that_word(
    writer, offered, before, wrong, right, times, in_the_page
):
    text = f"{before}{wrong}. " * times
    if in_the_page:
        before = text + before
    else:
        writer.learn(text)
    assert not offered(before, wrong)
    assert (right, Kind.CORRECTION) in [
        (s.text, s.kind) for s in writer.suggest(before + wrong[:3])
    ]
    assert writer.doubts(wrong)


def test_adding_a_misspelling_makes_it_a_word(chips, writer):
    writer.learn("The sap rises in the zylem. " * 3)
    writer.profile.add("zylem")
    assert (chips("in the zy", 1, writer), writer.doubts("zylem")) == (["zylem"], [])


@pytest.mark.parametrize(("earlier", "comes"), [(GOOD_SPELLING, True), (WEAK_SPELLING, False)])
def test_an_unknown_word_is_trusted_only_from_one_who_spells_well(writer, offered, earlier, comes):
    writer.learn("I saw the flanjwick with Oyelaran. " * 3)
    writer.learn(earlier * 10)
    assert offered("I saw the ", "flanjwick") == comes
    assert offered("I saw it with ", "Oyelaran")


@pytest.mark.parametrize(("earlier", "comes"), [(GOOD_SPELLING, True), (WEAK_SPELLING, False)])
def test_a_capital_does_not_excuse_a_weak_speller(writer, offered, earlier, comes):
    writer.learn(earlier * 10 + "We drove to Paris and on to Berlni. " * 3)
    assert offered("and on to ", "Berlni") == comes


def test_an_unknown_word_in_lower_case_is_stored_at_its_second_use(chips, counted, writer, stored):
    writer.learn("The shed has a plumtrellis inside.")
    assert "plumtrellis" not in stored()
    assert "plumtrellis" not in chips("The shed has a plumt", 9, writer)
    writer.learn("We built a plumtrellis.")
    assert counted(writer)[("plumtrellis",)] == 2
    assert "plumtrellis" in chips("The shed has a plumt", 3, writer)


def test_a_name_that_was_seen_once_waits_for_three_letters(chips, counted, writer):
    writer.learn("The shed belongs to Quillfeather today.")
    assert [p for p in counted(writer) if "quillfeather" in " ".join(p).lower()] == [
        ("Quillfeather",)
    ]
    offers = [chips(f"The shed belongs to {typed}", 50, writer) for typed in ("", "Q", "Qu", "Qui")]
    assert ["Quillfeather" in offer for offer in offers] == [False, False, False, True]
    assert "Quillfeather" in chips("I met Quillfeather. It belongs to Q", 3, writer)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("FIX THE FLANJWICK NOW!", "flanjwick"),
        ("FLANJWICK IS BROKEN AGAIN.", "flanjwick"),
        ("I said, MEND THAT FLANJWICK, and left.", "flanjwick"),
        ("FLANJWICK!", "flanjwick"),
        ("We wrote to UNZOPRA about it.", "UNZOPRA"),
        ("We wrote to the NASA UNZOPRA office.", "UNZOPRA"),
        ("SEND THE QZRTP FORM NOW!", "QZRTP"),
        ("I met Oyelaran. CALL OYELARAN NOW!", "Oyelaran"),
    ],
)
def test_a_new_word_keeps_only_its_own_capitals(chips, writer, text, word):
    for _ in range(3):
        writer.learn(text)
    assert word in chips(f"and the {word[:4].lower()}", 3, writer)


def test_shouting_leaves_a_learned_name_its_capital(chips, writer):
    writer.learn("I met Oyelaran.")
    writer.learn("CALL OYELARAN NOW! " * 3)
    assert "Oyelaran" in chips("and oye", 3, writer)


def test_a_weak_speller_is_still_known_after_an_export(offered, start, writer, tmp_path):
    earlier = start(None)
    earlier.learn("I saw the flanjwick. " * 3)
    earlier.learn("A munky, a snayk, a sheap and a kitin took a hamer and nales to skool. " * 3)
    earlier.profile.export(tmp_path / "words.json")
    writer.profile.import_from(tmp_path / "words.json")
    assert "flanjwick" in {word.spelling for word in writer.profile.words()}
    assert not offered("I saw the ", "flanjwick")


@pytest.mark.parametrize("name", ["Zorvane", "Anneke", "Ngozi", "Jaxon"])
def test_a_name_comes_though_it_only_ever_began_a_sentence(chips, writer, name):
    text = f"{name} rang today. " * 3
    assert name in chips(f"{text}Ask {name[:3]}", 3, writer)
    writer.learn(text)
    assert name in chips(f"Ask {name[:3]}", 3, writer)
