"""Score one model, in a process of its own: only there is the memory in use all its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import psutil

from wordpilot.engine.base.child import Child
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.evaluation.contender import Contender, Description
from wordpilot.engine.evaluation.figures import Figures, fit, summed_up
from wordpilot.engine.evaluation.typist import CHIPS, TARGET, Typist

_WORDS_A_REPORT = 100


@dataclass(frozen=True)
class Score:
    model: str
    mean: Figures
    sources: dict[str, Figures]
    size_mb: float
    memory_mb: float
    description: Description
    training_seconds: float | None = None  # where it was trained for this score


@dataclass(frozen=True)
class Trial:
    contender: Contender
    texts: Mapping[str, list[str]]  # lines, by source
    overlook: float
    phrases: bool = False
    prompts: Sequence[str] = ()  # texts whose suggestions are wanted too

    def run_apart(self, progress: Progress) -> tuple[Score, list[list[str]]]:
        return Child(self.run).result(progress)

    def run(self, progress: Progress) -> tuple[Score, list[list[str]]]:
        contender, process = self.contender, psutil.Process()
        assistant = contender.load()
        total = sum(len(TARGET.findall(line)) for lines in self.texts.values() for line in lines)
        done = memory = 0
        results = {}
        for name, lines in self.texts.items():
            typist = Typist(assistant, self.overlook, self.phrases)
            for _ in (word for line in lines for word in typist.type(line)):
                if (done := done + 1) % _WORDS_A_REPORT == 0 or done == total:
                    memory = max(memory, process.memory_info().rss)
                    progress(done, total, f"Scoring {contender.name}")
            results[name] = typist.typing, fit(assistant.lexicon, lines)
        # The neural source ranks words, but gives no distribution over the tables' tokens.
        has_perplexity = assistant.lexicon.model.sums_to_one and not contender.neural
        description = contender.described()
        score = Score(
            model=contender.name,
            mean=summed_up(list(results.values()), has_perplexity=has_perplexity),
            sources={
                name: summed_up([result], has_perplexity=has_perplexity)
                for name, result in results.items()
            },
            size_mb=(description.file_bytes + description.neural_bytes) / 1e6,
            memory_mb=memory / 1e6,
            description=description,
        )
        offers = (assistant.suggest(text, CHIPS, self.phrases) for text in self.prompts)
        return score, [[each.text for each in offer] for offer in offers]
