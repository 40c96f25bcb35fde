"""Hidden text and the marks of notes are left out, and the words beside them stay whole."""

import pytest
from documents import open_document, read, word_document
from hypothesis import given, settings
from hypothesis import strategies as st

WORD_STYLES = (
    '<w:style w:styleId="C"><w:basedOn w:val="B"/></w:style>'
    '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    '<w:style w:styleId="A"><w:basedOn w:val="C"/><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Shown"><w:basedOn w:val="A"/><w:rPr><w:vanish w:val="0"/></w:rPr>'
    '</w:style><w:style w:styleId="Mark"><w:name w:val="footnote reference"/></w:style>'
)
OPEN_STYLES = (
    '<style:style style:name="C" style:parent-style-name="B"/>'
    '<style:style style:name="B" style:parent-style-name="A"/>'
    '<style:style style:name="A"><style:text-properties text:display="none"/></style:style>'
    '<style:style style:name="Shown" style:parent-style-name="A">'
    '<style:text-properties text:display="true"/></style:style>'
)


def word(*runs):
    styled = (
        f'<w:r><w:rPr><w:rStyle w:val="{style}"/></w:rPr>{inside}</w:r>' for style, inside in runs
    )
    return word_document(f"<w:p>{''.join(styled)}</w:p>", styles=WORD_STYLES)


CASES = {
    "inherited.docx": word(("C", "<w:t>no</w:t>"), ("Shown", "<w:t>Otters swim</w:t>")),
    "marks.docx": word(
        ("Mark", "<w:t>b</w:t>"),
        ("", "<w:t>Otters</w:t>"),
        ("", '<w:footnoteReference w:customMarkFollows="1"/><w:t>b</w:t>'),
        ("Mark", "<w:t> swim</w:t>"),
    ),
    "inherited.odt": open_document(
        '<text:p text:style-name="C">no</text:p>'
        '<text:p text:style-name="Shown">Otters swim</text:p>',
        OPEN_STYLES,
    ),
    "fields.odt": open_document(
        '<text:p>no<text:hidden-paragraph text:is-hidden="true"/></text:p>'
        '<text:p><text:hidden-paragraph text:is-hidden="false"/>Otters swim'
        '<text:content-control text:showing-place-holder="true">no</text:content-control></text:p>'
    ),
    "switches.rtf": r"{\rtf1\pard\v{\b no \{}\par\plain Otters \v no\v0 sw{\deleted{\i no}}im}",
    "hidden-header.rtf": r"{\rtf1\v{\header\plain no}{\*\other\plain no}\v0 Otters swim}",
    "marks.rtf": r"{\rtf1 Otters{\super\f0 b{\footnote\pard{\super b}}} swim}",
    "shape.rtf": r"{\rtf1{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv Otters swim}}}}}",
    "dialogs.html": "<html><dialog>no</dialog><dialog open>Otters swim</dialog>",
    "sheet.html": (
        "<html><style>body, .a, #b > i { display: none } .a.c { display: inline } p::after "
        "{ display: none } @media print { p { display: none } } p!! { display: none }</style>"
        '<p id="b"><i>no</i><b class="x a">no</b><b class="a c">Otters</b> '
        '<b class="a" style="display: inline">swim</b>'
    ),
    "marks.html": '<html><a href="#n">b</a>O<sup>t</sup>ters<sup><a href="#m">b</a></sup> swim',
    "marks.md": "Otters[^lost] swim[^1]\n\n[^1]:\n",
    "note.md": "[^a]\n\n[^a]: Otters swim",
    "container.md": "::: warning\nOtters swim\n:::",
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_words_that_show_are_read(tmp_path, name):
    content = CASES[name]
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert read(tmp_path / name) == (["Otters swim"], [])


def _group(inner):
    def joined(switch, parts):
        shown = "" if switch == r"\v " else "".join(text for _, text in parts)
        return f"{{{switch}{''.join(markup for markup, _ in parts)}}}", shown

    return st.builds(joined, st.sampled_from(["", r"\b ", r"\v "]), st.lists(inner))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.recursive(st.sampled_from([("v", "v"), (r"\\v", r"\v"), (r"\{", "{")]), _group))
def test_rich_text_hides_whole_groups_however_they_nest(tmp_path_factory, group):
    path = tmp_path_factory.mktemp("groups") / "a.rtf"
    path.write_text(rf"{{\rtf1 <{group[0]}>}}")
    assert read(path)[0] == [f"<{group[1]}>"]
