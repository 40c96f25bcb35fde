"""The prose of Word and OpenDocument files, as it shows with every change accepted.

python-docx and docx2python give moved text and text boxes twice, and hidden text too, so the
XML is walked here.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO
from zipfile import ZipFile

from lxml import etree

from wordpilot.engine.base.errors import CorpusError
from wordpilot.engine.corpus.formats import LEFT_OUT, NOTE_MARK
from wordpilot.engine.corpus.formats.layout import PlainLayout
from wordpilot.engine.corpus.formats.tree import Element, Markup, attribute, local_name
from wordpilot.engine.corpus.reading import check_size
from wordpilot.engine.documents.filekinds import Kind

_WORD_STAND_INS = {
    **dict.fromkeys("del moveFrom pPr rPr sdtPr rt hdr ftr annotation".split(), ""),
    **dict.fromkeys(("tab", "ptab", "sym"), " "),
    **dict.fromkeys(("br", "cr"), "\n"),
    "noBreakHyphen": "-",
    "oMath": LEFT_OUT,
}
# As Word and LibreOffice name the styles of a note's mark, in every language.
_NOTE_MARK_STYLE = re.compile(r"(?:foot|end)note (?:reference|characters|anchor)", re.IGNORECASE)
_OPEN_STAND_INS = {
    **dict.fromkeys(
        "tracked-changes annotation note-citation placeholder number ruby-text table-of-content "
        "forms title desc binary-data script".split(),
        "",
    ),
    **dict.fromkeys(("s", "tab"), " "),
    "line-break": "\n",
    "object": LEFT_OUT,
}


def package_prose(
    file: IO[bytes], name: str, kind: Kind, most: int, *, keeps_layout: bool = False
) -> list[str]:
    with _parsing(name), ZipFile(file) as archive:
        package = _Package(archive, name, most)
        if kind is Kind.OPEN_DOCUMENT:
            styles = [package.part("styles.xml")] if "styles.xml" in package.names else []
            return _open_document_prose(package.part("content.xml"), styles, keeps_layout)
        (main,) = package.related("", "officeDocument")
        styles = [package.part(part) for part in package.related(main, "styles")]
        notes = [*package.related(main, "footnotes"), *package.related(main, "endnotes")]
        word = _Word(styles)
        if keeps_layout:
            lists = map(package.part, package.related(main, "numbering"))
            word.layout = PlainLayout([*styles, *lists], is_word=True)
        return [word.prose(package.part(part)) for part in (main, *notes)]


def flat_prose(text: str, name: str) -> list[str]:
    """Read a document that was saved as one XML file."""
    with _parsing(name):
        root = etree.fromstring(text.encode(), _parser("utf-8"))
        if local_name(root) == "document":
            return _open_document_prose(root, [])
        return list(map(_Word([root]).prose, root.iter("{*}body", "{*}footnotes", "{*}endnotes")))


@contextmanager
def _parsing(name: str) -> Iterator[None]:
    try:
        yield
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        message = f"Cannot read {name}: it is damaged, or locked with a password."
        raise CorpusError(message) from error


def _parser(encoding: str | None = None) -> etree.XMLParser:
    return etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )


class _Package:
    def __init__(self, archive: ZipFile, name: str, most: int) -> None:
        self._archive, self._name, self._most = archive, name, most
        self.names = set(archive.namelist())

    def part(self, name: str) -> Element:
        check_size(self._archive.getinfo(name).file_size, self._name, self._most)
        with self._archive.open(name) as file:
            return etree.parse(file, _parser()).getroot()

    def related(self, name: str, relation: str) -> list[str]:
        """Name the parts that a part points to, and that are there."""
        folder, base = posixpath.split(name)
        if (index := posixpath.join(folder, "_rels", f"{base}.rels")) not in self.names:
            return []
        targets = (
            posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
            for link in self.part(index)
            if link.get("Type", "").endswith(f"/{relation}")
        )
        return [target for target in dict.fromkeys(targets) if target in self.names]


def _hiding(styles: Mapping[str | None, tuple[bool | None, str | None]]) -> set[str | None]:
    """Each style has its own setting, if any, and a parent from which it inherits otherwise."""
    heirs = defaultdict(list)
    for name, (hides, parent) in styles.items():
        if hides is None:
            heirs[parent].append(name)
    found = [name for name, (hides, _) in styles.items() if name and hides]
    for name in found:
        found += filter(None, heirs[name])
    return {*found}


class _Word(Markup):
    paragraphs = ("p",)

    def __init__(self, styles: Iterable[Element]) -> None:
        named = {attribute(s, "styleId"): s for root in styles for s in root.iter("{*}style")}
        self._hiding_styles = _hiding(
            {
                name: (_vanishes(style), attribute(style.find("{*}basedOn"), "val"))
                for name, style in named.items()
            }
        )
        self._mark_styles = {
            name
            for name, style in named.items()
            if _NOTE_MARK_STYLE.fullmatch(attribute(style.find("{*}name"), "val") or "")
        }

    def text(self, raw: str) -> str:
        return ""  # Only the `t` elements hold text. Others hold field codes and numbers.

    def stand_in(self, element: Element, tag: str) -> str | None:
        if tag == "t":
            return super().text(element.text or "")
        if tag == "r":
            return "" if self._is_hidden(element) or self._is_note_mark(element) else None
        if tag in ("Choice", "Fallback"):
            # One text box is stored in several forms, for old and new programs.
            return None if element.getprevious() is None else ""
        if tag == "sdt":
            gallery = attribute(element.find("{*}sdtPr/*/{*}docPartGallery"), "val")
            is_prompt = _is_on(element.find("{*}sdtPr/{*}showingPlcHdr"))
            return "" if is_prompt or gallery == "Table of Contents" else None
        return _WORD_STAND_INS.get(tag)

    def runs_on(self, paragraph: Element) -> bool:
        """A drop cap is stored as a paragraph, and so is one whose end was deleted."""
        drop_cap = attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap")
        changes = map(local_name, paragraph.iterfind("{*}pPr/{*}rPr/*"))
        return drop_cap in ("drop", "margin") or not {"del", "moveFrom"}.isdisjoint(changes)

    def _is_hidden(self, run: Element) -> bool:
        if (own := _vanishes(run)) is not None:
            return own
        if not self._hiding_styles:
            return False
        paragraph = next(run.iterancestors("{*}p"), run)
        styles = run.find("{*}rPr/{*}rStyle"), paragraph.find("{*}pPr/{*}pStyle")
        return any(attribute(style, "val") in self._hiding_styles for style in styles)

    def _is_note_mark(self, run: Element) -> bool:
        """A mark that the writer chose is text. Words may be typed on in its style by mistake."""
        return bool(NOTE_MARK.fullmatch(run.findtext("{*}t") or "")) and (
            attribute(run.find("{*}rPr/{*}rStyle"), "val") in self._mark_styles
            or any(attribute(each, "customMarkFollows") in ("1", "true", "on") for each in run)
        )


def _vanishes(styled: Element) -> bool | None:
    setting = styled.find("{*}rPr/{*}vanish")
    return None if setting is None else _is_on(setting)


def _is_on(setting: Element | None) -> bool:
    return setting is not None and attribute(setting, "val") not in ("0", "false", "off")


def _open_document_prose(
    content: Element, styles: list[Element], keeps_layout: bool = False
) -> list[str]:
    document = _OpenDocument([content, *styles])
    if keeps_layout:
        document.layout = PlainLayout([*styles, content], is_word=False)
    return list(map(document.prose, content.iterfind("{*}body/{*}text")))


class _OpenDocument(Markup):
    paragraphs = ("p", "h")

    def __init__(self, styles: Iterable[Element]) -> None:
        settings = {}
        for style in (style for root in styles for style in root.iter("{*}style")):
            display = attribute(style.find("{*}text-properties"), "display")
            hides = display == "none" if display else None
            settings[attribute(style, "name")] = hides, attribute(style, "parent-style-name")
        self._hiding_styles = _hiding(settings)

    def stand_in(self, element: Element, tag: str) -> str | None:
        is_hidden = (
            (self._hiding_styles and attribute(element, "style-name") in self._hiding_styles)
            or (tag == "section" and attribute(element, "display") == "none")
            or (tag == "hidden-text" and attribute(element, "is-hidden") == "true")
            or (tag == "content-control" and attribute(element, "showing-place-holder") == "true")
            or (tag in self.paragraphs and _has_hiding_field(element))
        )
        return "" if is_hidden else _OPEN_STAND_INS.get(tag)


def _has_hiding_field(paragraph: Element) -> bool:
    return any(
        attribute(field, "is-hidden") == "true"
        and next(field.iterancestors("{*}p", "{*}h")) is paragraph
        for field in paragraph.iter("{*}hidden-paragraph")
    )
