import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine.base.errors import DocumentError, EncodingError
from wordpilot.engine.documents import limits, lines, readings
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.documents.wordfile import WordFile

TEXT = "The café’s “special” costs £4\u00a0– naïve, but good.\nA second line follows it.\nEnd\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def mixed(text):
    return text.replace("good.\n", "good.\r\n").replace("it.\n", "it.\r")


FORMS = {
    **{
        name: lambda text, name=name: text.encode(name)
        for name in "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
    },
    "big-endian-mark": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "two-marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: mixed(text).encode(),
    "separators": lambda text: text.replace("good.\n", "good.\u2028").encode(),
    "nul": lambda text: text.replace("but", "\0but").encode(),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    "odd-byte": lambda text: text.encode("utf-16") + b"\x1a",
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "letter.txt"


@pytest.mark.parametrize("form", FORMS)
def test_a_file_keeps_its_form(path, form):
    path.write_bytes(FORMS[form](TEXT))
    file, text = TextFile.open(path)
    assert text == TEXT
    file = file.save(text)
    assert path.read_bytes() == FORMS[form](TEXT)
    edited = text.replace("second", "déjà vu") + "More"
    file.save(edited)
    assert path.read_bytes() == FORMS[form](edited)


def test_a_byte_that_is_no_character_survives_an_edit_elsewhere(path):
    data = TEXT.encode("utf-8-sig").replace(b"but", b"b\x81t")
    path.write_bytes(data)
    file, text = TextFile.open(path)
    file.save(text + "More")
    assert path.read_bytes() == data + b"More"


def test_a_short_note_with_stray_characters_is_still_text(path):
    path.write_bytes(b"Buy\0 milk\r\n\x1a")
    assert TextFile.open(path)[1] == "Buy milk\n"


RAW = st.text("ab \r\n\u2028\0\x1a\ufeff\udc81")


@given(RAW, st.text("abc\n"), st.integers(0, 20), st.integers(0, 5))
def test_any_lines_are_stored_as_they_were_or_as_edited(raw, typed, place, removed):
    text, line_end = lines.shown(raw), lines.usual_line_end(raw, "\n")
    assert lines.stored(text, raw, line_end) == raw
    edited = text[:place] + typed + text[place + removed :]
    assert lines.shown(lines.stored(edited, raw, line_end)) == edited


def test_a_character_that_does_not_fit_changes_nothing_until_utf8_is_chosen(path):
    path.write_bytes(FORMS["crlf"](TEXT))
    file, text = TextFile.open(path)
    with pytest.raises(EncodingError, match="Windows-1252, which has no “ł”"):
        file.save(text + "ł")
    assert not file.is_changed()
    file.save(text + "ł", as_utf8=True)
    assert path.read_bytes() == f"{TEXT}ł".replace("\n", "\r\n").encode()


def test_a_change_by_another_program_is_noticed(path):
    new = TextFile(path)
    assert not new.is_changed()
    file = new.save("mine")
    assert (new.is_changed(), file.is_changed()) == (True, False)
    path.write_text("ours")
    assert file.is_changed()
    path.unlink()
    assert file.is_changed()


@posix
def test_permissions_and_links_are_kept(path, tmp_path):
    path.write_text("old")
    path.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(path)
    TextFile.open(link)[0].save("new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_a_read_only_file_opens_but_is_not_replaced(path):
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(DocumentError, match="read-only"):
        TextFile.open(path)[0].save("new")
    assert path.read_text() == "old"


def test_the_longest_name_can_be_saved(tmp_path):
    assert TextFile(tmp_path / ("é" * 127)).save("text").path.read_text() == "text"


@posix
@pytest.mark.parametrize(
    ("obstacle", "message"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))", "File too large"),
        ("os.chmod('.', 0o555); os.geteuid() or os.seteuid(65534)", "Permission denied"),
    ],
)
def test_a_save_that_fails_leaves_the_old_file(path, obstacle, message):
    path.write_text("old")
    path.chmod(0o666)
    code = f"""
import os, pathlib, resource
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.documents.wordfile import WordFile
file, _ = TextFile.open(pathlib.Path("letter.txt"))
{obstacle}
try:
    file.save("new " * 9000)
except Exception as error:
    print(type(error).__name__, error)
"""
    said = subprocess.check_output([sys.executable, "-c", code], cwd=path.parent, text=True)
    path.parent.chmod(0o700)
    assert said == f"DocumentError Cannot save letter.txt: {message}.\n"
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "No such file|not found|cannot find"),
        (lambda path: path.mkdir(), "folder"),
        (lambda path: path.write_bytes(bytes(range(256)) * 9), "not plain text"),
        (lambda path: path.write_bytes(b"\r" * 500_001), "500,000 lines"),
        (lambda path: path.write_text("x" * 100_001), "without a space"),
        (lambda path: (path.touch(), os.truncate(path, limits.MAX_BYTES + 1)), "20 MB"),
        pytest.param(lambda path: os.mkfifo(path), "device", marks=posix),
    ],
)
def test_what_cannot_be_edited_is_refused(path, make, message):
    make(path)
    with pytest.raises(DocumentError, match=message):
        TextFile.open(path)


@given(st.integers(0, 120_000), st.integers(-1, 1), st.sampled_from(["", " end"]))
def test_a_stretch_is_refused_exactly_past_the_limit(start, over, rest):
    text = " " * start + "x" * (limits.LONGEST_STRETCH + over) + rest
    assert bool(limits.excess(text)) == (over > 0)


def test_the_limit_is_in_characters_whatever_bytes_they_take(path):
    text = ("語" * 99 + "\n") * 71_000
    assert not limits.excess(text)
    TextFile(path).save(text)
    assert (path.stat().st_size > 21e6, TextFile.open(path)[1] == text) == (True, True)


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp932", b"\xfa\x54 \x87\x90"),  # Each of these has another code, which Python prefers.
        ("iso2022_jp", b"\x1b$@F|K\\\x1b(J"),
        ("utf-7", b"+AGE-"),
    ],
)
def test_untouched_lines_keep_their_bytes_where_text_has_several_forms(path, encoding, line):
    assert line.decode(encoding).encode(encoding) != line
    path.write_bytes(b"one\r\n" + line + b"\r\nend")
    file, text = TextFile.open(path, encoding)
    file.save(text.replace("one", "1\n2"))
    assert path.read_bytes() == b"1\r\n2\r\n" + line + b"\r\nend"


@given(st.sampled_from(list(readings.samples(b"a"))), st.binary(max_size=30), st.text("ab\n"))
def test_any_bytes_in_any_encoding_are_refused_or_kept(tmp_path_factory, encoding, data, typed):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(data)
    with suppress(DocumentError):
        file, text = TextFile.open(path, encoding)
        file = file.save(text)
        assert path.read_bytes() == data
        assert file.save(f"{typed}\n{text}").reopen()[1] == f"{typed}\n{text}"


@pytest.mark.parametrize("kind", [TextFile, WordFile])
def test_a_save_reads_the_old_file_once(tmp_path, monkeypatch, kind):
    file, reads, read = kind(tmp_path / "a").save("one"), [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: reads.append(path) or read(path))
    file.save("two")
    assert reads == [file.path]
