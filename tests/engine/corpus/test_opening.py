"""A document from another program keeps its list numbers and table rows in the editor."""

from zipfile import ZipFile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from wordpilot.engine.corpus.opening import open_file
from wordpilot.engine.corpus.sources import find_sources


def opened(path):
    return open_file(path, None, as_text=True)[1]


def saved(document, folder):
    document.save(path := folder / "sheet.docx")
    return path


def open_document(folder, body, styles=""):
    with ZipFile(path := folder / "sheet.odt", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("content.xml", f"<doc>{styles}<body><text>{body}</text></body></doc>")
    return path


def test_lists_that_are_made_by_a_style_keep_their_markers_but_are_not_learned(tmp_path):
    document = docx.Document()
    document.add_paragraph("Why?", "List Number")
    document.add_paragraph("How?", "List Number")
    document.add_paragraph("Bring:")
    document.add_paragraph("a pen", "List Bullet")
    path = saved(document, tmp_path)
    assert opened(path) == "1. Why?\n2. How?\n\nBring:\n\n• a pen"
    (source,) = find_sources([path])
    assert "".join(text for text, _ in source.blocks()).split()[:2] == ["Why?", "How?"]


def test_word_counts_by_level_and_starts_again_where_it_is_told(tmp_path):
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate([("upperRoman", "%1."), ("lowerLetter", "%1(%2)")])
    )
    scheme = '<w:abstractNumId w:val="90"/>'
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="49"/></w:lvlOverride>'
    document = docx.Document()
    document.part.numbering_part.element.extend(
        parse_xml(
            f'<w:all {nsdecls("w")}><w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
            f'<w:num w:numId="91">{scheme}</w:num><w:num w:numId="92">{scheme}{restart}</w:num>'
            "</w:all>"
        )
    )
    for number, depth in ((91, 0), (91, 1), (91, 1), (91, 0), (91, 1), (92, 0), (0, 0)):
        rule = document.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
        rule.get_or_add_numId().val, rule.get_or_add_ilvl().val = number, depth
    text = "I. x\n\tI(a) x\n\tI(b) x\nII. x\n\tII(a) x\nXLIX. x\n\nx"
    assert opened(saved(document, tmp_path)) == text


def test_a_word_table_keeps_its_rows_and_a_formula_is_named(tmp_path):
    document = docx.Document()
    document.add_paragraph("Area: ")._p.append(parse_xml(f"<m:oMath {nsdecls('m')}/>"))
    table = document.add_table(2, 3)
    for (row, column), text in {(0, 1): "Sea", (0, 2): "Sky", (1, 0): "Rain"}.items():
        table.cell(row, column).text = text
    document.add_paragraph("End")
    text = "Area: [formula]\n\n | Sea | Sky\nRain |  | \n\nEnd"
    assert opened(saved(document, tmp_path)) == text


def test_an_open_document_keeps_its_lists_and_rows(tmp_path):
    styles = (
        '<list-style name="L"><list-level-style-number level="1" num-format="1" num-suffix="."/>'
        '<list-level-style-number level="2" num-format="a" num-suffix=")"/></list-style>'
    )
    item = "<list-item><p>x</p></list-item>"
    body = (
        f'<list style-name="L"><list-item><p>x</p><list>{item * 2}</list></list-item></list>'
        f'<p>So</p><list style-name="L" continue-numbering="true">{item}</list>'
        f'<list style-name="L">{item}</list><list>{item}</list>'
        "<table><table-row><table-cell><p>A</p></table-cell><table-cell/></table-row></table>"
        "<p>End</p>"
    )
    text = "1. x\n\ta) x\n\tb) x\n\nSo\n\n2. x\n1. x\n• x\n\nA | \n\nEnd"
    assert opened(open_document(tmp_path, body, styles)) == text
