"""What a writer needs of a document beyond its prose: list numbers, and the rows of tables."""

import re

from wordpilot.engine.corpus.formats.numbering import OpenDocumentNumbering, WordNumbering
from wordpilot.engine.corpus.formats.tree import Element, Layout

# Noncharacters, each of which takes the place of the break that comes before it.
_TABLE, _LINE, _CELL, _JOIN = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_JOINTS = {_TABLE: "\n\n", _LINE: "\n", _CELL: " | ", _JOIN: ""}
_JOINT = re.compile(f"[ \n]*([{''.join(_JOINTS)}])")
_CELLS = ("{*}tc", "{*}table-cell")
_NAMES = {"oMath": "[formula]", "object": "[formula or chart]"}


class PlainLayout(Layout):
    """An item or a row takes a line. A bar parts the cells."""

    def __init__(self, parts: list[Element], *, is_word: bool) -> None:
        self._numbering = WordNumbering(parts) if is_word else OpenDocumentNumbering(parts)
        self._is_in_list = self._is_first_row = self._is_first_cell = False
        self._empty_cell: Element | None = None

    def name(self, tag: str) -> str | None:
        return _NAMES.get(tag)

    def before_part(self, element: Element, tag: str) -> str:
        if tag in ("tbl", "table"):
            self._is_first_row = True
        elif tag in ("tr", "table-row"):
            joint = _TABLE if self._is_first_row else _LINE
            self._is_first_row, self._is_first_cell = False, True
            return joint
        elif tag in ("tc", "table-cell"):
            joint = "" if self._is_first_cell else _CELL
            self._is_first_cell, self._empty_cell = False, element
            return joint
        return ""

    def before_paragraph(self, paragraph: Element) -> str:
        marker = self._numbering.marker(paragraph)
        cell = next(paragraph.iterancestors(*_CELLS), None)
        if cell is None:
            joint = _LINE if marker and self._is_in_list else ""
        else:
            joint = _JOIN if cell is self._empty_cell else _LINE
        self._is_in_list, self._empty_cell = bool(marker) and cell is None, None
        return joint + marker

    def finished(self, text: str) -> str:
        return _JOINT.sub(lambda found: _JOINTS[found[1]], text).lstrip("\n")
