"""The imports, commands and options that the docs of commit 3a456f7 show. All of them stay."""

import gzip
import json
import shlex
import zipfile
from pathlib import Path

import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant, Kind, Suggestion, WordPilotError
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Sample
from wordpilot.engine.evaluation.comparison import EvaluationOptions, evaluate, recipes
from wordpilot.engine.evaluation.completion import complete
from wordpilot.engine.exploration.report import write_report
from wordpilot.engine.exploration.statistics import explore
from wordpilot.engine.ngram.training import TrainingOptions, train

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, tiny_text):
    monkeypatch.chdir(tmp_path)
    text = "".join(f"{line} Note {n}.\n" for n in range(100) for line in tiny_text.splitlines())
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        archive.writestr("final/en_US.news.txt", text)
        archive.writestr("final/de_DE.news.txt", "Die Fähre ist spät.\n" * 200)
    Path("letters").mkdir()
    Path("letters/a.txt").write_text(tiny_text, encoding="utf-8")
    Path("quiz.txt").write_text("The ferry leaves at noon\n")
    Path("list.txt").write_text("harbour\n")
    Path("mine.msgpack").write_bytes((RELEASED / "bakery.msgpack").read_bytes())
    Path("theirs.arpa.gz").write_bytes(gzip.compress((RELEASED / "bakery.arpa").read_bytes()))


@pytest.fixture
def run(capsys):
    def wordpilot(command):
        assert main(shlex.split(command)) == 0
        return capsys.readouterr().out

    return wordpilot


def test_the_assistant_in_python(home):
    assistant = Assistant.load(model=None, neural=False, profile=home)
    assert assistant.suggest("Thank you very ", count=3)[0] == Suggestion("much", Kind.WORD)
    assert assistant.suggest("I will recieve")[0] == Suggestion("receive", Kind.CORRECTION)
    assert assistant.suggest_phrase("Thank you ") == []
    assert assistant.doubts("I recieve it") == [(2, 9)]
    assert assistant.corrections("I will ", "recieve")[0] == "receive"
    assistant.learn("I will ask Marisol. " * 2)
    assert assistant.suggest("I will ask Mari")[0].text == "Marisol"
    with pytest.raises(WordPilotError):
        Assistant.load("absent.msgpack")


def test_the_profile_in_python(home):
    assistant = Assistant.load("mine.msgpack", profile=home)
    profile = assistant.profile
    profile.add("Quenby", "Tolliver")
    profile.forget("Tolliver")
    profile.never_suggest("baker", "bread")
    profile.suggest_again("bread")
    profile.set_snippet("sig", "Warm wishes")
    profile.export(Path("words.json"))
    profile.erase()
    assert profile.words() == []
    profile.import_from(Path("words.json"))
    assert [word.spelling for word in profile.words()] == ["baker", "Quenby"]
    assert (assistant.suggest("sig")[0].kind, profile.take_notices()) == (Kind.SNIPPET, [])


def test_the_workbench_in_python():
    files, model = ["corpus.zip"], Path("mine.msgpack")
    corpus = CorpusOptions(only=["en_US*"], samples={"*": Sample(share=0.1)})
    write_report(explore(files, corpus), Path("report.html"))
    assert "ferry" in Path("report.html").read_text(encoding="utf-8")
    scores = list(evaluate(files, corpus=corpus, recipes=recipes(max_mb=[5, 20])))
    assert len({score.model for score in scores if score.mean.top3.value > 0.5}) == 2
    train(files, TrainingOptions(corpus, max_mb=20)).save(model)
    assert complete(["quiz.txt"], EvaluationOptions([model]))[0].top3 == 1


@pytest.mark.parametrize(
    "options",
    [
        "--only 'en_US*' --drop profanity --max-mb 20",
        "--sample 50% --sample 'de*=5' --seed 2 --weight 'en*=3' --order 3 --smoothing katz",
        "--drop urls,handles,numbers,punctuation,stop-words,secrets --stop-words list.txt",
        "--drop foreign,profanity --profanity list.txt --exclude list.txt --min-sources 1",
        "--coverage 99% --min-count 1,2,3 --max-ngrams 1000 --class-words 100",
        "--dictionary list.txt --smoothing stupid-backoff --no-classes --json",
    ],
)
def test_training_options(run, options):
    run(f"train corpus.zip {options} --output mine.msgpack")
    assert run("predict 'The ferry leaves ' --count 1 --model mine.msgpack") == "at\n"


def test_arpa_commands(run):
    run("train letters --output mine.arpa")
    run("convert mine.msgpack --output bakery.arpa")
    run("convert theirs.arpa.gz --output theirs.msgpack")
    assert "the ferry" in Path("mine.arpa").read_text(encoding="utf-8")
    assert "the baker" in Path("bakery.arpa").read_text(encoding="utf-8")
    assert run("predict 'The ' --count 1 --json --model theirs.msgpack") == '["baker"]\n'


def test_learned_words_and_predicting_without_them(run):
    run("learn letters/ --model mine.msgpack")
    ask = "predict 'The fer' --model mine.msgpack"
    assert ["ferry" in run(f"{ask} {option}") for option in ("", "--no-learned")] == [True, False]


def test_exploring(run):
    output = run("explore corpus.zip --only 'en_US*' --sample 10% --output report.html --json")
    assert ("en_US" in str(json.loads(output)), "de_DE" in output) == (True, False)
    assert "ferry" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("corpus.zip --only 'en_US*' --sample 10% --split --smoothing kneser-ney,katz", "katz"),
        ("letters/ --model mine.msgpack --model bundled --words 9 --overlook 0.2", "bundled"),
        ("quiz.txt --complete --model mine.msgpack", "ferry leaves at"),
    ],
)
def test_evaluating(run, arguments, shown):
    assert shown in run(f"evaluate {arguments}")
