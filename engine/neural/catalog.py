"""The models on offer, and where they are kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.base.files import home
from wordpilot.engine.neural.layout import CONFIG, SIZES, TOKENIZER, WEIGHTS

# An installer puts built models here. The folder is only ever read.
BUNDLES = Path(str(files("wordpilot.models") / "neural"))
NO_RUNTIME = (
    "The neural model needs the onnxruntime library, which is not installed. "
    "It is not made for every system and Python: an older Python may have it."
)


@dataclass(frozen=True)
class File:
    size: int
    sha256: str


@dataclass(frozen=True)
class NeuralModel:
    name: str
    repository: str
    revision: str
    files: Mapping[str, File]
    adapter: Path | None
    disk_mb: int  # the published files and what is built from them
    memory_mb: int  # the whole program, with its window

    @property
    def folder(self) -> Path:
        """Where a download goes."""
        return home() / "neural" / self.name

    @property
    def built(self) -> Path:
        """Where the model runs from."""
        return BUNDLES / self.name if self.is_bundled else self.folder

    @property
    def cache(self) -> Path:
        """Where what is worked out for other tables may be written."""
        return home() / "neural" / "cache" if self.is_bundled else self.folder

    @property
    def download_bytes(self) -> int:
        return sum(file.size for file in self.files.values())

    @property
    def is_bundled(self) -> bool:
        return (BUNDLES / self.name / SIZES).exists()

    @property
    def is_installed(self) -> bool:
        # The weights arrive last.
        return self.is_bundled or (self.folder / WEIGHTS).exists()


_TOKENIZER = File(2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c")

STANDARD = NeuralModel(
    name="135M",
    repository="HuggingFaceTB/SmolLM2-135M",
    revision="93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    files={
        CONFIG: File(704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"),
        TOKENIZER: _TOKENIZER,
        WEIGHTS: File(
            269_060_552, "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"
        ),
    },
    adapter=Path(str(files("wordpilot.models") / "adapter-135M.safetensors")),
    disk_mb=430,
    memory_mb=460,
)
LARGE = NeuralModel(
    name="360M",
    repository="HuggingFaceTB/SmolLM2-360M",
    revision="f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    files={
        CONFIG: File(689, "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a"),
        TOKENIZER: _TOKENIZER,
        WEIGHTS: File(
            723_674_912, "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f"
        ),
    },
    adapter=None,
    disk_mb=1130,
    memory_mb=700,
)
MODELS = {model.name: model for model in (STANDARD, LARGE)}


def has_runtime() -> bool:
    """pyproject.toml leaves onnxruntime out where it has no wheels."""
    return find_spec("onnxruntime") is not None


def require_runtime() -> None:
    if not has_runtime():
        raise NeuralError(NO_RUNTIME)


def installed(name: str | None = None) -> NeuralModel:
    """Give the model with this name, or else the largest that is bundled or downloaded."""
    if name is not None and name not in MODELS:
        raise NeuralError(f"There is no neural model {name}. Choose {' or '.join(MODELS)}.")
    require_runtime()
    for model in reversed(MODELS.values()):
        if name in (None, model.name) and model.is_installed:
            return model
    command = "wordpilot download" + (f" --size {name}" if name else "")
    raise NeuralError(f"The neural model has not been downloaded. Run `{command}`.")
