"""Compare models on held-out files, or on a tenth of the text that they are trained on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import normalize

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.messages import plural
from wordpilot.engine.base.progress import Progress, portion
from wordpilot.engine.corpus.options import Block, CorpusOptions
from wordpilot.engine.corpus.sampling import Draw, lines_of
from wordpilot.engine.corpus.sources import TextSource
from wordpilot.engine.evaluation.trial import Contender, Score, Trial
from wordpilot.engine.evaluation.typist import TARGET
from wordpilot.engine.neural import catalog
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train

BUNDLED = "bundled"
COMPARED = {
    "smoothing": "{}",
    "order": "order {}",
    "coverage": "{:g}% coverage",
    "max_ngrams": "{:,} n-grams",
    "max_mb": "{:g} MB",
}
# A longer line is typed as several, which lets a source end near its limit of words.
_LONGEST_LINE = 3000  # words


@dataclass(frozen=True)
class EvaluationOptions:
    models: Sequence[Path | None] = ()  # None is the bundled one, which is also the default
    neural: bool = False  # adds a row for the first model with the neural one
    words: int = 25_000  # a source stops at the end of the line that reaches so many
    overlook: float = 0.0  # the chance that the typist misses a right chip
    phrases: bool = False  # whether a chip may hold several words, as in the window

    def __post_init__(self) -> None:
        if not 0 <= self.overlook <= 1:
            raise CorpusError("The chance of overlooking a chip must be from 0 to 1.")

    def contenders(self, trained: Sequence[Contender] = ()) -> list[Contender]:
        given = [Contender(str(path or BUNDLED), path) for path in self.models]
        found = [*trained, *given] or [Contender(BUNDLED)]
        if self.neural:
            name = f"{found[0].name} + neural {catalog.installed().name}"
            found.append(replace(found[0], name=name, neural=True))
        return found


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
    files, recipes = list(files), recipes or {}
    options, corpus = options or EvaluationOptions(), corpus or CorpusOptions()
    # What is missing or damaged is refused before the long work.
    given = (Model.load(each.model) for each in options.contenders() if each.model)
    draws = [Draw(*row) for model in given for row in model.draws.tolist()]
    reading = replace(corpus, part="held-out") if recipes else corpus
    texts = _unseen_texts(files, reading, draws, options.words, portion(progress, 0, 0.05))
    scoring = portion(progress, 0.05, 1)
    with TemporaryDirectory(prefix="wordpilot-") as folder:
        trained = [Contender(name, Path(folder, str(n))) for n, name in enumerate(recipes)]
        contenders, scores = options.contenders(trained), []
        for number, contender in enumerate(contenders):
            part = portion(scoring, number / len(contenders), (number + 1) / len(contenders))
            if contender.model and number < len(trained):
                recipe = replace(recipes[contender.name], corpus=replace(corpus, part="training"))
                train(files, recipe, portion(part, 0, 0.5)).save(contender.model)
                part = portion(part, 0.5, 1)
            trial = Trial(contender, texts, options.overlook, options.phrases)
            scores.append(trial.run_apart(part))
    return scores


def _unseen_texts(
    files: Iterable[Path | str],
    corpus: CorpusOptions,
    draws: Sequence[Draw],
    limit: int,
    progress: Progress,
) -> dict[str, list[str]]:
    """Leave out the lines that the models were trained on, unless there are no others."""
    sources = corpus.sources(files)
    for source in sources if corpus.part == "held-out" else ():
        source.check_rereadable()
    texts, left_out = _texts(sources, corpus.blocks(sources, progress, draws), limit)
    if left_out and texts:
        corpus.reading.notify(
            f"Left out {plural(left_out, 'line')} that the tables were trained on."
        )
    elif left_out:
        for source in sources:
            source.check_rereadable()
        texts, _ = _texts(sources, corpus.blocks(sources, progress), limit)
        corpus.reading.notify(
            "The tables were trained on this very text, so these figures flatter them. "
            "Give other text, or use --split."
        )
    if not texts and corpus.part == "held-out":
        raise CorpusError("The tenth that is held out has no words. A split needs more lines.")
    if not texts:
        raise CorpusError("The text has no words to predict.")
    return texts


def _texts(
    sources: Sequence[TextSource], blocks: Iterable[Block], limit: int
) -> tuple[dict[str, list[str]], int]:
    """Give the first lines of each source that has words, and how many lines were left out."""
    lines: list[list[str]] = [[] for _ in sources]
    words, left_out = [0] * len(sources), [0] * len(sources)
    for block in blocks:
        left_out[block.source] = block.left_out
        if words[block.source] >= limit:
            continue
        # An accented letter is one key, however the file stores it.
        for chunks in map(str.split, lines_of(normalize("NFC", block.sampled))):
            for start in range(0, len(chunks), _LONGEST_LINE):
                if words[block.source] < limit:
                    lines[block.source].append(" ".join(chunks[start : start + _LONGEST_LINE]))
                    words[block.source] += len(TARGET.findall(lines[block.source][-1]))
    texts: dict[str, list[str]] = {}
    for source, its_lines, count in zip(sources, lines, words, strict=True):
        if count:
            texts[source.label if source.name in texts else source.name] = its_lines
    return texts, sum(left_out)
