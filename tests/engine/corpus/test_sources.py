import bz2
import gzip
import lzma
import stat
import tarfile
from zipfile import ZipInfo

import pytest
from documents import mailbox, message, open_document, read, word_document, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.corpus import options
from wordpilot.engine.corpus.options import CorpusOptions

READ = {
    "a.zip": word_document("<w:p><w:r><w:t>Word</w:t></w:r></w:p>"),
    "b.txt": open_document("<text:p>Writer</text:p>"),
    "c.doc": rb"{\rtf1 Rich}",
    "d.txt": b"<!DOCTYPE html><p>Page",
    "e": mailbox(message("Mail")),
    "f.md.gz": gzip.compress(b"# *Marked*"),
    "g.docx": b"Plain",
    "h.gz": b"Unpacked",
    "Minutes 3.5.2020": b"Dated",
}
SKIPPED = {
    "k.txt": (b"%PDF-1.4\n", "a PDF"),
    "l.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "an old Word"),
    "m.odt": (
        zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
        "spreadsheet",
    ),
    "n.txt": (b'<?xml version="1.0"?><a/>', "XML"),
    "o.py": (b"import os", "a .py file"),
    "p.docx": (b"PK\x03\x04 cut", "damaged"),
    "q.docx": (b"", "empty"),
}


@pytest.mark.parametrize("given", ["folder", "all.zip", "all.tgz"])
def test_each_file_is_read_by_its_content_or_named_with_the_cause(tmp_path, given):
    files = READ | {name: content for name, (content, _) in SKIPPED.items()}
    (tmp_path / "folder").mkdir()
    for name, content in files.items():
        (tmp_path / "folder" / name).write_bytes(content)
    (tmp_path / "all.zip").write_bytes(zipped(files))
    with tarfile.open(tmp_path / "all.tgz", "w:gz") as archive:
        archive.add(tmp_path / "folder", ".")
    lines, notices = read(tmp_path / given)
    assert sorted(lines) == "Dated Mail Marked Page Plain Rich Unpacked Word Writer".split()
    for notice, (name, (_, cause)) in zip(notices, SKIPPED.items(), strict=True):
        assert (f"{name}: " in notice, cause in notice) == (True, True)


def test_a_file_that_was_given_is_refused_for_what_it_is(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"%PDF-1.4\n")
    with pytest.raises(WordPilotError, match=r"a\.txt: it is a PDF\. Save"):
        read(tmp_path / "a.txt")


@pytest.mark.parametrize(
    "text",
    ["From Ada at 9:05\nTo Bo", "From: ada@example.org\nTo: Bo", "<3 you", "BZh is no word"],
)
def test_text_that_begins_like_another_format_is_text(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert read(tmp_path / "a.txt") == (text.split("\n"), [])


def test_a_file_over_the_limit_is_refused_before_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "MAX_CHARACTERS", 3_000_000)
    (tmp_path / "a.txt").write_text("word\n" * 700_000)
    corpus = CorpusOptions()
    with pytest.raises(WordPilotError, match="more than"):
        next(corpus.blocks(corpus.sources([tmp_path]), lambda *stage: None))


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.sampled_from([lzma.compress, bz2.compress, gzip.compress]),
    st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 3)), min_size=1, max_size=4),
)
def test_every_stream_of_a_compressed_file_is_read(tmp_path_factory, compress, streams):
    path = tmp_path_factory.mktemp("streams") / "text"
    path.write_bytes(b"".join(compress(b"word\n" * n) + bytes(4 * pad) for n, pad in streams))
    assert read(path) == (["word"] * sum(n for n, _ in streams), [])


def test_damage_after_the_first_stream_is_not_passed_over(tmp_path):
    (tmp_path / "a.xz").write_bytes(lzma.compress(b"one\n") + b"?" + lzma.compress(b"two\n"))
    with pytest.raises(WordPilotError, match="Cannot read"):
        read(tmp_path / "a.xz")


def test_a_link_in_a_zip_is_named_and_its_target_is_no_text(tmp_path):
    link = ZipInfo("b.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    (tmp_path / "a.zip").write_bytes(zipped({"a.txt": "Mine", link: "elsewhere"}))
    lines, (notice,) = read(tmp_path / "a.zip")
    assert (lines, notice.endswith("b.txt: it is a link.")) == (["Mine"], True)


def test_an_empty_file_that_was_given_is_named(tmp_path):
    (tmp_path / "a.docx").touch()
    assert read(tmp_path / "a.docx") == ([], [f"{tmp_path / 'a.docx'} is empty."])
