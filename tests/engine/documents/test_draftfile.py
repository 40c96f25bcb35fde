import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine.base.errors import DocumentError
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.draftfile import Snapshot
from wordpilot.engine.documents.textfile import TextFile


@given(text=st.text())
def test_any_text_comes_back(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "draft.json"
    snapshot = Snapshot(text, len(text), TextFile(Path("/a/b.txt"), "cp1252", False, "\r\n", "0f"))
    draftfile.write(path, snapshot)
    assert draftfile.read(path) == snapshot


def test_a_draft_cut_at_any_byte_of_its_later_lines_gives_an_earlier_save(tmp_path):
    path = tmp_path / "draft.json"
    draftfile.write(path, Snapshot("😀 cat"))
    start = path.stat().st_size
    draftfile.append(path, [(3, 3, "dog"), (6, 0, "s\n")], 8, True)
    draftfile.append(path, [(0, 2, "é")], 1, True)
    data, seen = path.read_bytes(), []
    for end in range(start, len(data) + 1):
        path.write_bytes(data[:end])
        seen.append(draftfile.read(path))
    assert [(each.text, each.cursor) for each in dict.fromkeys(seen)] == [
        ("😀 cat", 0),
        ("😀 dogs\n", 8),
        ("é dogs\n", 1),
    ]


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"version": 4}', '{"version": 2, "text": 5}', '{"version": 2, "text": "a"}'],
)
def test_a_bad_draft_gets_a_message(tmp_path, content):
    (tmp_path / "draft.json").write_text(content)
    with pytest.raises(DocumentError, match="left as it is"):
        draftfile.read(tmp_path / "draft.json")


def first_line(**file):
    return json.dumps({"version": 2, "text": "abc", "cursor": 0, "file": {"path": "a"} | file})


@pytest.mark.parametrize(
    "content",
    [
        pytest.param("[" * 100_000, id="nested"),
        pytest.param('{"version": 2, "text": "a", "cursor": 1e999}', id="infinite-cursor"),
        pytest.param(first_line(path="a\0"), id="path"),
        pytest.param(first_line(encoding="hex"), id="encoding"),
        pytest.param(first_line(has_mark=2**40), id="mark"),
        pytest.param(first_line(line_end="x"), id="line-end"),
        pytest.param(
            first_line() + '\n{"changes": [[-1, 0, "x"]], "cursor": 0, "modified": true}',
            id="change-outside-the-text",
        ),
    ],
)
def test_a_draft_that_would_fail_later_is_refused_at_once(tmp_path, content):
    (tmp_path / "draft.json").write_text(first_line())
    assert draftfile.read(tmp_path / "draft.json").text == "abc"
    (tmp_path / "draft.json").write_text(content)
    with pytest.raises(DocumentError, match="left as it is"):
        draftfile.read(tmp_path / "draft.json")
