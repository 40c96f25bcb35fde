"""Write a result without ever replacing someone's text."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.base.files import write_whole

_HEAD_BYTES = 300


def check_replaceable(path: Path, signature: bytes, kind: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before the long work, a place that is unusable or holds another kind of file."""
    try:
        TemporaryFile(dir=path.parent).close()
        if not path.exists():
            return
        if any(other.exists() and path.samefile(other) for other in inputs):
            raise WordPilotError(f"{path} is also an input, so it is not replaced.")
        if path.is_file():
            with path.open("rb") as file:
                if not (head := file.read(_HEAD_BYTES)) or signature in head:
                    return
    except OSError as error:
        raise _unwritable(path, error) from error
    raise WordPilotError(f"{path} is not {kind}, so it is not replaced.")


def write_output(path: Path, content: bytes, mode: int = 0o666) -> None:
    try:
        write_whole(path, content, mode)
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> WordPilotError:
    return WordPilotError(f"Cannot write {path}: {error.strerror}.")
