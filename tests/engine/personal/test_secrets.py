import random
import re
from pathlib import Path

import docx
import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.reading import BLOCK_BYTES
from wordpilot.engine.corpus.sampling import Sample
from wordpilot.engine.corpus.withheld import learnable
from wordpilot.engine.exploration.statistics import explore
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.text.parts import PART, in_parts
from wordpilot.engine.text.secrets import lines_round, without_secrets

CASES = [
    line.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t")
    for line in Path(__file__).with_name("secret_cases.txt").read_text("utf-8").splitlines()[1:]
]
PROSE = "The marmot slept all through the winter.\n"
ROWS = "".join(f"Shop {number}\tkim\twalrus\n" for number in range(300))
TABLE = f"Site\tUser\tPassword\n{ROWS}"


def unmarked(case):
    return re.sub("[«»]", "", case)


def secrets_of(case):
    return set(re.findall("«(.*?)»", case.lower()))


def learned(assistant):
    return {word.spelling.lower() for word in assistant.profile.words()}


def trained_words(path, **corpus):
    options = CorpusOptions(cleaning=Cleaning(["secrets"]), **corpus)
    return set(train([path], TrainingOptions(options, order=2, classes=False)).vocabulary.tokens)


@pytest.mark.parametrize("case", CASES)
def test_no_word_of_a_secret_is_learned(writer, case):
    for _ in range(2):
        writer.learn(unmarked(case))
    writer.learn(PROSE)
    assert "marmot" in learned(writer)
    assert not secrets_of(case) & learned(writer)


def test_no_word_of_a_secret_is_trained_on(tmp_path):
    for number, case in enumerate(CASES):
        (tmp_path / f"{number}.txt").write_bytes(f"{PROSE * 2}\n{unmarked(case)}".encode())
    words = trained_words(tmp_path)
    assert "marmot" in words
    assert not {"walrus", "quince", "oyster", "canyon", "nine", "marmaladefox"} & words


@pytest.mark.parametrize(
    ("secret", "pieces"),
    [
        ("Tr4il!mix9", "tr4il mix"),
        ("quince!walrus", "quince walrus"),
        ("walrus_2024", "walrus"),
        ("$walrus", "walrus"),
        ("xKqPzLmw", "xkqpzlmw"),
        ("MyPetWalrus", "walrus"),
        ("quince-walrus-gong-tulip", "quince walrus gong tulip"),
        ("my password is quince walrus", "quince walrus"),
        ("the PIN for the shed: walrus", "walrus"),
        ("Password:\nwalrus", "walrus"),
        ("The password for Kim's laptop, if you need it, will be walrus.", "walrus"),
        ("Use walrus as the password.", "walrus"),
        ("**Pass:** walrus", "walrus"),
        ("The wifi key is walrus.", "walrus"),
        ("Site\nPassword\nNotes\nshop\nwalrus", "walrus"),
        ("blue-walrus-piano", "walrus"),
        ("walrus at quince.org", "walrus quince"),
        ("Flat 3, Walrus House, Quince", "walrus quince"),
        ("1600 Walrus, Quince", "walrus quince"),
        ("42 Walrus Hill,\nQuince,\nTulipshire", "walrus quince tulipshire"),
        ("42 walrus road, quince", "walrus quince"),
        ("Quince\nle65 1ab", "quince"),
        ("4111 1111 1111 1111", "4111"),
        ("GB82 WEST 1234 5698 7654 32", "west gb82"),
        ("quince.walrus@tulip.example", "quince walrus tulip"),
        ("quince at walrus dot org", "quince walrus"),
        ("https://walrus.example/quince?tulip=gong", "walrus quince tulip gong"),
        ("(www.walrus.example)", "walrus"),
        ("walrus.org/quince", "walrus quince"),
        ("C:\\Users\\walrus", "walrus"),
        ("@walrus", "walrus"),
        ("42 Walrus Tulip Lane, Quince", "walrus tulip quince"),
        ("7b Walrus St.\nQuince\nTulipshire", "walrus quince tulipshire"),
        ("Quince, IL 62704", "quince"),
        ("Walrusstraße 5", "walrus"),
    ],
)
def test_no_piece_of_a_secret_is_stored(writer, stored, secret, pieces):
    writer.learn(f"Note {secret}\n\nThe marmot slept.\n" * 5)
    assert "marmot" in learned(writer)
    assert [piece for piece in pieces.split() if piece in stored()] == []


@pytest.mark.parametrize(
    "text",
    [
        "The secret of good bread is time.",
        "That is a key point, and the key to success is practice.",
        "Please pin it to the wall.",
        "Can you keep a secret? Where are my keys?",
        "The key is to keep going when it hurts.",
        "Key points\n- be kind\n- be brief",
        "The code is in the other folder.",
        "I renewed my passport, and passed the test.",
        "The login page is broken for Oyelaran.",
        "Please get in touch with Oyelaran.",
        "We have 2 options either way, and it is a 2 hour drive.",
        "In 2019, Oyelaran, Kim and I had close ties.",
        "On 3 May, Oyelaran took first place.",
        "I live in London, and she lives at home.",
        "Count with me: one, two, three, four.",
        "Buy milk, eggs, bread and butter.",
        "want more orange juice please",
        "Add 1/3 cup green onions.",
    ],
)
def test_ordinary_uses_are_kept(text):
    assert learnable(text) == text


def test_a_list_is_covered_to_its_end_and_no_further(writer):
    note = "This one is no longer of any use to us.\n"
    writer.learn(f"{TABLE}{note}{ROWS}\nThe otter swam off.\nThe badger did not.\n\nA stoat\n")
    assert {"otter", "badger", "stoat"} <= learned(writer)
    assert "walrus" not in learned(writer)


def test_a_cue_covers_only_so_much_of_one_long_line(writer):
    filler = "So it goes on and on. " * 40
    writer.learn(f"An otter swam. {filler}My password is walrus. {filler}A badger dug.")
    assert {"otter", "badger", "walrus"} & learned(writer) == {"otter", "badger"}


def test_a_recovery_phrase_is_withheld_whatever_the_language(tiny_model):
    writer = Assistant.load(tiny_model)
    writer.learn(f"{PROSE}oyster canyon ribbon hamster cement puzzle lizard anchor\n" * 2)
    assert {"marmot", "hamster"} & learned(writer) == {"marmot"}


@pytest.mark.parametrize("before_the_cut", [5, 40, 2000])
def test_a_long_text_is_not_cut_between_a_cue_and_its_list(before_the_cut):
    text = ("so " * (PART // 3))[: PART - before_the_cut] + f".\n\n{TABLE}"
    parts = list(in_parts([text]))
    assert len(parts) == 2
    assert "walrus" not in without_secrets(parts[1])


def test_training_follows_a_list_into_the_next_block(tmp_path):
    (tmp_path / "a.txt").write_text(PROSE * ((BLOCK_BYTES - 1000) // len(PROSE)) + TABLE)
    assert {"marmot", "walrus"} & trained_words(tmp_path) == {"marmot"}


def test_training_heeds_a_cue_that_the_sample_skips(tmp_path):
    (tmp_path / "a.txt").write_text(PROSE * 300 + TABLE)
    words = trained_words(tmp_path, samples={"*": Sample(0.1)})
    assert {"marmot", "walrus"} & words == {"marmot"}


@pytest.mark.parametrize("heading", ["Password", "PIN", "Pass"])
def test_a_column_of_a_document_is_covered(tmp_path, heading):
    rows = [("Site", heading, "Notes"), *[("Shop", "walrus", "This one is no longer in use.")] * 40]
    lines = ["|".join(row) for row in (rows[0], ["---"] * 3, *rows[1:])]
    (tmp_path / "a.md").write_text(f"{PROSE * 3}\n" + "\n".join(lines))
    document = docx.Document()
    table = document.add_table(0, 3)
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(tmp_path / "b.docx")
    assert {"marmot", "walrus"} & trained_words(tmp_path) == {"marmot"}


@pytest.mark.parametrize("drop", [[], ["stop-words", "punctuation"], ["secrets"]])
def test_a_report_lists_no_secret(tmp_path, drop):
    secrets = "My password is marmaladefox.\n\nAsk for quince!tulip at 4 Gong Lane.\n\n"
    (tmp_path / "a.txt").write_text(f"{PROSE * 2}\n{secrets * 9}{TABLE}")
    found = explore([tmp_path], CorpusOptions(cleaning=Cleaning(drop)))
    assert ("marmot slept", 2) in found.top_without_stop_words.bigrams
    assert not re.findall("marmaladefox|quince|tulip|gong|walrus", repr(found))


def test_a_report_counts_every_use_of_a_word_that_is_not_only_a_secret(tmp_path):
    (tmp_path / "a.txt").write_text("My password is marmot.\n")
    (tmp_path / "b.txt").write_text(PROSE)
    assert ("marmot", 2) in explore([tmp_path]).top.words


def test_a_report_follows_a_list_into_the_next_block(tmp_path):
    (tmp_path / "a.txt").write_text(PROSE * ((BLOCK_BYTES - 1000) // len(PROSE)) + TABLE)
    assert "walrus" not in repr(explore([tmp_path]))


@pytest.mark.parametrize("seed", range(20))
def test_lines_stay_lines_and_are_judged_by_those_round_them(seed):
    chance = random.Random(seed)
    pieces = [*map(unmarked, chance.choices(CASES, k=8)), *[PROSE * 3, "", ROWS[:600]] * 5]
    lines = "\n".join(chance.sample(pieces, len(pieces))).split("\n")
    cleaned = without_secrets("\n".join(lines)).split("\n")
    assert [bool(line.strip()) for line in cleaned] == [bool(line.strip()) for line in lines]
    for number in chance.sample(range(len(lines)), 15):
        near = lines_round(lines, number)
        alone = without_secrets("\n".join(lines[near])).split("\n")[number - near.start]
        assert alone == cleaned[number]
