import math
import tempfile

import pytest

from wordpilot.engine import Suggestion, WordPilotError
from wordpilot.engine.evaluation.comparison import EvaluationOptions, evaluate, recipes
from wordpilot.engine.evaluation.completion import complete
from wordpilot.engine.evaluation.figures import Fit, fit, summed_up
from wordpilot.engine.evaluation.typist import Typing, Typist
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.spelling.lexicon import Lexicon

ANY_FIT = Fit(-1, 1, 1, 0)


class FixedList:
    def suggest(self, text, count, phrases=False):
        typed = text.rpartition(" ")[2].lstrip("(").lower()
        words = ["the", "cat", "dog", "eel", "fox", "gnus"]
        return [Suggestion(word) for word in words if word.startswith(typed)][:count]


def top1(*sources):
    typings = [Typing([[n, hits, hits, hits] for n, hits in each], 1, 0, [1.0]) for each in sources]
    rate = summed_up([(typing, ANY_FIT) for typing in typings], has_perplexity=False).top1
    return rate.value, rate.low, rate.high


@pytest.mark.parametrize(("overlook", "keys"), [(0, 3 + 3 + 2 + 0 + 2), (1, 0)])
def test_the_typist_counts_hits_and_keys(overlook, keys):
    typist = Typist(FixedList(), overlook)
    line = "The (dog), 12 fox a@b.example yak gnus"
    list(typist.type(line))
    figures = summed_up([(typist.typing, ANY_FIT)], has_perplexity=False)
    assert (figures.top1.value, figures.top3.value, figures.top5.value) == (20, 40, 60)
    assert figures.saved == pytest.approx(100 * keys / len(line))


def test_intervals_are_wilsons_and_widen_when_hits_come_together():
    assert top1([(10, 5)]) == pytest.approx((50, 23.66, 76.34), abs=0.01)
    assert top1([(10, 0)]) == pytest.approx((0, 0, 27.75), abs=0.01)
    # Ten stretches that are each all right or all wrong say as much as ten words.
    assert top1([(100, 100), (100, 0)] * 5) == pytest.approx(top1([(10, 5)]))


def test_each_source_counts_alike():
    assert top1([(1000, 100)], [(10, 5)])[0] == pytest.approx(30)


def test_perplexity_takes_in_sentence_ends_and_leaves_out_unknown_words(tmp_path):
    (tmp_path / "text").write_text("tea tea tea\n" * 1000)
    model = train([tmp_path / "text"], TrainingOptions(order=1))
    found = fit(Lexicon(model), ["Tea coffee tea"])
    assert (found.known_tokens, found.words, found.unknown_words) == (3, 3, 1)
    assert math.exp(found.log_probability) == pytest.approx(0.75 * 0.75 * 0.25, rel=0.01)


def test_a_split_trains_each_recipe_without_the_lines_that_it_scores(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    names = [a + b + c for a in "bdgklm" for b in "aeiou" for c in "mnprst"]
    (tmp_path / "text").write_text("".join(f"green tea for {name}\n" for name in names))
    trained = recipes(smoothing=["katz", "stupid-backoff"], order=[3])
    katz, stupid = evaluate([tmp_path / "text"], recipes=trained)
    assert (katz.model, stupid.mean.perplexity) == ("katz, order 3", None)
    assert (katz.mean.top1.value, katz.mean.unknown) == (75, 25)
    assert 1 < katz.mean.perplexity < 4
    assert katz.size_mb < 1 < katz.memory_mb
    assert [path.name for path in tmp_path.iterdir()] == ["text"]


def test_a_source_stops_with_the_line_that_reaches_the_limit(tmp_path, tiny_model):
    (tmp_path / "text").write_text("The ferry leaves\n" * 9)
    (score,) = evaluate([tmp_path / "text"], EvaluationOptions([tiny_model], words=4))
    assert score.sources["text"].words == 6


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("last.txt", "We asked Ingrid.\n\nThe ferry, of course, sank\n"),
        ("tabs.txt", "We asked\tIngrid\r\nThe ferry, of course,\tsank\t\r\n"),
        ("commas.csv", 'Fragment,Word\nWe asked,Ingrid\n"The ferry, of course,",sank\n,\n'),
        ("named.csv", "Quiz\nNo;Answer;Text\n1;Ingrid;We asked\n2;sank;The ferry, of course,\n"),
        ("semicolons.csv", "We asked;Ingrid\nThe ferry, of course,;sank\n"),
    ],
)
def test_fragments_are_completed(tmp_path, tiny_model, name, text):
    (tmp_path / name).write_text(text)
    (result,) = complete([tmp_path / name], EvaluationOptions([tiny_model]))
    found = [(each.fragment, len(each.predictions), each.rank) for each in result.answers]
    assert found == [("We asked", 3, 1), ("The ferry, of course,", 3, None)]
    assert (result.top1, result.top3) == (1, 1)


def test_a_line_that_is_no_question_is_named(tmp_path):
    (tmp_path / "quiz").write_text("We asked\tIngrid\nThe ferry\tis late\n")
    with pytest.raises(WordPilotError, match="Line 2"):
        complete([tmp_path / "quiz"])
