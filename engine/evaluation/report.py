"""The report on a comparison of models, or on their completions."""

import os
import platform
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from wordpilot.engine.base.messages import plural
from wordpilot.engine.evaluation.comparison import Comparison
from wordpilot.engine.evaluation.completion import Completion
from wordpilot.engine.evaluation.examples import Example, secret_words, vetted, words_of
from wordpilot.engine.evaluation.figures import perplexity_caution, wilson
from wordpilot.engine.ngram.training import DEFAULT_NGRAMS, TrainingOptions
from wordpilot.engine.reporting.page import write_page
from wordpilot.engine.reporting.vetting import HIDDEN, masked

MOST_FRAGMENTS = 200
_SMOOTHINGS = {"kneser-ney": "Kneser-Ney", "katz": "Katz", "stupid-backoff": "Stupid Backoff"}


def write_report(results: Comparison | Sequence[Completion], path: Path) -> None:
    """Take what `compare` or `complete` gives."""
    if isinstance(results, Comparison):
        recipes = [_in_words(recipe) for recipe in results.recipes.values()]
        machine = f"{platform.system()} on {platform.machine()}, with "
        values = vars(results) | {"recipes": recipes, "today": date.today()}
        values["caution"] = perplexity_caution([score.mean for score in results.scores])
        cores = plural(os.cpu_count() or 1, "processor")
        write_page("report-models.html", path, machine=machine + cores, **values)
    elif results and isinstance(results[0], Completion):
        count = len(results[0].answers)
        write_page(
            "report-completions.html",
            path,
            results=results,
            top1=[wilson(each.top1 / count, count) for each in results],
            top3=[wilson(each.top3 / count, count) for each in results],
            examples=_examples(results),
            today=date.today(),
        )
    else:
        raise TypeError("A report needs what `compare` or `complete` gives.")


def _in_words(recipe: TrainingOptions) -> str:
    limit = recipe.max_ngrams or (None if recipe.max_mb else DEFAULT_NGRAMS)
    weights = ", ".join(f"{pattern} times {weight:g}" for pattern, weight in recipe.weights.items())
    parts = [f"{_SMOOTHINGS[recipe.smoothing]} smoothing", f"order {recipe.order}"]
    parts += [f"at most {limit:,} n-grams"] if limit else []
    parts += [f"at most {recipe.max_mb:g} MB"] if recipe.max_mb else []
    unusual = {
        "coverage": f"the words that cover {recipe.coverage:g}% of the text",
        "min_counts": f"least counts {', '.join(map(str, recipe.min_counts))} from bigrams up",
        "min_sources": f"unlisted words only if {recipe.min_sources} sources have them",
        "weights": f"weights {weights}",
        "exclusions": f"no word of {', '.join(Path(each).name for each in recipe.exclusions)}",
        "classes": "no word classes",
        "class_words": f"classes shaped by {recipe.class_words:,} words",
    }
    usual = TrainingOptions()
    changed = [text for key, text in unusual.items() if getattr(recipe, key) != getattr(usual, key)]
    return "; ".join(parts + changed)


def _examples(results: Sequence[Completion]) -> list[Example]:
    """The first fragments, with their secrets hidden. One line may mark another as a secret."""
    answers = results[0].answers
    lines = masked("\n".join(f"{each.fragment} {each.word}" for each in answers)).split("\n")
    shown = [result.answers[:MOST_FRAGMENTS] for result in results]
    suggested = {text for each in shown for answer in each for text in answer.predictions}
    secret = secret_words(suggested, [each.description.language for each in results], [])
    written = words_of(f"{each.fragment} {each.word}" for each in answers)
    secret = (secret | written) - words_of(lines)
    examples = []
    for line, *replies in zip(lines, *shown, strict=False):
        fragment, _, word = line.rpartition(" ")
        before = f"{replies[0].fragment} "
        offers = [vetted(before, each.predictions, secret) for each in replies]
        if word == HIDDEN:
            offers = [[HIDDEN] * len(each) for each in offers]
        examples.append(Example(replies[0].source, f"{fragment} ", "", word, offers))
    return examples
