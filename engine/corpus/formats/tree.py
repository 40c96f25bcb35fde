"""Walk a tree of markup for its visible text, with a blank line after each paragraph."""

import re
from collections import deque
from collections.abc import Container

from lxml import etree

Element = etree._Element
_SPACES = re.compile(r"[ \t\r\n]+")
_BREAK = "\n\n"


class Layout:
    """What is added to the prose to show its shape. To learn from it, nothing is."""

    def name(self, tag: str) -> str | None:
        """Give the words that stand for an element that cannot be shown."""
        return None

    def before_part(self, element: Element, tag: str) -> str:
        return ""

    def before_paragraph(self, paragraph: Element) -> str:
        return ""

    def finished(self, text: str) -> str:
        return text


class Markup:
    """Each format says what its elements mean."""

    paragraphs: Container[str] = ()
    # In an office document, one paragraph inside another is a note or a text box.
    nests_asides = True
    layout = Layout()

    def stand_in(self, element: Element, tag: str) -> str | None:
        """Give the text that stands for the element and all inside it, or None to read those."""
        raise NotImplementedError

    def text(self, raw: str) -> str:
        """Give what shows of the characters between two tags."""
        return _SPACES.sub(" ", raw)

    def runs_on(self, paragraph: Element) -> bool:
        return False

    def prose(self, root: Element) -> str:
        parts: list[str] = []
        pending = deque([root])
        while pending:
            self._read(pending.popleft(), parts, pending)
            parts.append(_BREAK)
        text = re.sub(" {2,}", " ", "".join(parts).replace("\xad", ""))
        text = re.sub("\n{3,}", _BREAK, re.sub(" ?\n ?", "\n", text)).lstrip()
        return self.layout.finished(text)

    def _read(self, root: Element, parts: list[str], asides: deque[Element]) -> None:
        open_paragraphs: list[Element] = []
        is_running_on = False
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                if open_paragraphs and open_paragraphs[-1] is element:
                    is_running_on = self.runs_on(open_paragraphs.pop())
                    parts.append("" if is_running_on else _BREAK)
                if element.tail and element is not root:
                    parts.append(self.text(element.tail))
                continue
            tag = local_name(element)
            if (stand_in := self.stand_in(element, tag)) is not None:
                parts.append(self.layout.name(tag) or stand_in)
                walk.skip_subtree()
            elif tag in self.paragraphs and open_paragraphs and self.nests_asides:
                asides.append(element)
                walk.skip_subtree()
            else:
                if tag in self.paragraphs:
                    open_paragraphs.append(element)
                    if not is_running_on:
                        parts.append(_BREAK + self.layout.before_paragraph(element))
                elif not open_paragraphs:
                    parts.append(self.layout.before_part(element, tag))
                if element.text:
                    parts.append(self.text(element.text))


def local_name(element: Element) -> str:
    """Leave out the namespace, which differs between versions of one format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    for key, value in () if element is None else element.items():
        if str(key).rpartition("}")[2] == name:
            return str(value)
    return None
