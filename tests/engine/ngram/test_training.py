import itertools

import pytest

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train


@pytest.fixture
def trained(tmp_path):
    def run(*texts, dictionary=None, **options):
        files = [tmp_path / f"text{number}.txt" for number in range(len(texts))]
        for path, text in zip(files, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        if dictionary:
            (tmp_path / "words.txt").write_text(dictionary, encoding="utf-8")
            options["dictionaries"] = [tmp_path / "words.txt"]
        train(files, TrainingOptions(**options)).save(tmp_path / "model")
        return Assistant.load(tmp_path / "model")

    return run


def test_a_tiny_text_gives_its_words_in_their_case(chips, tiny_model):
    assistant = Assistant.load(tiny_model)
    assert chips("The ", 1, assistant) == ["ferry"]
    assert chips("We asked ", 1, assistant) == ["Ingrid"]
    assert chips("the cafe", 1, assistant) == ["café"]


@pytest.mark.parametrize("word", ["Hello", "Привет", "İstanbul", "ΟΔΟΣ", "Straße", "नमस्ते"])
def test_one_word_is_enough(chips, trained, word):
    assert [chip.casefold() for chip in chips("", 3, trained(word))] == [word.casefold()]


@pytest.mark.parametrize("text", ["", "\n\n", "12 34 ... !"])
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
