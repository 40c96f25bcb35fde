import itertools
import random
import tempfile

import pytest

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.corpus import spill
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.ngram.training.smoothing import METHODS


@pytest.fixture
def trained(tmp_path):
    def run(*texts, dictionary=None, **options):
        files = [tmp_path / f"text{number}.txt" for number in range(len(texts))]
        for path, text in zip(files, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        if dictionary:
            (tmp_path / "words.txt").write_text(dictionary, encoding="utf-8")
            options["corpus"] = CorpusOptions(
                cleaning=Cleaning(dictionaries=[tmp_path / "words.txt"])
            )
        train(files, TrainingOptions(**options)).save(tmp_path / "model")
        return Assistant.load(tmp_path / "model")

    return run


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    chance = random.Random(0)
    words = ["".join(letters) for letters in itertools.product("bdgklmnp", "aeiou", repeat=2)]
    words += [f"{word}ta" for word in words] + [f"so{word}" for word in words]
    drawn = chance.choices(words, [1 / rank for rank in range(10, len(words) + 10)], k=80_000)
    path = tmp_path_factory.mktemp("varied") / "text"
    path.write_text("\n".join(" ".join(drawn[n : n + 8]) for n in range(0, len(drawn), 8)))
    return path


@pytest.mark.parametrize("order", range(1, 7))
@pytest.mark.parametrize("smoothing", METHODS)
@pytest.mark.parametrize("text", ["tea", "Tea, tea and more tea.\n" * 9])
def test_every_method_and_order_predicts(chips, trained, text, smoothing, order):
    assistant = trained(text, smoothing=smoothing, order=order)
    assert chips("I want some more ", 1, assistant) == ["tea"]


@pytest.mark.parametrize("max_mb", [0.1, 0.5])
def test_a_file_comes_close_under_its_size(varied, tmp_path, max_mb):
    train([varied], TrainingOptions(max_mb=max_mb)).save(tmp_path / "model")
    assert 0.9 * max_mb < (tmp_path / "model").stat().st_size / 1e6 <= max_mb


@pytest.mark.parametrize(("coverage", "words"), [(60, ["tea"]), (61, ["milk", "tea"])])
def test_coverage_keeps_just_enough_words(chips, trained, coverage, words):
    assistant = trained("tea, " * 6 + "milk " * 3 + "rum", coverage=coverage)
    assert sorted(chips("tea ", 9, assistant)) == words


def test_spilling_to_disk_changes_no_byte_and_leaves_no_file(varied, tmp_path, monkeypatch):
    train([varied]).save(tmp_path / "held")
    monkeypatch.setattr(spill, "MEMORY_BYTES", 0)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    with pytest.raises(WordPilotError, match="TMPDIR"):
        train([varied])
    (tmp_path / "scratch").mkdir()
    train([varied]).save(tmp_path / "spilled")
    assert (tmp_path / "spilled").read_bytes() == (tmp_path / "held").read_bytes()
    assert not any((tmp_path / "scratch").iterdir())


@pytest.mark.parametrize(
    "options",
    [
        {"order": 7},
        {"min_counts": [3, 2]},
        {"smoothing": "none"},
        {"coverage": 101},
        {"max_mb": 0},
        {"weights": {"*": 0}},
    ],
)
def test_impossible_options_are_refused(options):
    with pytest.raises(WordPilotError, match="must be"):
        TrainingOptions(**options)


def test_a_tiny_text_gives_its_words_in_their_case(chips, tiny_model):
    assistant = Assistant.load(tiny_model)
    assert chips("The ", 1, assistant) == ["ferry"]
    assert chips("We asked ", 1, assistant) == ["Ingrid"]
    assert chips("the cafe", 1, assistant) == ["café"]


@pytest.mark.parametrize("word", ["Hello", "Привет", "İstanbul", "ΟΔΟΣ", "Straße", "नमस्ते"])
def test_one_word_is_enough(chips, trained, word):
    assert [chip.casefold() for chip in chips("", 3, trained(word))] == [word.casefold()]


@pytest.mark.parametrize("text", ["", "\n\n", "12 34 ... !"])
@pytest.mark.filterwarnings("ignore:.* is empty")
def test_text_without_words_is_refused(trained, text):
    with pytest.raises(WordPilotError, match="no words"):
        trained(text)


def test_junk_stays_out_and_broken_text_is_mended(chips, trained):
    text = "we receive it\n" * 200 + "we recieve @zed http://zed.example/zed itâ€™s z\ufffdd\n"
    assert sorted(chips("we ", 20, trained(text))) == ["it", "it's", "receive", "we"]


def test_a_dictionary_tells_rare_words_from_typos(chips, trained):
    text = "a house a lot\n" * 40 + "a horse a hosue alot a gizmo\n"
    assistant = trained(text, dictionary="a\nhouse\nhorse\nlot\n")
    assert sorted(chips("a ", 20, assistant)) == ["a", "gizmo", "horse", "house", "lot"]


def test_a_word_can_be_required_in_two_files(chips, trained):
    assert chips("tea ", 9, trained("tea nick", "tea", min_sources=2)) == ["tea"]


@pytest.mark.parametrize(("heavier", "word"), [("text0*", "tea"), ("text1*", "coffee")])
def test_a_weight_favours_its_file(chips, trained, heavier, word):
    assistant = trained("I like tea\n" * 5, "I like coffee\n" * 5, weights={heavier: 3})
    assert chips("I like ", 1, assistant) == [word]


def test_words_that_are_used_differently_get_different_classes(tmp_path):
    names = [
        "".join(letters)
        for letters in itertools.product("bdgklmnprstv", "aeiou", "bdgklmnpr", "aeiou")
    ]
    people, places = names[::2], names[1::2]
    lines = [f"ask {name}\ntell {name}\nmeet {name}" for name in people]
    lines += [f"{name} lies north\n{name} lies south" for name in places]
    (tmp_path / "text").write_text("\n".join(lines))
    model = train([tmp_path / "text"])
    model.save(tmp_path / "model")
    model = Model.load(tmp_path / "model")
    ids = model.vocabulary.ids
    of_people, of_places = ({model.classes.of_word[ids[n]] for n in g} for g in (people, places))
    assert not of_people & of_places
    assert model.probabilities([ids["ask"]]).sum() == pytest.approx(1, abs=0.05)
