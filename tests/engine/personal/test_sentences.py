import json
import random
from itertools import product

import pytest

from wordpilot.engine import Assistant, Kind, WordPilotError
from wordpilot.engine.personal import sentences
from wordpilot.engine.personal.earlier_writing import learn_files
from wordpilot.engine.personal.messages import Message
from wordpilot.engine.personal.profile import Profile

LONG = "Please remind me to call the pharmacy about my repeat prescription before they close today."


def keys_for(writer, message, before=""):
    """Count the letters and picks of a typist who takes the longest suggestion that is right."""
    keys = done = 0
    while done < len(message):
        start = message.rfind(" ", 0, done) + 1
        start += message[start:done].startswith('"')
        offered = writer.suggest(before + message[:done], phrases=True)
        right = [len(s.text) for s in offered if f"{message[start:]} ".startswith(f"{s.text} ")]
        keys, done = keys + 1, start + max(right) + 1 if right else done + 1
    return keys


def phrases(writer, text):
    return [each.text for each in writer.suggest(text, phrases=True) if each.kind is Kind.PHRASE]


def comes_back(writer, sentence):
    """Tell whether its last three words are offered together with those before them."""
    ending = " ".join(sentence.split()[-4:])
    starts = (sentence[:cut] for cut in range(len(sentence)))
    return any(ending in phrase for start in starts for phrase in phrases(writer, start))


def listed(writer):
    return [message.text for message in writer.profile.messages()]


def twice(writer, text):
    writer.learn(text)
    writer.learn(text)


@pytest.mark.parametrize(
    "sentence",
    [
        pytest.param(LONG, id="long"),
        pytest.param("can you move my left arm onto the pillow please", id="no-mark-or-capital"),
        pytest.param("Give me 2 tablets at 8:30, and 500mg more on the 3rd!", id="numbers"),
        pytest.param("Ask Dr. Okafor (the GP) whether Marisol’s “big” test is OK?", id="marks"),
        pytest.param("15 minutes is all that I can manage this morning.", id="number-first"),
        pytest.param('"Not now," is what I would like you to tell them.', id="quote-first"),
    ],
)
def test_a_sentence_written_twice_comes_back_as_written(writer, sentence):
    writer.learn(sentence)
    assert not listed(writer)
    writer.learn(sentence)
    assert listed(writer) == [sentence]
    assert keys_for(writer, sentence) <= 3
    assert keys_for(writer, sentence, before="It is late. ") <= 3


def test_twice_in_one_text_counts_whatever_the_case_and_marks(writer):
    writer.learn(f"Good morning. {LONG.lower()[:-1]}\nIt is cold. {LONG} Thanks.")
    assert listed(writer) == [LONG]


def test_a_file_counts_once_however_often_it_is_given(start, home, tmp_path):
    path = tmp_path / "talk.txt"
    path.write_text(f"{LONG}\nThe window is stuck again.\n{LONG}\n")
    for _ in range(2):
        learn_files(None, [path], lambda *_: None)
    assert listed(start()) == [LONG]


def test_a_line_in_two_files_is_a_repeat_but_a_copy_of_a_file_is_none(start, tmp_path):
    letter = "".join(f"I saw a {it} today.\n" for it in "cat dog fox hen owl pig rat".split())
    (folder := tmp_path / "notes").mkdir()
    for name, text in enumerate([f"It is cold.\n{LONG}", f"{LONG}\nIt is hot.", letter, letter]):
        (folder / f"{name}.txt").write_text(text)
    learn_files(None, [folder], lambda *_: None)
    assert listed(start()) == [LONG]


def test_each_of_hundreds_that_begin_alike_takes_six_keys_at_most(writer):
    verbs = "bring move clean fetch open shut wash check hold lift dry pass".split()
    things = "blanket pillow glasses phone slippers jacket tray cup book lamp radio chair".split()
    openings = "I would like you to", "Can you please"
    said = [f"{o} {v} my {t} for me now." for o, v, t in product(openings, verbs, things)]
    twice(writer, "\n".join(said))
    assert max(keys_for(writer, each) for each in random.Random(0).sample(said, 40)) <= 6


@pytest.mark.parametrize("length", range(3, 15))
def test_it_can_be_taken_up_to_the_word_that_differs(writer, length):
    twice(writer, LONG)
    start = " ".join(LONG.split()[:length])
    assert keys_for(writer, start) <= min(length, 6)


def test_the_best_word_stays_and_words_alone_are_unchanged(writer):
    twice(writer, LONG)
    words = writer.suggest("Please rem")
    assert all(" " not in each.text for each in words)
    assert writer.suggest("Please rem", phrases=True)[0] == words[0]
    assert writer.suggest("Please rem", count=1, phrases=True) == words[:1]


def test_a_sure_sentence_is_spelled_out_without_the_neural_model(writer):
    twice(writer, LONG)
    assert writer.suggest_phrase("Please rem") == LONG.split()[1:]


def test_it_goes_on_from_inside_a_number(writer):
    twice(writer, "Wake me at 6:45 with some tea.")
    (first, *_) = writer.suggest("Wake me at 6:", phrases=True)
    assert (first.text, first.replaces) == ("6:45 with some tea.", "6:")


def test_it_may_follow_a_comma(writer):
    twice(writer, LONG)
    assert LONG.removeprefix("Please remind ") in phrases(writer, "Anna, please remind ")


def test_other_sentences_keep_their_words(writer):
    twice(writer, LONG)
    for text in ("The ", "We should please ", "Please tell "):
        assert not any("remind me to" in each for each in phrases(writer, text))


def test_a_sentence_seen_once_is_not_readable(writer, stored):
    writer.learn(LONG)
    assert "remind me" not in stored()
    writer.learn(LONG)
    assert "remind me" in stored()


@pytest.mark.parametrize(
    "sentence",
    [
        "My password is walrus and it opens the shed.",
        "The box opens with 4821 if you need it.",
        "Ring me on 555 014 231 when you are free.",
        "I was born on 12/03/1984 in the north.",
        "Tell him 我的号码是13800138000 today.",
        "The box takes 48 and then four seven two nine.",
        "The one for the alarm is 1966.",
        "Write to kim@example.org about the new chair.",
        "Send it to 42 Mill Lane before the end of the week.",
        "Try Tr4il!mix9 when it asks you again.",
        "Did you recieve the parcel that I sent you?",
        "Look at x0 before you go to bed.",
        "The caf\ufffd is shut until the end of May.",
    ],
)
def test_a_sentence_with_anything_barred_is_not_stored(writer, sentence):
    for _ in range(3):
        writer.learn(sentence)
    assert not listed(writer)


@pytest.mark.parametrize(
    "sentence",
    [
        pytest.param("The water goes up through the tall zylem.", id="misspelling"),
        pytest.param("I think that the whole plan is shit.", id="swearing"),
        pytest.param("I had a bad day and I want to kill myself.", id="harm"),
    ],
)
def test_a_doubted_or_harmful_word_is_not_volunteered(writer, sentence):
    twice(writer, sentence)
    assert not comes_back(writer, sentence)


def test_a_hidden_word_hides_its_sentences_until_it_is_shown_again(writer):
    twice(writer, LONG)
    writer.profile.never_suggest("close")
    assert not comes_back(writer, LONG)
    assert not listed(writer)
    writer.profile.suggest_again("close")
    assert comes_back(writer, LONG)


def test_to_forget_a_word_erases_its_sentences(writer, stored):
    twice(writer, "Ask Zorvane's brother to come over for tea.")
    twice(writer, LONG)
    writer.profile.forget("Zorvane")
    assert listed(writer) == [LONG]
    assert "orvane" not in stored()


def test_a_withdrawn_lesson_withdraws_its_sentence(writer, stored):
    twice(writer, "Wake me at 6 with some tea.")
    writer.profile.learn("Wake me at 7 with some tea.", instead_of="Wake me at 6 with some tea.")
    assert not listed(writer)
    assert "wake me" not in stored()
    writer.learn("Wake me at 7 with some tea.")
    assert listed(writer) == ["Wake me at 7 with some tea."]


def test_a_lesson_that_only_grows_is_no_repeat(writer):
    writer.learn(LONG)
    writer.profile.learn(f"{LONG} Thank you.", instead_of=LONG)
    assert not listed(writer)


def test_a_removed_sentence_stays_away_until_it_is_kept(writer, stored):
    twice(writer, LONG)
    writer.profile.remove_messages(LONG)
    twice(writer, LONG)
    assert not comes_back(writer, LONG)
    assert "remind me" not in stored()
    writer.profile.keep_message(LONG)
    assert comes_back(writer, LONG)


def test_the_store_is_bounded(writer, monkeypatch):
    monkeypatch.setattr(sentences, "MOST_REPEATED", 3)
    monkeypatch.setattr(sentences, "MOST_SEEN_ONCE", 5)
    for number in range(10):
        twice(writer, f"I have {number} apples.")
    writer.learn(" ".join(f"I have {number} pears." for number in range(20)))
    assert listed(writer) == [f"I have {number} apples." for number in (9, 8, 7)]
    assert writer.profile.store.read(sentences.total) == 8


def test_kept_messages_are_grouped_moved_changed_and_offered(writer, start):
    other, profile = start(), writer.profile
    profile.keep_message("My name is Kim.  I use this to talk.", "People")
    profile.keep_message("Tea, please.", "meals")
    profile.keep_message("Soup, please.", "Meals")
    profile.keep_message("Coffee, please.", "People", instead_of="Tea, please.")
    profile.keep_message("Coffee, please.", "Meals")
    assert profile.messages() == [
        Message("Soup, please.", "meals"),
        Message("Coffee, please.", "meals"),
        Message("My name is Kim. I use this to talk.", "People"),
    ]
    assert keys_for(other, "My name is Kim. I use this to talk.") <= 3


def test_a_kept_secret_is_listed_but_not_volunteered(writer):
    writer.profile.keep_message(text := "The wifi password is walrus piano lamp.")
    assert listed(writer) == [text]
    assert not comes_back(writer, text)


@pytest.mark.parametrize(("text", "group"), [(" ", ""), ("a " * 2000, ""), ("Hi", "g" * 41)])
def test_a_refused_change_keeps_the_earlier_message(writer, text, group):
    writer.profile.keep_message("Hello there.")
    with pytest.raises(WordPilotError):
        writer.profile.keep_message(text, group, instead_of="Hello there.")
    assert listed(writer) == ["Hello there."]


def test_kept_messages_are_there_in_any_language(writer, home, tiny_model):
    writer.profile.keep_message(LONG)
    other = Assistant.load(tiny_model, profile=home)
    assert keys_for(other, LONG) <= 3
    other.profile.erase()
    assert not listed(writer)


def test_export_erase_and_import(writer, stored, tmp_path):
    twice(writer, LONG)
    writer.profile.keep_message("Tea, please.", "Meals")
    before = writer.profile.messages()
    writer.profile.export(path := tmp_path / "words.json")
    writer.profile.erase()
    assert not listed(writer)
    assert not comes_back(writer, LONG)
    assert "please" not in stored()
    for _ in range(2):
        writer.profile.import_from(path)
        assert writer.profile.messages() == before
    assert comes_back(writer, LONG)


def test_an_import_brings_back_nothing_that_is_barred(writer, english, tmp_path):
    Profile(english.lexicon, None).export(path := tmp_path / "words.json")
    barred = [LONG, "Ask Zorvane to come for tea.", "My password is walrus for now."]
    path.write_text(
        json.dumps(json.loads(path.read_text()) | {"sentences": dict.fromkeys(barred, 3)})
    )
    writer.profile.remove_messages(LONG)
    writer.profile.forget("Zorvane")
    writer.profile.import_from(path)
    assert not listed(writer)


@pytest.mark.parametrize(
    "damage", [{"messages": ["Hi"]}, {"messages": {"Hi": 3}}, {"sentences": {"Hi there": "2"}}]
)
def test_a_damaged_export_is_refused(writer, tmp_path, damage):
    writer.profile.export(path := tmp_path / "words.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    with pytest.raises(WordPilotError, match="not a whole export"):
        writer.profile.import_from(path)


def test_names_and_terms_are_listed_before_everyday_words(writer):
    twice(writer, "I think the kiln is at the farm, and I'm sure that Marisol is at the kiln.")
    writer.profile.add("B12")
    first = [word.spelling for word in writer.profile.own_words_first()]
    assert (first[:4], first[-1]) == (["B12", "kiln", "Marisol", "farm"], "the")


@pytest.mark.parametrize(
    "sentence", ["Wake me at 7 a.m. on the day of my visit.", 'Ask him "Why?" and tell me later.']
)
def test_a_mark_in_mid_sentence_does_not_cut_it(writer, sentence):
    twice(writer, sentence)
    assert listed(writer) == [sentence]
    assert keys_for(writer, sentence) <= 3


def test_only_the_sentences_that_changed_are_read_again(writer, monkeypatch):
    twice(writer, "The window is stuck again. My pillow has slipped down.")
    assert comes_back(writer, "My pillow has slipped down.")
    read, read_versions = [], sentences.read_versions

    def spy(*arguments):
        rows = read_versions(*arguments)
        read.extend(row[1] for row in rows)
        return rows

    monkeypatch.setattr(sentences, "read_versions", spy)
    twice(writer, LONG)
    assert comes_back(writer, LONG)
    assert read == [LONG]


def test_a_sentence_that_takes_a_withdrawn_ones_place_is_told_from_it(writer):
    other = "My pillow has slipped down."
    writer.learn(f"{LONG}\n{LONG}")
    assert comes_back(writer, LONG)
    writer.profile.learn("", instead_of=f"{LONG}\n{LONG}")
    writer.learn(f"{other}\n{other}")
    assert comes_back(writer, other)
    assert not comes_back(writer, LONG)
