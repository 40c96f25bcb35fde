"""Fetch a model's published files. This is the only code that uses the network."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import requests

from wordpilot.engine.errors import NeuralError
from wordpilot.engine.neural.catalog import NeuralModel
from wordpilot.engine.neural.storage import is_intact, locked, prepare

_CHUNK_BYTES = 1 << 18
_TIMEOUT_SECONDS = 20

# Hears of each further number of bytes. It cancels the download by raising.
Progress = Callable[[int], object]


def install(model: NeuralModel, progress: Progress, source: Path | None = None) -> None:
    """Download the model, or copy it from the folder `source`; then make it ready to run."""
    if model.is_bundled:
        return
    with locked(model):
        for name, file in model.files.items():
            if is_intact(model.folder / name, file):
                progress(file.size)
            elif shutil.disk_usage(model.folder).free < model.disk_mb * 1e6:
                raise NeuralError(
                    f"The disk is too full: the model needs {model.disk_mb} MB in {model.folder}."
                )
            else:
                _fetch(model, name, progress, source)
    prepare(model)


def _fetch(model: NeuralModel, name: str, progress: Progress, source: Path | None) -> None:
    partial = model.folder / "download.part"
    try:
        with partial.open("wb") as file:
            for chunk in _copy(source / name) if source else _download(model, name):
                progress(file.write(chunk))
        if not is_intact(partial, model.files[name]):
            origin = source / name if source else f"The downloaded {name}"
            raise NeuralError(
                f"{origin} is damaged, or is not {model.repository}'s: its checksum is wrong."
            )
        partial.replace(model.folder / name)
    finally:
        partial.unlink(missing_ok=True)


def _download(model: NeuralModel, name: str) -> Iterator[bytes]:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{model.repository}/resolve/{model.revision}/{name}"
    try:
        with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
            if not reply.ok:
                raise NeuralError(f"{hub} refused the download ({reply.status_code}). Try later.")
            yield from reply.iter_content(_CHUNK_BYTES)
    except requests.RequestException as error:
        raise NeuralError(
            f"The download from {hub} failed. Check your internet connection, and try again."
        ) from error


def _copy(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk
    except OSError as error:
        raise NeuralError(f"Cannot read {path}: {error.strerror}.") from error
