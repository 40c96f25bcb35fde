from html import escape

import pytest
from documents import open_document, open_document_xml, read, word_document, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError


def run(text, form=""):
    return f"<w:r><w:rPr>{form}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, form=""):
    return f"<w:p><w:pPr>{form}</w:pPr>{''.join(runs)}</w:p>"


@pytest.fixture
def lines(tmp_path):
    """Whatever the file is, its name says nothing."""

    def saved(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / "file")[0]

    return saved


BOX = f"<w:txbxContent>{paragraph(run('Boxed'))}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param(
            paragraph(f"<w:moveFrom>{run('Here')}</w:moveFrom><w:del>{run('gone')}</w:del>")
            + paragraph(f"<w:moveTo>{run('Here')}</w:moveTo><w:ins>{run(' now')}</w:ins>"),
            ["Here now"],
            id="tracked-changes",
        ),
        pytest.param(
            paragraph(run("Joined "), form="<w:rPr><w:del/></w:rPr>") + paragraph(run("up")),
            ["Joined up"],
            id="deleted-paragraph-mark",
        ),
        pytest.param(
            paragraph(run("O"), form='<w:framePr w:dropCap="drop"/>') + paragraph(run("tters")),
            ["Otters"],
            id="drop-cap",
        ),
        pytest.param(
            paragraph(
                run("Ott"),
                f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
                f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
                run("ers"),
            ),
            ["Otters", "Boxed"],
            id="text-box",
        ),
        pytest.param(
            paragraph(
                run("no", "<w:vanish/>"),
                run("yes", '<w:vanish w:val="0"/>'),
                run("no", '<w:rStyle w:val="Unseen"/>'),
                f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click')}</w:sdt>",
                "<w:r><w:instrText>PAGE</w:instrText></w:r>",
            ),
            ["yes"],
            id="hidden-prompts-and-fields",
        ),
        pytest.param(
            paragraph(
                "<w:r><w:t>a</w:t><w:noBreakHyphen/><w:t>b</w:t><w:tab/><w:t>c</w:t>"
                '<w:br w:type="page"/><w:t>d</w:t></w:r>'
            ),
            ["a-b c", "d"],
            id="breaks",
        ),
    ],
)
def test_word_gives_each_visible_word_once(lines, body, expected):
    styles = '<w:style w:styleId="Unseen"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert lines(word_document(body, styles=styles)) == expected


def test_strict_word_gives_its_notes_but_no_comments(lines):
    parts = {name: paragraph(run(name)) for name in ("footnotes", "endnotes", "comments")}
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    content = word_document(paragraph(run("body")), strict, **parts)
    assert lines(content) == ["body", "footnotes", "endnotes"]


@pytest.mark.parametrize("save", [open_document, open_document_xml])
def test_open_document_gives_each_visible_word_once(lines, save):
    body = (
        "<text:tracked-changes><text:p>gone</text:p></text:tracked-changes><text:h>Title</text:h>"
        "<text:p>Ott<text:span>ers</text:span><text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Note</text:p></text:note-body></text:note><text:s/>swim"
        "<office:annotation><text:p>remark</text:p></office:annotation>"
        '<text:span text:style-name="T1">unseen</text:span><text:line-break/>far</text:p>'
    )
    style = (
        '<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>'
    )
    assert lines(save(body, style)) == ["Title", "Otters swim", "far", "Note"]


def test_a_web_page_gives_its_prose_alone(lines):
    page = (
        "<!-- saved --><html><head><title>no</title><style>p { margin: 0 }</style></head><body>"
        "<nav>Home</nav><p><b>Z</b>o&euml;\n  swims<sup>2</sup><script>no()</script>.<br>Far"
        '<p hidden>no<p style="display: none">no<table><tr><td>One<td>two</table>'
        "<pre>kept\napart</pre></body></html>Last"
    )
    assert lines(page) == ["Zoë swims.", "Far", "One", "two", "kept", "apart", "Last"]


def test_a_web_page_is_read_in_the_encoding_that_it_declares(tmp_path):
    page = '<html><meta charset="iso-8859-2"><p>I met Wałęsa.'
    (tmp_path / "a.html").write_bytes(page.encode("iso-8859-2"))
    assert read(tmp_path / "a.html") == (["I met Wałęsa."], [])


def test_rich_text_gives_its_prose_alone(lines):
    text = (
        r"{\rtf1\ansi{\fonttbl{\f0 Times;}}Zo\'eb {\deleted sank }{\v unseen }swims"
        r"{\*\footnote {\b Note}} \u-10179?\u-8638?\par One\cell two\cell\row}"
    )
    assert lines(text) == ["Zoë swims 🙂", "One", "two", "Note"]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"{\fonttbl{\f1\fcharset88 Geneva CE;}}\f1 Dvo\'de\'87k", "Dvořák"),
        (r"{\fonttbl{\f1\fcharset78 Osaka;}}\f1 \'8c\'ea", "語"),
        (r"one \uc two\u9999999?\u-99999?", "one two??"),
    ],
)
def test_rich_text_with_an_old_macs_font_or_a_malformed_code_is_read(lines, body, text):
    assert lines(rf"{{\rtf1\ansi{{}}{body}}}") == [text]


def test_a_document_cannot_bring_in_another_file(lines, tmp_path):
    (tmp_path / "other").write_text("private")
    entity = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    content = entity + open_document_xml("<text:p>Mine &x;</text:p>", root="document-content")
    package = zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    )
    assert "private" not in " ".join(lines(package))


def test_a_document_without_text_is_named(tmp_path):
    (tmp_path / "scan.docx").write_bytes(word_document(paragraph()))
    assert "no writing in" in read(tmp_path / "scan.docx")[1][0]


@pytest.mark.parametrize("content", [word_document("<w:p>"), word_document("")[:-30]])
def test_a_damaged_document_is_refused(lines, content):
    with pytest.raises(WordPilotError, match="file: it is damaged"):
        lines(content)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(st.text("aé漢<&'", min_size=1), min_size=1), min_size=1))
def test_paragraphs_come_back_whole_however_they_are_cut_into_runs(tmp_path_factory, paragraphs):
    def body(outer, inner):
        return "".join(outer.format("".join(map(inner, map(escape, p)))) for p in paragraphs)

    path = tmp_path_factory.mktemp("runs") / "file"
    for content in (
        word_document(body("<w:p>{}</w:p>", run)),
        open_document(body("<text:p>{}</text:p>", "<text:span>{}</text:span>".format)),
        f"<html>{body('<p>{}', '<i>{}</i>'.format)}".encode(),
    ):
        path.write_bytes(content)
        assert read(path) == (list(map("".join, paragraphs)), [])
