"""Fetch a model's published files. This is the only code that uses the network."""

import os
import shutil
import ssl
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO
from urllib.request import getproxies

import httpx2
from huggingface_hub import close_session, constants, get_session
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils import http_stream_backoff
from socksio import SOCKSError

from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.neural.catalog import NeuralModel, require_runtime
from wordpilot.engine.neural.storage import is_intact, locked, prepare

_CHUNK_BYTES = 1 << 18
_FRUITLESS_TRIES = 5
_CUTS = (httpx2.TimeoutException, httpx2.ReadError, httpx2.WriteError, httpx2.RemoteProtocolError)

# Hears of each further number of bytes, which is negative if a file must start again.
# It cancels the download by raising.
OnBytes = Callable[[int], object]


def install(model: NeuralModel, progress: OnBytes, source: Path | None = None) -> None:
    """Download the model, or copy it from the folder `source`; then make it ready to run.

    A download that is cancelled or fails goes on next time from where it stopped.
    """
    if model.is_bundled:
        return
    require_runtime()
    with locked(model):
        for name, file in model.files.items():
            if is_intact(model.folder / name, file):
                progress(file.size)
            else:
                _require_room(model)
                _fetch(model, name, progress, source)
    prepare(model)


def _require_room(model: NeuralModel) -> None:
    used = sum(path.stat().st_size for path in model.folder.iterdir())
    if shutil.disk_usage(model.folder).free + used < model.disk_mb * 1e6:
        raise NeuralError(
            f"The disk is too full: the model needs {model.disk_mb} MB in {model.folder}."
        )


def _fetch(model: NeuralModel, name: str, progress: OnBytes, source: Path | None) -> None:
    partial = model.folder / f"{name}.part"
    if source:
        _copy(source / name, partial, progress)
    else:
        _download(model, name, partial, progress)
    if not is_intact(partial, model.files[name]):
        partial.unlink()
        origin = source / name if source else f"The downloaded {name}"
        raise NeuralError(
            f"{origin} is damaged, or is not {model.repository}'s: its checksum is wrong."
        )
    partial.replace(model.folder / name)


def _copy(path: Path, partial: Path, progress: OnBytes) -> None:
    try:
        original = path.open("rb")
    except OSError as error:
        raise NeuralError(f"Cannot read {path}: {error.strerror}.") from error
    with original, partial.open("wb") as file:
        while chunk := original.read(_CHUNK_BYTES):
            progress(file.write(chunk))


def _download(model: NeuralModel, name: str, partial: Path, progress: OnBytes) -> None:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{model.repository}/resolve/{model.revision}/{name}"
    reported = 0

    def report(position: int, step: int = _CHUNK_BYTES) -> None:
        """A report for each packet would keep the window busy."""
        nonlocal reported
        if abs(position - reported) >= step:
            progress(position - reported)
            reported = position

    try:
        _start_client()
        with partial.open("ab") as file:
            report(file.tell(), step=0)
            _resume(url, file, model.files[name].size, report)
            report(file.tell(), step=0)
    except (
        httpx2.HTTPError,
        httpx2.InvalidURL,
        OfflineModeIsEnabled,
        SOCKSError,
        ValueError,  # a proxy's address that the client cannot use
    ) as error:
        raise NeuralError(f"The download from {_host(hub)} failed: {_cause(error)}") from error
    finally:
        # The next try reads the proxy and certificate settings afresh.
        close_session()


def _start_client() -> None:
    try:
        get_session()
    except OSError as error:
        reason = error.strerror or error
        raise NeuralError(f"Cannot read the certificates in SSL_CERT_FILE: {reason}.") from error


def _resume(url: str, file: BinaryIO, size: int, report: Callable[[int], None]) -> None:
    """Ask for the rest of the file, and again after each cut.

    This is the layer of Hugging Face's client that retries. The one above it, `hf_hub_download`,
    throws an unfinished file away, and sends the user's token and facts about the computer.
    """
    furthest, fruitless = file.tell(), 0
    # With no connection at all, say so at once. Wait for one that was there and has dropped.
    retried: tuple[type[Exception], ...] = _CUTS
    while file.tell() < size:
        with http_stream_backoff(
            "GET",
            url,
            headers={"Accept-Encoding": "identity", "Range": f"bytes={file.tell()}-"},
            timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
            retry_on_exceptions=retried,
        ) as reply:
            reply.raise_for_status()
            if reply.status_code != httpx2.codes.PARTIAL_CONTENT:
                file.truncate(file.seek(0))
            try:
                for chunk in reply.iter_bytes():
                    file.write(chunk)
                    report(file.tell())
                    if file.tell() > size:
                        break
                return
            except _CUTS:
                fruitless = 0 if file.tell() > furthest else fruitless + 1
                furthest = max(furthest, file.tell())
                retried = (*_CUTS, httpx2.ConnectError)
                if fruitless == _FRUITLESS_TRIES:
                    raise


def _host(url: str) -> str:
    """Leave out any password."""
    return url.rpartition("@")[2].removeprefix("https://").removeprefix("http://")


def _cause(error: BaseException) -> str:
    if isinstance(reply := getattr(error, "response", None), httpx2.Response):
        advice = " Try later." if reply.status_code == 429 or reply.is_server_error else ""
        return f"it was refused ({reply.status_code} {reply.reason_phrase}).{advice}"
    root = error
    while not isinstance(root, ssl.SSLError) and (deeper := root.__cause__ or root.__context__):
        root = deeper
    if isinstance(root, ssl.SSLCertVerificationError):
        return f"this computer does not trust its certificate ({root.verify_message})."
    reason = str(error).rstrip(".") or type(error).__name__
    if not isinstance(error, httpx2.TransportError | SOCKSError):
        return f"{reason}."
    proxies = {_host(url) for kind, url in getproxies().items() if kind in ("all", "http", "https")}
    proxy = f" and your proxy ({', '.join(sorted(proxies))})" if proxies else ""
    return f"{reason}. Check your internet connection{proxy}, and try again."
