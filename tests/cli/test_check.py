import gzip
import json

import docx
import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant
from wordpilot.engine.ngram.training import train
from wordpilot.engine.proofread import files

MARKDOWN = """---
title: freind
---
Run `my freind` and see [my freind](http://example.org/freind) today.

```
They forgot there tickets.
```

    my freind is code

> They forgot
> there tickets. `freind` freind
"""
HTML = """<html><head><title>My freind</title></head><body>
<p class="freind">Zo&euml; is my <b>freind</b>, and she saw
  a elephant.</p></body></html>"""
MAIL = "From: a@example.org\nTo: b@example.org\nSubject: Hello\n\nHello,\nmy freind is here.\n"


@pytest.fixture
def check(tmp_path, capsys):
    def run(name, content, *options, status=1):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        assert main(["check", str(tmp_path / name), *options]) == status
        return capsys.readouterr()

    return run


def places(result):
    return [(each["line"], each["column"], each["text"]) for each in json.loads(result.out)]


def test_findings_are_printed_with_their_places(check, tmp_path):
    out = check("a.txt", "All is well.\n\nIt is on on the shelf.").out
    assert out == f"{tmp_path / 'a.txt'}:3:7: on on -> on (doubled word)\n"


def test_right_text_exits_with_0(check):
    assert check("a.txt", "All is well.", status=0).out == ""
    assert check("a.txt", "", "--json", status=0).out == "[]\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_columns_count_characters_however_the_file_is_saved(check, encoding):
    text = "Tea?\r\n\r\n“The café” is tremen-\r\ndous, my freind.\r\n".encode(encoding)
    assert places(check("a.txt", text, "--json")) == [(4, 10, "freind")]
    assert places(check("a.txt.gz", gzip.compress(text), "--json")) == [(4, 10, "freind")]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.md", MARKDOWN, [(4, 29, "freind"), (13, 3, "there"), (13, 27, "freind")]),
        ("a.html", HTML, [(2, 37, "freind"), (3, 3, "a")]),
        ("a.eml", MAIL, [(6, 4, "freind")]),
        ("a.rtf", "{\\rtf1\\ansi\nShe is my {\\b freind}.\\par}", [(2, 15, "freind")]),
    ],
)
def test_markup_and_code_are_passed_over_and_places_stay_true(check, name, content, expected):
    assert [each for each in places(check(name, content, "--json")) if each[2] != "Zoë"] == expected


def test_a_word_document_s_lines_are_its_paragraphs(check, tmp_path):
    document = docx.Document()
    for text in ("All is well.", "So it seems.", "She is my freind."):
        document.add_paragraph(text)
    document.save(tmp_path / "a.docx")
    assert places(check("a.docx", None, "--json")) == [(3, 11, "freind")]


def test_added_words_count_unless_left_out(check, home):
    Assistant.load(profile=home).profile.add("flanjwick")
    check("a.txt", "Bring the flanjwick.", status=0)
    check("a.txt", None, "--no-learned")


def test_another_language_is_refused(check, tmp_path):
    spanish = "Ayer fuimos a la playa con mis amigos y no había nadie en el agua."
    result = check("a.txt", spanish, status=2)
    assert (result.out, "does not look like English" in result.err) == ("", True)
    train([tmp_path / "a.txt"]).save(tables := tmp_path / "playa.msgpack")
    assert "cannot check playa" in check("a.txt", None, "--model", str(tables), status=2).err


def test_one_bad_file_does_not_stop_the_others(check, tmp_path):
    result = check("a.txt", "She is my freind.", str(tmp_path / "missing.txt"), status=2)
    assert "freind -> friend" in result.out
    assert "missing.txt" in result.err


def test_without_the_neural_model_the_tables_check_alone(check):
    result = check("a.txt", "She is my freind.", "--neural", status=2)
    assert "freind -> friend" in result.out
    assert "check alone" in result.err


def test_too_long_a_text_is_refused(check, monkeypatch):
    monkeypatch.setattr(files, "LONGEST_PROSE", 100)
    assert "Check it in parts" in check("a.txt", "All is well. " * 9, status=2).err


def test_words_of_a_markdown_link_do_not_mislead_the_places(check):
    text = "See <https://a.org> now.\n\nMy freind has a dog."
    result = check("a.md", text, "--json")
    assert (places(result), result.err) == ([(3, 4, "freind")], "")
