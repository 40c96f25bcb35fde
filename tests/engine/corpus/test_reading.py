import bz2
import gzip
import lzma

import pytest

from wordpilot.engine import WordPilotError
from wordpilot.engine.corpus.reading import ReadingOptions, read_text

TEXT = "The café’s “special” costs £4 – naïve, but good.\nA second line follows it.\n"


@pytest.mark.parametrize(
    "data",
    [
        *(
            pytest.param(TEXT.encode(name), id=name)
            for name in (
                "utf-8",
                "utf-8-sig",
                "utf-16",
                "utf-16-le",
                "utf-16-be",
                "utf-32",
                "cp1252",
            )
        ),
        pytest.param(TEXT.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(TEXT.replace("\n", "\r").encode(), id="cr"),
        pytest.param(TEXT.replace("but", "\0but").encode() + b"\x1a", id="nul-and-ctrl-z"),
        pytest.param(gzip.compress(TEXT.encode(), mtime=0), id="gz"),
        pytest.param(bz2.compress(TEXT.encode("utf-16")), id="bz2"),
        pytest.param(lzma.compress(TEXT.encode()), id="xz"),
    ],
)
def test_every_saved_form_reads_alike(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read_text(tmp_path / "file", options=ReadingOptions(notify=[].append)) == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(bytes(range(256)) * 9, "not plain text", id="binary"),
        pytest.param(lzma.compress(TEXT.encode())[:-20], "Cannot read", id="cut-xz"),
        pytest.param(gzip.compress(TEXT.encode(), mtime=0)[:-20], "Cannot read", id="cut-gz"),
        pytest.param(gzip.compress(b"", mtime=0)[:10] + b"\xff" * 9, "Cannot read", id="bad-gz"),
        pytest.param(b"\x28\xb5\x2f\xfd" + b"\xff" * 9, "Cannot read", id="zstd"),
        pytest.param(gzip.compress(b"word " * 9000, mtime=0), "more than", id="too-large"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, data, message):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(WordPilotError, match=message):
        read_text(tmp_path / "file", most=10_000)
