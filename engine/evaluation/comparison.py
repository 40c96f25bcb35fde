"""Compare models on held-out files, or on a tenth of the text that they are trained on."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress, portion
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Draw
from wordpilot.engine.evaluation.contender import Contender
from wordpilot.engine.evaluation.examples import Example, chosen_examples, with_suggestions
from wordpilot.engine.evaluation.texts import Text, by_name, training_amounts, unseen_texts
from wordpilot.engine.evaluation.trial import Score, Trial
from wordpilot.engine.neural import catalog
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.reporting.sizes import compressed_bytes, compression

BUNDLED = "bundled"
COMPARED = {
    "smoothing": "{}",
    "order": "order {}",
    "coverage": "{:g}% coverage",
    "max_ngrams": "{:,} n-grams",
    "max_mb": "{:g} MB",
}


@dataclass(frozen=True)
class EvaluationOptions:
    models: Sequence[Path | None] = ()  # None is the bundled one, which is also the default
    neural: bool = False  # adds a row for the first model with the neural one
    words: int = 25_000  # a source stops at the end of the line that reaches so many
    overlook: float = 0.0  # the chance that the typist misses a right chip
    phrases: bool = False  # whether a chip may hold several words, as in the window
    languages: Sequence[str] = ()  # each adds a row for that language's tables

    def __post_init__(self) -> None:
        if not 0 <= self.overlook <= 1:
            raise CorpusError("The chance of overlooking a suggestion must be from 0 to 1.")

    def contenders(self, trained: Sequence[Contender] = ()) -> list[Contender]:
        given = [Contender(str(path or BUNDLED), path) for path in self.models]
        given += [Contender(f"language {tag}", language=tag) for tag in self.languages]
        found = [*trained, *given] or [Contender(BUNDLED)]
        if self.neural:
            name = f"{found[0].name} + neural {catalog.installed().name}"
            found.append(replace(found[0], name=name, neural=True))
        return found


@dataclass(frozen=True)
class SourceUse:
    name: str
    file_bytes: int
    compression: str
    scored_lines: int
    scored_words: int
    training_lines: int
    training_words: int


@dataclass(frozen=True)
class Comparison:
    """The scores, with all that a report on them needs."""

    scores: list[Score]  # first those of the `recipes`
    options: EvaluationOptions
    corpus: CorpusOptions
    recipes: Mapping[str, TrainingOptions]
    notice: str  # on lines that a model was trained on
    sources: list[SourceUse] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)


def recipes(**settings: Any) -> dict[str, TrainingOptions]:
    """Name each combination of the settings. Those in COMPARED are lists of values to try."""
    settings = {"smoothing": [TrainingOptions.smoothing]} | settings
    compared = {name: settings.pop(name) for name in COMPARED if name in settings}
    found = {}
    for values in product(*compared.values()):
        chosen = dict(zip(compared, values, strict=True))
        label = ", ".join(COMPARED[name].format(value) for name, value in chosen.items())
        found[label] = TrainingOptions(**settings, **chosen)
    return found


def evaluate(
    files: Iterable[Path | str],
    options: EvaluationOptions | None = None,
    corpus: CorpusOptions | None = None,
    recipes: Mapping[str, TrainingOptions] | None = None,
    progress: Progress | None = None,
) -> list[Score]:
    """Score each model on the files.

    With `recipes`, a model is first trained by each on nine lines in ten of `corpus`, and all
    are scored on the tenth.
    """
    return compare(files, options, corpus, recipes, progress, for_report=False).scores


def compare(
    files: Iterable[Path | str],
    options: EvaluationOptions | None = None,
    corpus: CorpusOptions | None = None,
    recipes: Mapping[str, TrainingOptions] | None = None,
    progress: Progress | None = None,
    *,
    for_report: bool = True,
) -> Comparison:
    """Do as `evaluate` does, and read the files again for what else a report shows."""
    files, recipes = list(files), recipes or {}
    options, corpus = options or EvaluationOptions(), corpus or CorpusOptions()
    # What is missing or damaged is refused before the long work.
    own = (each for each in options.contenders() if each.model or each.language)
    draws = [Draw(*row) for each in own for row in Model.load(each.tables).draws.tolist()]
    sources = corpus.sources(files)
    for source in sources if recipes or for_report else ():
        source.check_rereadable()
    reading = replace(corpus, part="held-out") if recipes else corpus
    texts, notice = unseen_texts(sources, reading, draws, options.words, portion(progress, 0, 0.05))
    named = by_name(texts)
    examples = chosen_examples(named, corpus) if for_report else []
    lines = {name: text.lines for name, text in named.items()}
    prompts = [each.before + each.typed for each in examples]
    scoring, scores, offers = portion(progress, 0.05, 0.95 if for_report else 1), [], []
    with TemporaryDirectory(prefix="wordpilot-") as folder:
        trained = [Contender(name, Path(folder, str(n))) for n, name in enumerate(recipes)]
        contenders = options.contenders(trained)
        for number, contender in enumerate(contenders):
            part = portion(scoring, number / len(contenders), (number + 1) / len(contenders))
            seconds = None
            if contender.model and number < len(trained):
                recipe = replace(recipes[contender.name], corpus=replace(corpus, part="training"))
                began = time.perf_counter()
                train(files, recipe, portion(part, 0, 0.5)).save(contender.model)
                seconds, part = time.perf_counter() - began, portion(part, 0.5, 1)
            trial = Trial(contender, lines, options.overlook, options.phrases, prompts)
            score, offered = trial.run_apart(part)
            scores.append(replace(score, training_seconds=seconds))
            offers.append(offered)
    comparison = Comparison(scores, options, corpus, recipes, notice)
    if not for_report:
        return comparison
    amounts = [(0, 0)] * len(texts)
    if recipes:
        amounts = training_amounts(sources, corpus, portion(progress, 0.95, 1))
    tags = [score.description.language for score in scores]
    return replace(
        comparison,
        sources=list(map(_use, texts, amounts)),
        examples=with_suggestions(examples, offers, tags, sources),
    )


def _use(text: Text, training: tuple[int, int]) -> SourceUse:
    source = text.source
    state = compression(source.size, compressed_bytes(source))
    return SourceUse(source.name, source.size, state, len(text.lines), text.words, *training)
