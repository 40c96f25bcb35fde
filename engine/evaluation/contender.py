"""A model that is to be scored, and what can be told of it."""

from dataclasses import dataclass
from pathlib import Path

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.language.choice import chosen_languages
from wordpilot.engine.neural import catalog
from wordpilot.engine.ngram.model import Model


@dataclass(frozen=True)
class Description:
    language: str  # a tag
    is_bundled: bool
    words: int
    ngrams: list[int]  # of each order, from 1
    class_ngrams: int
    file_bytes: int
    is_compressed: bool
    neural: str | None  # that model's name
    neural_bytes: int  # of its download, which is not compressed


@dataclass(frozen=True)
class Contender:
    name: str
    model: Path | None = None  # None is the bundled one
    language: str | None = None  # in place of a model
    neural: bool = False

    @property
    def tables(self) -> Path:
        return chosen_languages(self.model, self.language)[0].tables

    def load(self) -> Assistant:
        assistant = Assistant.load(self.model, self.neural, language=self.language)
        if self.neural:
            assistant.lexicon.pack.require_neural_model()
        return assistant

    def described(self) -> Description:
        model = Model.load(path := self.tables)
        size, neural = path.stat().st_size, catalog.installed() if self.neural else None
        return Description(
            language=model.pack.tag,
            is_bundled=path == model.pack.tables,
            words=model.vocabulary.word_count,
            ngrams=model.words.sizes,
            class_ngrams=sum(model.classes.table.sizes) if model.classes else 0,
            file_bytes=size,
            is_compressed=size < 0.95 * model.file_bytes(),  # Older files lack a few bytes.
            neural=neural.name if neural else None,
            neural_bytes=neural.download_bytes if neural else 0,
        )
