import json
import lzma
import re
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest
from lxml import html

from wordpilot.cli.main import main
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Sample
from wordpilot.engine.evaluation.comparison import EvaluationOptions, compare, recipes
from wordpilot.engine.evaluation.completion import complete
from wordpilot.engine.evaluation.report import write_report
from wordpilot.engine.ngram.training import train
from wordpilot.engine.reporting.charts import Axis, label_offsets

NAMES = [a + b + c for a in "bdgklm" for b in "aeiou" for c in "mnprst"]
FILLER = "We waited by the water for as many hours as there are in the day and in the night\n" * 9


def report(results, folder):
    write_report(results, folder / "report.html")
    return html.parse(folder / "report.html").getroot()


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def rows(page, table):
    return [words(row) for row in page.xpath("//table[@aria-label=$it]/tbody/tr", it=table)]


def trained(folder, text):
    (folder / "private").write_text(text)
    train([folder / "private"]).save(folder / "model")
    return EvaluationOptions([folder / "model"])


def test_the_report_has_the_figures_and_how_they_came_about(tmp_path):
    text = tmp_path / "tea.txt.xz"
    text.write_bytes(lzma.compress("".join(f"green tea for {n}\n" for n in NAMES).encode()))
    found = compare([text], recipes=recipes(smoothing=["katz", "stupid-backoff"], order=[3]))
    page, top1, (use,) = report(found, tmp_path), found.scores[0].mean.top1, found.sources
    assert rows(page, "Results")[0].startswith(
        f"1 katz, order 3 75.0% ({top1.low:.1f}–{top1.high:.1f})"
    )
    assert "Stupid Backoff smoothing; order 3" in rows(page, "The models")[3]
    assert use.training_lines + use.scored_lines == len(NAMES)
    counts = use.training_lines, 4 * use.training_lines, use.scored_lines, 4 * use.scored_lines
    assert rows(page, "The text")[0].endswith(" compressed {} {} {} {}".format(*counts))
    (chart,) = page.xpath("//figure[figcaption/bdi='Top 1']")
    ticks = {tick.text: float(tick.get("x")[:-1]) for tick in chart.iter("text")}
    middle = float(next(chart.iter("circle")).get("cx")[:-1])
    assert middle == pytest.approx((ticks["70%"] + ticks["80%"]) / 2)
    assert len(page.xpath("//figure[figcaption/bdi='Keys saved']//text[@class='tag']")) == 2
    assert "Time to train" in words(page)
    assert [len(example.suggestions) for example in found.examples] == [2] * 12


@pytest.mark.parametrize(
    ("option", "warns"), [("--coverage=50%,100%", True), ("--order=2,3", False)]
)
def test_perplexity_over_unlike_vocabularies_comes_with_a_warning(tmp_path, capsys, option, warns):
    (text := tmp_path / "text").write_text(FILLER * 9)
    main(["evaluate", str(text), "--split", option, "--output", str(out := tmp_path / "r.html")])
    shown = capsys.readouterr().out, out.read_text("utf-8")
    assert ["Do not rank these by perplexity" in each for each in shown] == [warns, warns]


def test_names_and_text_stay_text_and_nothing_is_fetched(tmp_path, tiny_model):
    name = "a&amp;b' onload='x {{ today }}.txt"
    (tmp_path / name).write_text("The ferry is late again, & we asked Ingrid\n")
    hostile = '"><script src=x></script>'
    found = compare([tmp_path / name], EvaluationOptions([tiny_model]))
    found.scores[0] = replace(found.scores[0], model=hostile)
    page = report(found, tmp_path)
    assert {name, hostile} <= {each.text for each in page.iter("bdi")}
    assert not page.xpath("//script | //link | //img | //*[@src or @onload]")
    assert page.xpath("//@href") == ["#method"]


def test_samples_show_no_secret_of_the_scored_text(tmp_path, tiny_model):
    (tmp_path / "text").write_text(
        "We asked about the ferry.\n\ningrid@example.com wrote back today.\n\n"
        "Tr0ub4dor is fine.\n\n0171-555-0199 rang twice.\n\nMy password is zebrafinch today.\n"
    )
    found = compare([tmp_path / "text"], EvaluationOptions([tiny_model]))
    assert any(example.before.startswith("We asked") for example in found.examples)
    assert not re.search("zebra|example.com|Tr0ub|0199", words(report(found, tmp_path)))


def test_a_line_that_the_sample_skipped_still_marks_a_secret(tmp_path, tiny_model):
    prose = "".join(f"The ferry was late for {name}.\n\n" for name in NAMES)
    listed = "".join(f"zebra{name}\n" for name in NAMES)
    (tmp_path / "text").write_text(f"{prose}My passwords:\n{listed}")
    corpus = CorpusOptions(samples={"*": Sample(lines=30)})
    found = compare([tmp_path / "text"], EvaluationOptions([tiny_model]), corpus)
    assert found.examples
    assert "zebra" not in words(report(found, tmp_path))


@pytest.mark.parametrize(
    ("secret", "scored"),
    [
        pytest.param("qorblatt", "", id="unknown-to-the-scored-text"),
        pytest.param("sunshine", "My password is sunshine\n", id="there-only-as-a-secret"),
    ],
)
def test_samples_show_no_secret_that_a_model_gives_back(tmp_path, secret, scored):
    options = trained(tmp_path, f"My password is {secret}\n" * 9 + "The day is long\n")
    (tmp_path / "text").write_text(f"The night is so.\n\n{scored}")
    found = compare([tmp_path / "text"], options)
    assert {"•••", "long"} <= set(found.examples[0].suggestions[0])
    assert secret not in words(report(found, tmp_path))


def test_completions_are_reported_without_their_secrets(tmp_path):
    options = trained(tmp_path, "My password is sunshine\n" * 9 + "The day is long\n")
    (tmp_path / "quiz").write_text(
        "The day is long\n555-0199 rang twice\n" + FILLER + "My password is sunshine\n"
    )
    page = report(complete([tmp_path / "quiz"], options), tmp_path)
    assert rows(page, "Right answers")[0].endswith(" 12")
    assert next(words(each) for each in page.iter("mark")) == "long ✓"
    assert not re.search("sunshine|0199", words(page))


def test_the_command_writes_it_beside_json_and_knows_a_compressed_language(tmp_path, capsys):
    text, output = tmp_path / "text", tmp_path / "report.html"
    text.write_text("Tämä on hyvä päivä\n", encoding="utf-8")
    assert main(["evaluate", str(text), "--language=fi", "--json", f"--output={output}"]) == 0
    (score,) = json.loads(capsys.readouterr().out)
    assert (score["model"], score["description"]["language"]) == ("language fi", "fi")
    assert rows(html.parse(output), "Results")[0].endswith("B compressed")
    assert main(["evaluate", str(text), f"--output={text}"]) == 1
    assert "not replaced" in capsys.readouterr().err


def test_the_report_warns_of_scores_on_training_text(tmp_path):
    options = trained(tmp_path, "The day is long\n")
    with pytest.warns(UserWarning, match="flatter"):
        found = compare([tmp_path / "private"], options)
    assert "flatter" in report(found, tmp_path).xpath("//p[@class='notice']")[0].text


@pytest.mark.parametrize("values", [[0, 0], [100, 100], [33.21, 33.29], [0.3, 0.7], [0, 4e7]])
def test_an_axis_takes_in_its_values_and_has_ticks(values):
    axis = Axis.round(values)
    assert all(0 <= axis.place(value) <= 100 for value in [*values, *axis.ticks])
    assert 2 <= len(axis.ticks) <= 7


def test_the_labels_of_a_dozen_like_models_stay_apart():
    offsets = label_offsets([(50, 50)] * 12)
    assert min(dist(a, b) for a, b in combinations([(0, 0), *offsets], 2)) >= 18
