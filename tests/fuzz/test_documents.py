"""A document of a sound form with odd contents is read by all who read one, or refused by name."""

from email.message import EmailMessage
from functools import partial
from xml.sax.saxutils import escape

import pytest
import regex
from documents import mailbox, open_document, open_document_xml, word_document
from fuzzing import PIECES, fresh, runs, spoil_bytes, texts
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.corpus.opening import open_file
from wordpilot.engine.corpus.reading import ReadingOptions
from wordpilot.engine.corpus.sources import find_sources
from wordpilot.engine.documents import charset, lines, readings
from wordpilot.engine.documents.textfile import TextFile
from wordpilot.engine.documents.wordfile import WordFile
from wordpilot.engine.proofread.files import check_file
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.topic.files import read_documents

pytestmark = pytest.mark.fuzz

QUIET = ReadingOptions(notify=lambda _: None)
NOT_IN_XML = regex.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
WORDS = st.sampled_from(["", "The ferry ", "teh", "1", "*", "\n"]) | texts(most=2)
VALUES = ["1", "0", "2", "true", "none", "a", "I", "%1.%2", "-1", "9" * 12, "", "٢"]


def markup(prefix, paths, attributes, values):
    """Each path is a chain of tags that mean something together. Any may hold any other."""
    pairs = st.tuples(st.sampled_from(attributes.split()), st.sampled_from(VALUES + values))
    step = st.tuples(
        st.sampled_from(paths.split()), st.lists(pairs, max_size=2), WORDS, st.integers(0, 3)
    )

    def written(steps):
        parts, opened = [], []
        for path, settings, words, closed in steps:
            setting = "".join(f' {prefix}{name}="{to}"' for name, to in dict(settings).items())
            for tag in path.split("/"):
                name, _, own = tag.partition("@")
                own = f' {prefix}{own}="1"' if own and own not in dict(settings) else ""
                opened.append(name if ":" in name else prefix + name)
                parts.append(f"<{opened[-1]}{own}{setting}>")
            parts.append(escape(NOT_IN_XML.sub("", words)))
            kept = max(0, len(opened) - closed**2)
            parts += [f"</{opened.pop()}>" for _ in opened[kept:]]
        return "".join(parts) + "".join(f"</{tag}>" for tag in reversed(opened))

    return st.lists(step, min_size=1, max_size=8).map(written)


WORD_BODY = markup(
    "w:",
    "p/r/t p r/t tbl/tr/tc tr tc/p p/pPr/numPr/numId@val ilvl@val pPr/pStyle@val rPr/rStyle@val "
    "r/rPr/vanish pPr/framePr pPr/rPr/del ins moveFrom br tab sym oMath sdt/sdtPr/showingPlcHdr "
    "sdt/sdtPr/docPartObj/docPartGallery mc:Choice mc:Fallback r/footnoteReference",
    "val dropCap customMarkFollows",
    ["drop", "Table of Contents"],
)
WORD_RULES = markup(
    "w:",
    "style@styleId basedOn@val name rPr/vanish pPr/numPr/numId@val lvlText numFmt start "
    "num@numId/abstractNumId@val abstractNum@abstractNumId/lvl lvlOverride/startOverride lvl",
    "val ilvl styleId",
    ["bullet", "lowerRoman", "upperLetter", "footnote reference"],
)
OPEN_BODY = markup(
    "text:",
    "p h span list@style-name/list-item/p list-item/p table/table-row/table-cell table-cell/p s "
    "note/note-body/p line-break section hidden-text hidden-paragraph content-control draw:object",
    "style-name display is-hidden start-value continue-numbering showing-place-holder c",
    [],
)
OPEN_RULES = markup(
    "style:",
    "style@name/text-properties list-style@name/list-level-style-number list-level-style-number",
    "name parent-style-name display level display-levels num-format num-prefix start-value",
    [],
)
PAGE = markup(
    "",
    "p div pre pre/b br sup a code blockquote table/tr/td ul/li dialog script svg body o:p title",
    "class id href style hidden type",
    ["#1", "cite", "display:none", "border:none", "gmail_quote", "gmail_attr", "moz-signature"],
)


def joined(pieces, most=25):
    return st.lists(st.sampled_from(pieces) | WORDS, max_size=most).map("".join)


SHEET = joined(
    [
        *"p div .a #a * > + , :not( :is( ) [ ] = | ::before :lang(en) :first-child { } ;".split(),
        *(" ", "{display:none}", "{visibility:hidden}", "{display:block}", "@media x{", "\\"),
    ],
    8,
)
RICH_TEXT = joined(
    [
        *r"{ } { } \par \cell \v \v0 \deleted \plain \super {\footnote {\*\shptxt \uc0".split(),
        *r"\u233? \u-10179? \u55357 \u9999999 \'e9 \'8 \'81 \uc2 \bin99999 \f1 \\ \{ \~".split(),
        *r"\ansicpg932 \ansicpg0 \ansicpg65001 {\fonttbl{\f1\fcharset128 x;}} {\pict \u".split(),
        *(rf"{{\fonttbl{{\f1\fcharset{number} x;}}}}\f1\'e9" for number in (2, 78, 88, 999)),
        *(r"\uc", r"\uc-1", r"\u-99999", r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt ', " "),
    ]
)
LETTER = joined(
    [
        *(
            "\n",
            "\n> ",
            "\n-- \n",
            " \n",
            "\nOn 2 May 2026 at 9:05, a@b.org wrote:\n",
            "=\n",
            "=E9",
        ),
        *("\nFrom: a@b.org\n", "Sent: today\n", "To: x\n", "Subject: y\n", "\n______\n", "\nFrom "),
        *("\n---- Original Message ----\n", "\n-----BEGIN PGP MESSAGE-----\n", "Sent from my pad"),
    ],
    12,
)
HEADER = joined(
    [
        *"text/plain text/html multipart/mixed multipart/alternative message/rfc822 ; ; =".split(),
        *";charset= ;charset*= ;name*= ;format=flowed ;delsp=yes ;boundary=b utf-8''%ff".split(),
        *"utf-7 utf-16 idna gb2312 iso-2022-jp latin-1 base64 quoted-printable uuencode".split(),
    ],
    5,
)
MARKDOWN = joined(
    [*"# * ** _ ` ``` [ ]( ) [^a] [^a]: ^[ | --- ::: > <b> &amp; &#0; \\ ~~ 1.".split(), "\n", " "]
)


def read_everywhere(english, path, content, *, is_sound=True):
    path.write_bytes(content)
    assert all(text.encode() for _, text in read_documents([path], print)[0])
    for use in (partial(check, english, path), partial(edit, path)):
        try:
            use()
        except WordPilotError as error:
            assert path.name in str(error)  # noqa: PT017
            # Any exception in a reader becomes a message, which would hide its faults.
            assert not (is_sound and error.__cause__)  # noqa: PT017


def check(english, path):
    def find_every_word(prose):
        words = regex.finditer(r"\w+", prose)
        return [Finding(*word.span(), [], kind=Fault.MISSPELLING) for word in words]

    for source in find_sources([path], options=QUIET):
        for remark in check_file(source, english.lexicon, find_every_word):
            assert min(remark.line, remark.column) >= 1


def edit(path):
    file, text = open_file(path, None, as_text=True)
    saved = file.save(text, path.with_name("saved"))
    assert saved.reopen()[1] == text
    saved.path.unlink()


@runs(0.3)
@given(WORD_BODY, WORD_RULES, WORD_BODY)
def test_any_word_document(english, tmp_path, body, rules, notes):
    content = word_document(body, styles=rules, numbering=rules, footnotes=notes)
    read_everywhere(english, tmp_path / "a.docx", content)


@runs(0.3)
@given(OPEN_BODY, OPEN_RULES, st.booleans())
def test_any_open_document(english, tmp_path, body, rules, is_flat):
    content = open_document_xml(body, rules).encode() if is_flat else open_document(body, rules)
    read_everywhere(english, tmp_path / "a.odt", content)


@runs(0.3)
@given(SHEET, PAGE, st.data())
def test_any_web_page(english, tmp_path, sheet, body, data):
    content = f"<html><style>{sheet}{{display:none}}</style>{body}".encode()
    spoiled = spoil_bytes(data, content)
    read_everywhere(english, tmp_path / "a.html", spoiled, is_sound=spoiled == content)


@runs(0.3)
@given(RICH_TEXT)
def test_any_rich_text(english, tmp_path, body):
    read_everywhere(english, tmp_path / "a.rtf", rf"{{\rtf1\ansi {body}}}".encode())


@runs(0.3)
@given(MARKDOWN)
def test_any_markdown(english, tmp_path, text):
    read_everywhere(english, tmp_path / "a.md", text.encode())


@runs(0.3)
@given(HEADER, HEADER, LETTER, PAGE, st.integers(0, 3))
def test_any_mail(english, tmp_path, kind, transfer, text, page, form):
    headers = f"MIME-Version: 1.0\nContent-Type: {kind}\nContent-Transfer-Encoding: {transfer}\n"
    odd = f"{headers}\n{text}\n--b\n{headers}\n{text}\n--b--\n".encode()
    sound = EmailMessage()
    sound.set_content(text)
    sound.add_alternative(page, subtype="html")
    sound.set_boundary("====")
    content = [odd, bytes(sound), mailbox(odd, sound), b"%d\n%b" % (len(odd), odd)][form]
    read_everywhere(english, tmp_path / "a.eml", content)


@runs(0.15)
@given(texts([*PIECES, " teh ", " the the ", " their is ", ". ", "-\n"], 20), st.booleans())
def test_any_text_is_checked(english, tmp_path, text, is_markdown):
    path = tmp_path / ("a.md" if is_markdown else "a.txt")
    path.write_bytes(f"We saw {text}".encode("utf-8-sig"))
    assistant = fresh(english.lexicon)
    places = [place for found in assistant.check(text) for place in (found.start, found.end)]
    assert places == sorted(places)
    try:
        (source,) = find_sources([path], options=QUIET)
        check_file(source, english.lexicon, assistant.check)
    except WordPilotError as error:
        assert path.name in str(error)  # noqa: PT017


@runs(0.3)
@given(texts([*PIECES, "\n", "<w:t>", "&amp;", "\r", "\ufffe", "\x0b"], 12))
def test_any_text_comes_back_from_a_word_file(tmp_path, text):
    (path := tmp_path / "a.docx").unlink(missing_ok=True)
    text = lines.shown(text)
    assert WordFile(path).save(text).reopen()[1] == NOT_IN_XML.sub(" ", text)


ENCODINGS = "utf-8 utf-16 utf-32-be utf-7 cp1252 cp1255 shift_jis gb18030 iso2022_jp hz big5hkscs"


@runs(0.5)
@given(texts(most=12), st.sampled_from(ENCODINGS.split()), st.booleans(), texts(most=2), st.data())
def test_any_bytes_keep_an_edit_in_any_encoding(tmp_path, text, encoding, is_named, added, data):
    content = spoil_bytes(data, text.encode(encoding, "ignore"))[:200]
    (path := tmp_path / "a.txt").write_bytes(content)
    assert all(each.isprintable() for each in readings.samples(content).values())
    try:
        file, shown = TextFile.open(path, charset.checked(encoding) if is_named else None)
        place = data.draw(st.integers(0, len(shown)))
        edited = shown[:place] + lines.shown(added) + shown[place:]
        is_risky = bool(file.risk(edited))
        saved = file.save(edited)
    except WordPilotError as error:
        assert path.name in str(error)  # noqa: PT017
        assert path.read_bytes() == content
    else:
        assert saved.reopen()[1] == edited or is_risky
