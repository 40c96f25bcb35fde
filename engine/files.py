"""Where the user's data lives, and how a file is replaced safely."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("WORDPILOT_HOME") or user_data_path("wordpilot", appauthor=False))


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write all of `content`, or leave what was at `path` untouched."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        partial.touch(mode)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
