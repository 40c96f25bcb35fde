"""`wordpilot evaluate`."""

from argparse import Namespace
from pathlib import Path

from wordpilot.cli.options import corpus_options, training_settings
from wordpilot.cli.progress import progress_bar
from wordpilot.cli.reading import reading_options
from wordpilot.cli.tables import print_json, print_table, printable
from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.evaluation.comparison import (
    BUNDLED,
    Comparison,
    EvaluationOptions,
    compare,
    recipes,
)
from wordpilot.engine.evaluation.completion import Completion, complete
from wordpilot.engine.evaluation.figures import Rate, perplexity_caution
from wordpilot.engine.evaluation.report import write_report
from wordpilot.engine.evaluation.trial import Score
from wordpilot.engine.reporting.page import check_output

_HEADINGS = (
    *("Model", "Top 1", "Top 3", "Top 5", "Keys\nsaved", "Per-\nplexity", "Unknown\nwords"),
    *("ms a\nkey", "Size\nMB", "Memory\nMB"),
)


def run(options: Namespace) -> int:
    settings = training_settings(options)
    if (settings or options.drop or options.dictionary) and not options.split:
        raise WordPilotError("The options for cleaning and training need --split.")
    if options.complete and (options.sample or options.only):
        raise WordPilotError("--complete takes whole files: leave out --sample and --only.")
    models = [None if model == BUNDLED else Path(model) for model in options.models]
    models += [options.model] if options.model else []
    scoring = EvaluationOptions(
        models,
        options.neural,
        options.words,
        options.overlook,
        options.phrases,
        options.language or (),
    )
    if output := options.output:
        check_output(output, options.files)
    found: list[Completion] | Comparison
    with progress_bar() as progress:
        if options.complete:
            found = complete(options.files, scoring, progress, reading_options(options))
        else:
            corpus, trained = corpus_options(options), recipes(**settings) if options.split else {}
            found = compare(
                options.files, scoring, corpus, trained, progress, for_report=bool(output)
            )
    # The figures took long, so they are printed even if the report cannot be written.
    if options.json:
        print_json(found.scores if isinstance(found, Comparison) else found)
    elif isinstance(found, Comparison):
        _print_scores(found.scores)
    else:
        for number, result in enumerate(found):
            print(end="\n" * bool(number))
            _print_completion(result)
    if output:
        write_report(found, output)
        if not options.json:
            print(f"\nWrote {printable(str(output))}")
    return 0


def _print_scores(scores: list[Score]) -> None:
    print_table(_HEADINGS, map(_row, scores))
    sources = len(scores[0].sources)
    means = f", as means over {sources:,} sources" if sources > 1 else ""
    print(f"\nPer cent of {scores[0].mean.words:,} words{means}, with 95% confidence intervals.")
    if caution := perplexity_caution([score.mean for score in scores]):
        print(caution)


def _row(score: Score) -> list[str]:
    mean = score.mean
    return [
        score.model,
        *map(_interval, (mean.top1, mean.top3, mean.top5)),
        f"{mean.saved:.1f}",
        "-" if mean.perplexity is None else f"{mean.perplexity:.1f}",
        f"{mean.unknown:.1f}",
        f"{mean.mean_ms:.2f}",
        f"{score.size_mb:.1f}",
        f"{score.memory_mb:.0f}",
    ]


def _interval(rate: Rate) -> str:
    return f"{rate.value:.1f} ({rate.low:.1f}-{rate.high:.1f})"


def _print_completion(result: Completion) -> None:
    rows = (
        [_ending(each.fragment), each.word, ", ".join(each.predictions), str(each.rank or "-")]
        for each in result.answers
    )
    print_table(("Fragment", "True word", "Predictions", "Rank"), rows, texts=3)
    total = len(result.answers)
    top1, top3 = (f"{n} of {total} ({n / total:.0%})" for n in (result.top1, result.top3))
    print(f"\n{printable(result.model)}: first {top1}, among the three {top3}")


def _ending(fragment: str, length: int = 50) -> str:
    return fragment if len(fragment) <= length else f"…{fragment[1 - length :]}"
