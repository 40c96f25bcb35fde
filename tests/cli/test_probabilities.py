import json

import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant, Kind, Suggestion
from wordpilot.engine.ngram.training import TrainingOptions, train


@pytest.fixture
def drinks(tmp_path):
    lines = "We like tea\n" * 600 + "We like toast\n" * 200 + "We like milk now\n" * 200
    (tmp_path / "text").write_text(lines)
    train([tmp_path / "text"], TrainingOptions(order=3)).save(tmp_path / "model")
    return tmp_path / "model"


def chances(assistant, text, count=3, phrases=False):
    found = assistant.suggest(text, count, phrases)
    texts = [each.text for each in found]
    return dict(zip(texts, assistant.probabilities(text, found), strict=True))


@pytest.mark.parametrize(
    ("text", "count", "expected"),
    [
        pytest.param("We like ", 3, {"tea": 0.6, "toast": 0.2, "milk": 0.2}, id="as-in-the-text"),
        pytest.param("We like ", 1, {"tea": 0.6}, id="whatever-the-count"),
        pytest.param("We like t", 3, {"tea": 0.75, "toast": 0.25}, id="given-the-letters"),
        pytest.param("We like mlik", 1, {"milk": 0.95}, id="correction-or-a-new-word"),
    ],
)
def test_a_probability_is_a_share_of_all_words(drinks, text, count, expected):
    assert chances(Assistant.load(drinks), text, count) == pytest.approx(expected, abs=0.04)


def test_a_phrase_has_the_product_of_its_steps(drinks):
    phrases = [Suggestion(text, Kind.PHRASE) for text in ("like tea", "like milk now", "like zzz")]
    found = Assistant.load(drinks).probabilities("We ", phrases)
    assert found == pytest.approx([0.6, 0.2, None], abs=0.04)


def test_a_snippet_has_none(drinks):
    assistant = Assistant.load(drinks)
    assistant.profile.set_snippet("te", "tea")
    assert assistant.probabilities("We like te", assistant.suggest("We like te", 1)) == [None]


def test_two_languages_share_one_whole():
    found = chances(Assistant.load(language=["en", "es"]), "pro", 100)
    assert 0.3 < sum(filter(None, found.values())) <= 1
    assert min(found["Pronto"], found["Probably"]) > 0


def test_asking_changes_no_suggestion():
    asked, plain = Assistant.load(), Assistant.load()
    for text in ("Thank you ", "Thank you v", "Thank you very "):
        assert list(chances(asked, text, phrases=True)) == [
            each.text for each in plain.suggest(text, phrases=True)
        ]


def test_predict_prints_them_only_when_asked(drinks, capsys):
    def run(*more):
        assert main(["predict", "We like ", "--count=1", "--model", str(drinks), *more]) == 0
        return capsys.readouterr().out

    assert json.loads(run("--json")) == ["tea"]
    chance = pytest.approx(0.6, abs=0.04)
    expected = {"text": "tea", "kind": "word", "probability": chance}
    assert json.loads(run("--json", "--probabilities")) == [expected]
    word, figure = run("--probabilities").split("\t")
    assert (word, float(figure)) == ("tea", chance)


def test_about_is_text_and_no_path(drinks):
    with pytest.raises(TypeError, match="`about` is the text itself"):
        Assistant.load(drinks).suggest("We ", about=drinks)
