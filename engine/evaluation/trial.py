"""Score one model, in a process of its own: only there is the memory in use all its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import psutil

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.base.child import Child
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.evaluation.figures import Figures, fit, summed_up
from wordpilot.engine.evaluation.typist import TARGET, Typist
from wordpilot.engine.language.english import TABLES
from wordpilot.engine.neural import catalog

_WORDS_A_REPORT = 100


@dataclass(frozen=True)
class Contender:
    name: str
    model: Path | None = None  # None is the bundled one
    neural: bool = False

    def load(self) -> Assistant:
        assistant = Assistant.load(self.model, neural=self.neural)
        if self.neural:
            assistant.lexicon.pack.require_neural_model()
        return assistant

    def file_bytes(self) -> int:
        tables = (self.model or TABLES).stat().st_size
        return tables + (catalog.installed().download_bytes if self.neural else 0)


@dataclass(frozen=True)
class Score:
    model: str
    mean: Figures
    sources: dict[str, Figures]
    size_mb: float
    memory_mb: float


@dataclass(frozen=True)
class Trial:
    contender: Contender
    texts: Mapping[str, list[str]]  # lines, by source
    overlook: float
    phrases: bool = False

    def run_apart(self, progress: Progress) -> Score:
        return Child(self.run).result(progress)

    def run(self, progress: Progress) -> Score:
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
        return Score(
            model=contender.name,
            mean=summed_up(list(results.values()), has_perplexity=has_perplexity),
            sources={
                name: summed_up([result], has_perplexity=has_perplexity)
                for name, result in results.items()
            },
            size_mb=contender.file_bytes() / 1e6,
            memory_mb=memory / 1e6,
        )
