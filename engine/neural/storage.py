"""Look after a downloaded model's folder: check it, build its graph, remove it."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock

from wordpilot.engine.base.child import Child
from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.base.files import write_whole
from wordpilot.engine.base.progress import Progress
from wordpilot.engine.neural.catalog import File, NeuralModel, require_runtime
from wordpilot.engine.neural.layout import GRAPH, OPENINGS, PACKED, SIZES, TOKENIZER

# Raise this when the graph changes, and every copy is built again.
_BUILD_VERSION = 3
_MANIFEST = "built.json"
_TO_RUN = (TOKENIZER, GRAPH, PACKED)
_CHUNK_BYTES = 1 << 20


@contextmanager
def locked(model: NeuralModel) -> Iterator[None]:
    """Keep other running copies out of the model's folder."""
    try:
        model.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{model.folder}.lock"):
            yield
    except OSError as error:
        raise NeuralError(f"Cannot use the folder {model.folder}: {error.strerror}.") from error


def is_intact(path: Path, expected: File) -> bool:
    if not path.is_file() or path.stat().st_size != expected.size:
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == expected.sha256


def prepare(model: NeuralModel) -> None:
    """See that the built files are whole and current, building them again if they are not."""
    require_runtime()
    if model.is_bundled:
        _check_bundle(model.built)
        return
    with locked(model):
        with suppress(OSError, ValueError):
            if json.loads((model.folder / _MANIFEST).read_bytes()) == _manifest(model):
                return
        for name, file in model.files.items():
            if not is_intact(model.folder / name, file):
                raise NeuralError(
                    f"The neural model's file {model.folder / name} is damaged. Download it again."
                )
        _build(model)
        write_whole(model.folder / _MANIFEST, json.dumps(_manifest(model)).encode())


def remove(model: NeuralModel) -> None:
    with locked(model):
        shutil.rmtree(model.folder)


def copy_for_bundle(model: NeuralModel, bundles: Path) -> None:
    """Copy what a downloaded model needs to run into a folder that will be `catalog.BUNDLES`."""
    prepare(model)
    paths = [model.folder / name for name in _TO_RUN]
    paths += model.folder.glob(OPENINGS.format("*"))
    target = bundles / model.name
    target.mkdir(parents=True)
    for path in paths:
        shutil.copyfile(path, target / path.name)
    (target / SIZES).write_text(json.dumps({path.name: path.stat().st_size for path in paths}))


def _check_bundle(bundle: Path) -> None:
    """Sizes show an install that was cut short, and cost nothing to read."""
    with suppress(OSError, ValueError):
        sizes = json.loads((bundle / SIZES).read_bytes())
        if all((bundle / name).stat().st_size == size for name, size in sizes.items()):
            return
    raise NeuralError(f"The neural model in {bundle} is damaged. Install WordPilot again.")


def _build(model: NeuralModel) -> None:
    """Build in another process: here it would stall typing, and keep 50 MB for good."""
    try:
        Child(partial(_build_here, model.folder, model.adapter)).result()
    except Exception as error:
        reason = str(error).rstrip(".") or type(error).__name__
        raise NeuralError(f"Cannot build the neural model in {model.folder} ({reason}).") from error


def _build_here(folder: Path, adapter: Path | None, progress: Progress) -> None:
    from wordpilot.engine.neural.graph import build

    build(folder, adapter, folder)


def _manifest(model: NeuralModel) -> dict[str, int]:
    paths = [model.folder / name for name in _TO_RUN]
    paths += [model.adapter] if model.adapter else []
    return {"version": _BUILD_VERSION} | {path.name: _crc32(path) for path in paths}


def _crc32(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            checksum = zlib.crc32(chunk, checksum)
    return checksum
