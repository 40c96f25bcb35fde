"""Read and write a model in either format: WordPilot's own, or ARPA."""

from collections.abc import Iterable
from pathlib import Path

from wordpilot.engine.base import arrayfile
from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.corpus.reading import DEFAULTS, ReadingOptions
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import arpa
from wordpilot.engine.ngram.training.importing import import_arpa


def load_model(path: Path, reading: ReadingOptions = DEFAULTS) -> Model:
    return Model.load(path) if arrayfile.is_model(path) else import_arpa(path, reading)


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    (arpa if is_arpa(path) else arrayfile).check_output(path, inputs)


def save_model(model: Model, path: Path) -> None:
    """A name that ends in .arpa gets that format."""
    check_output(path)
    if is_arpa(path):
        arpa.write_arpa(model, path)
    else:
        model.save(path)


def is_arpa(path: Path) -> bool:
    if path.stem.lower().endswith(".arpa") and path.suffix.lower() in (".gz", ".bz2", ".xz"):
        raise ModelError(f"Write {path.stem}, and compress it afterwards.")
    return path.suffix.lower() == ".arpa"
