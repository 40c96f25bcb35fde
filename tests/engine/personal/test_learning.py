import random

import pytest

from wordpilot.engine import Assistant, Kind, WordPilotError


def learned(assistant):
    return {word.spelling: word.uses for word in assistant.profile.words()}


def filler(english, words):
    vocabulary = english.lexicon.model.vocabulary
    weights = english.lexicon.model.frequencies[: vocabulary.word_count]
    return " ".join(random.Random(0).choices(vocabulary.tokens[: len(weights)], weights, k=words))


def test_learning_lasts_only_with_a_profile(chips, tiny_model, tmp_path):
    for profile in (None, tmp_path):
        assistant = Assistant.load(tiny_model, profile=profile)
        assistant.learn("I will call Oyelaran. " * 3)
        assert chips("I will call ", 1, assistant) == ["Oyelaran"]
        again = Assistant.load(tiny_model, profile=profile)
        assert ("Oyelaran" in chips("I will call ", 3, again)) == bool(profile)


def test_suggesting_stores_nothing(writer, home):
    writer.suggest("Ask Oyelaran ab")
    assert (writer.profile.words(), home.exists()) == ([], False)


@pytest.mark.parametrize(
    "name", ["Oyelaran", "Marisol", "Will", "McTavish", "Ngozi", "Thao", "Huw", "Tove"]
)
@pytest.mark.parametrize("earlier_words", [0, 20_000])
def test_a_name_rises_quickly_and_keeps_its_capital(chips, english, writer, name, earlier_words):
    writer.learn(filler(english, earlier_words))
    for _ in range(3):
        writer.learn(f"I will ask {name}.")
    assert name in chips("I will ask ", 3, writer)
    assert name in chips(f"I will ask {name[:2].lower()}", 3, writer)


def test_a_new_word_comes_in_new_places_and_through_a_slip(chips, writer):
    writer.learn("The kubeflange is late. Restart the kubeflange.")
    assert "kubeflange" in chips("We need a ku", 3, writer)
    assert "kubeflange" in chips("We need a kbuefl", 3, writer)


def test_a_sentence_start_or_shouting_gives_no_capital(chips, writer):
    writer.learn("Turnips grow. Turnips rot. BUY MORE TURNIPS NOW. " * 3)
    assert "turnips" in chips("I like tur", 3, writer)
    writer.learn("The end, said the man. I saw The Who.")
    assert len({word.lower() for word in chips("I saw th", 3, writer)}) == 3


def test_a_phrase_comes_word_by_word(chips, writer):
    writer.learn("Please feed the purple ferret daily. " * 2)
    assert "purple" in chips("Please feed the ", 3, writer)
    assert chips("Please feed the purple ", 1, writer) == ["ferret"]


def test_old_words_fade_slowly_and_newer_ones_pass_them(chips, writer):
    writer.learn("We hired Oyelaran. " * 4)
    writer.learn("So it goes on and on.\n" * 34_000)
    assert learned(writer)["Oyelaran"] == pytest.approx(2, rel=0.05)
    writer.learn("We hired Quillfeather. " * 3)
    assert chips("We hired ", 2, writer) == ["Quillfeather", "Oyelaran"]


@pytest.mark.parametrize(
    ("typo", "word"),
    [
        ("recieve", "receive"),
        ("definately", "definitely"),
        ("becuase", "because"),
        ("Febuary", "February"),
        ("doesnt", "doesn't"),
        ("wiht", "with"),
        ("tomorow", "tomorrow"),
        ("pleeease", "please"),
        ("enouf", "enough"),
        ("speshul", "special"),
    ],
)
def test_a_misspelling_is_never_offered_unless_it_is_added(chips, writer, stored, typo, word):
    text = f"Then we {typo} it. " * 50
    writer.learn(text)
    for before in ("Then we ", text + "Then we "):
        assert word in chips(before + typo, 3, writer)
        assert typo not in chips(before + typo[:-1], 50, writer)
    assert typo.lower() not in stored()
    writer.profile.add(typo)
    assert typo in chips(f"Then we {typo[:-1]}", 3, writer)


def test_ordinary_punctuation_and_numbers_hide_no_words(writer):
    writer.learn(
        "“Otters,” (badgers) and/or stoats—voles… It is a 2 hour drive to *moles*! 3 newts."
    )
    assert {"otters", "badgers", "stoats", "voles", "moles", "newts"} <= learned(writer).keys()


def test_no_word_is_learned_in_the_place_of_a_doubtful_one(writer):
    writer.learn("We recieve json alot inthe Hirschsprung iPadOS")
    assert learned(writer).keys() - {"json"} == {"we", "Hirschsprung", "iPadOS"}


def test_headings_and_names_leave_common_words_in_lower_case(chips, writer):
    writer.learn("Quarterly Budget Review\nI will ask Rose about it.\n" * 3)
    assert "budget" in chips("We need a bud", 3, writer)
    assert "rose" in chips("The sun ro", 3, writer)
    assert "Rose" in chips("I will ask ", 3, writer)


def test_a_forgotten_word_is_gone_and_stays_gone(chips, english, start, writer, stored):
    writer.learn(filler(english, 3000))
    writer.learn("Ask Zorvane about Zorvane's ex-Zorvane plan for the Zorvanes. " * 3)
    assert "Zorvane" in chips("Ask Zorv", 3, writer)
    writer.profile.forget("zorvane")
    assert "Zorvane" not in chips("Ask Zorv", 3, writer)
    writer.learn("Ask Zorvane again.")
    assert "zorvane" not in stored()
    again = start()
    assert "Zorvane" not in chips("I met Zorvane. Ask Zorv", 9, again)
    assert "plan" in learned(again)
    again.profile.add("Zorvane")
    assert "Zorvane" in chips("Ask Zorv", 3, again)


def test_a_forgotten_word_of_the_tables_goes_back_to_its_usual_place(chips, writer):
    text = "Feed the llama. " * 5
    writer.learn(text)
    writer.profile.forget("llama")
    assert "llama" not in chips(text + "Feed the ", 3, writer)
    assert "llama" in chips("Feed the llam", 3, writer)


def test_never_suggest_holds_for_every_source_until_it_is_undone(chips, start, writer):
    writer.profile.never_suggest("Morning")
    again = start()
    for text in ("Good ", "GOOD MOR", "good mroning", "morning morning morning's mid-morn"):
        assert not [
            w for w in chips(text, 20, again) if w.lower().endswith(("morning", "morning's"))
        ]
    writer.profile.suggest_again("morning")
    assert "morning" in chips("Good mor", 3, again)


def test_an_added_word_overrides_the_blocklist(chips, writer):
    writer.learn("What the fuck. " * 5)
    assert "fuck" not in chips("What the fu", 9, writer)
    writer.profile.add("fuck")
    assert "fuck" in chips("What the fu", 3, writer)


@pytest.mark.parametrize("word", ["", "two words", "12", "a@b", "x" * 65])
def test_only_words_can_be_added(writer, word):
    with pytest.raises(WordPilotError, match="not one word"):
        writer.profile.add(word)


def test_a_snippet_comes_first_for_its_short_form_alone(start, writer):
    writer.profile.set_snippet("addr", "12 Mill Lane\r\nAshby")
    first = start().suggest("Write to Addr")[0]
    assert (first.text, first.kind) == ("12 Mill Lane\nAshby", Kind.SNIPPET)
    assert Kind.SNIPPET not in [s.kind for s in writer.suggest("Write to addre")]
    writer.profile.set_snippet("ADDR", None)
    assert Kind.SNIPPET not in [s.kind for s in writer.suggest("Write to addr")]


@pytest.mark.parametrize(
    ("text", "replaced"),
    [("Bye; sig", ["; sig"]), ("Bye!; sig", ["; sig"]), ("Bye ; sig", []), ("Bye;\nsig", [])],
)
def test_a_short_form_is_found_where_a_pick_has_moved_its_space_into_it(writer, text, replaced):
    writer.profile.set_snippet(";sig", "Warm wishes")
    assert [s.replaces for s in writer.suggest(text) if s.kind is Kind.SNIPPET] == replaced


@pytest.mark.parametrize(
    ("told", "word"),
    [
        ("The wifi password is {}.", "muffinwombat"),
        ("{} is my passphrase.", "Grumblethwaite"),
        ("We live at 12 {} Road, Ashby.", "Zorvane"),
    ],
)
def test_a_secret_in_the_document_is_not_offered_again(chips, writer, told, word):
    def is_offered(text):
        return word in chips(f"{text}\n\nThe rain has stopped.\n\nI like {word[:4]}", 9, writer)

    plain = f"We all met {word} at the fair last week."
    assert not is_offered(told.format(word))
    assert is_offered(plain)
    assert is_offered(f"{told.format(word)}\n\nIt rained all day.\n\n{plain}")


def test_erasing_leaves_nothing(chips, writer, stored):
    writer.learn("Ask Oyelaran. " * 3)
    writer.profile.add("grommeter")
    writer.profile.never_suggest("turnip")
    writer.profile.set_snippet("sig", "Warm wishes")
    writer.profile.erase()
    assert [w for w in ("oyelaran", "grommeter", "turnip", "wishes") if w in stored()] == []
    assert "Oyelaran" not in chips("Ask Oye", 3, writer)


@pytest.mark.parametrize("short", ["addr2", ";sig", "@@", "2fa", "é.g"])
def test_a_short_form_is_anything_without_white_space(writer, short):
    writer.profile.set_snippet(short, "10\u00a0km")
    assert writer.profile.choices().snippets == {short: "10\u00a0km"}
    assert writer.doubts(f"see {short} ") == []


@pytest.mark.parametrize("short", ["", "my sig", "my\u00a0sig", "x" * 65])
def test_any_other_short_form_is_refused(writer, short):
    with pytest.raises(WordPilotError, match="short form"):
        writer.profile.set_snippet(short, "Yours")


def test_an_added_word_may_have_digits(chips, writer):
    writer.profile.add("B12", "COVID-19")
    assert learned(writer).keys() == {"B12", "COVID-19"}
    assert "COVID-19" in chips("She had COV", 3, writer)
