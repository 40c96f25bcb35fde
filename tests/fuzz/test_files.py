"""A user's file of any kind, however it was damaged, is read or refused by name."""

import bz2
import gzip
import lzma
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_LZMA, ZipFile, ZipInfo

import docx
import pytest
from fuzzing import runs, texts
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.corpus.sources import find_sources
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.draftfile import Snapshot
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.evaluation.comparison import EvaluationOptions
from wordpilot.engine.evaluation.completion import complete

pytestmark = [
    pytest.mark.fuzz,
    pytest.mark.filterwarnings("ignore::wordpilot.engine.corpus.reading.ReadingWarning"),
]

TEXT = "# Café\n\nThe *ferry* leaves at [noon](x).\n".encode()


def zipped(method):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("é/a.txt"), TEXT, method)
    return file.getvalue()


def word_document():
    document = docx.Document()
    document.add_paragraph(TEXT.decode())
    document.save(file := BytesIO())
    return file.getvalue()


FILES = {
    "a.gz": gzip.compress(TEXT, mtime=0),
    "a.bz2": bz2.compress(TEXT),
    "a.xz": lzma.compress(TEXT),
    "a.zst": b"\x28\xb5\x2f\xfd" + TEXT,
    "a.zip": zipped(ZIP_DEFLATED),
    "b.zip": zipped(ZIP_LZMA),
    "a.docx": word_document(),
    "a.md": TEXT,
}


@runs(2)
@given(st.sampled_from(list(FILES)), st.data())
def test_any_damage_to_a_packed_file(tmp_path, name, data):
    content = bytearray(FILES[name])
    for _ in range(data.draw(st.integers(1, 3))):
        content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (tmp_path / name).write_bytes(content)
    try:
        for source in find_sources([tmp_path / name]):
            assert all(block.encode().endswith(b"\n") for block, _ in source.blocks())
    except WordPilotError as error:
        assert name in str(error)  # noqa: PT017


@runs(0.5)
@given(
    st.sampled_from(["a.csv", "a.tsv", "a.txt"]), texts([*'\n\n,;\t" ', "a b", "text", "word"], 20)
)
def test_any_quiz(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    # A quiz that is read stops at the missing model.
    with pytest.raises(WordPilotError, match=r"Cannot read|Line \d|no fragments|not plain"):
        complete([tmp_path / name], EvaluationOptions([tmp_path / "absent"]))


@runs(0.5)
@given(texts(), st.sampled_from(["utf-8-sig", "utf-8", "utf-16", "utf-32", "cp1251"]), st.binary())
def test_any_file_that_opens_is_saved_unchanged_from_its_draft(tmp_path, text, encoding, junk):
    path, content = tmp_path / "a.txt", text.encode(encoding, "ignore") + junk[:3]
    path.write_bytes(content)
    file = None
    with suppress(WordPilotError):
        file, shown = TextFile.open(path)
    if file:
        draftfile.write(tmp_path / "draft", Snapshot(shown, 0, file))
        snapshot = draftfile.read(tmp_path / "draft")
        snapshot.file.save(snapshot.text)
        assert path.read_bytes() == content
