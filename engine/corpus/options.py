"""Which text of the user's files makes up a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions
from wordpilot.engine.corpus.sampling import Draw, Part, Sample, Sampler
from wordpilot.engine.corpus.sources import TextSource, by_pattern, find_sources
from wordpilot.engine.documents.filekinds import Kind

MAX_CHARACTERS = 4_000_000_000


@dataclass(frozen=True)
class Block:
    """Some lines of one source."""

    source: int
    text: str
    sampled: str
    draw: Draw
    left_out: int  # the source's lines so far that an earlier draw took


@dataclass(frozen=True)
class CorpusOptions:
    only: Sequence[str] = ()  # patterns of file name
    samples: Mapping[str, Sample] = field(default_factory=dict)  # by pattern of file name
    seed: int = 0
    cleaning: Cleaning = field(default_factory=Cleaning)
    part: Part = "all"
    reading: ReadingOptions = DEFAULTS

    def sources(self, files: Iterable[Path | str]) -> list[TextSource]:
        return find_sources(files, self.only, self.reading)

    def blocks(
        self, sources: Sequence[TextSource], progress: Progress, earlier: Iterable[Draw] = ()
    ) -> Iterator[Block]:
        """Stream the sources, each in turn. No line of the `earlier` draws is sampled."""
        _check_size(sum(source.size for source in sources if source.kind is Kind.TEXT))
        samples = by_pattern(sources, self.samples, Sample())
        by_fingerprint: dict[int, set[Draw]] = defaultdict(set)
        for draw in earlier:
            by_fingerprint[draw.fingerprint].add(draw)
        total = sum(source.size for source in sources) or 1
        done = characters = 0
        for number, (source, sample) in enumerate(zip(sources, samples, strict=True)):
            progress(done, total, f"Reading {source.name}")
            sampler = Sampler(source, sample, self.seed, self.part, by_fingerprint)
            for text, read in source.blocks(self.cleaning.in_blocks):
                _check_size(characters := characters + len(text))
                sampled = sampler.take(text)
                yield Block(number, text, sampled, sampler.draw, sampler.left_out)
                progress(done + min(read, source.size), total, f"Reading {source.name}")
            done += source.size


def _check_size(size: int) -> None:
    if size > MAX_CHARACTERS:
        raise CorpusError(
            f"The files hold more than {MAX_CHARACTERS / 1e9:g} GB of text. Use a part."
        )
