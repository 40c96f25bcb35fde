"""Show the pages of the manual. They are the Markdown files in docs/, and need no network."""

from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit

FOLDER = Path(str(files("wordpilot.docs")))
_MARKDOWN = MarkdownIt("js-default").use(anchors_plugin, max_level=4)
_STYLE = """
h1, h2, h3 {{ font-weight: 600; }}
h2, h3 {{ margin-top: 22px; margin-bottom: 4px; }}
p, li {{ line-height: 125%; }}
a {{ color: {link}; }}
pre, th {{ background-color: {shade}; }}
pre {{ white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border-bottom: 1px solid {line}; padding: 6px 10px; text-align: left; }}
"""


class Manual(QTextEdit):
    """Qt gives a QTextBrowser to screen readers as a label, in which they follow no caret."""

    opened = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setObjectName("manual")
        self.setAccessibleName(name)
        self.setAccessibleDescription("The arrow keys read on, and Enter follows a link.")
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.document().setDocumentMargin(14)
        self.viewport().setMouseTracking(True)
        self.page: Path | None = None
        self._earlier: list[tuple[Path, int, int]] = []  # each page, with its caret and scrolling

    @property
    def may_go_back(self) -> bool:
        return bool(self._earlier)

    def open_page(self, page: Path, anchor: str = "") -> None:
        if self.page:
            self._earlier.append(self._place(self.page))
        self._show(page, 0, 0)
        if anchor:
            self.scrollToAnchor(anchor)
            self.setTextCursor(self._heading(anchor))

    def follow(self, link: str) -> None:
        if link:
            url = QUrl(link)
            self.open_page(Path(url.toLocalFile()), url.fragment())

    def go_back(self) -> None:
        if self._earlier:
            self._show(*self._earlier.pop())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_link = self.anchorAt(event.position().toPoint())
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if is_link else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.follow(self.anchorAt(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # A cursor has the format of the letter before it.
            here, ahead = self.textCursor(), self.textCursor()
            ahead.movePosition(QTextCursor.MoveOperation.NextCharacter)
            self.follow(here.charFormat().anchorHref() or ahead.charFormat().anchorHref())
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible() and self.page:
            self._show(*self._place(self.page))

    def _place(self, page: Path) -> tuple[Path, int, int]:
        return page, self.textCursor().position(), self.verticalScrollBar().value()

    def _heading(self, anchor: str) -> QTextCursor:
        block = self.document().begin()
        while block.next().isValid():
            if not block.begin().atEnd() and anchor in _names(block):
                return QTextCursor(block)
            block = block.next()
        return self.textCursor()

    def _show(self, page: Path, caret: int, scrolled: int) -> None:
        palette, self.page = QApplication.palette(), page
        style = _STYLE.format(
            link=palette.link().color().name(),
            shade=palette.alternateBase().color().name(),
            line=palette.mid().color().name(),
        )
        self.document().setDefaultStyleSheet(style)
        try:
            self.setHtml(_html(page))
        except OSError:
            self.setPlainText("This page cannot be read. Install WordPilot again to mend it.")
        cursor = self.textCursor()
        cursor.setPosition(min(caret, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)
        self.opened.emit()


def _names(block: QTextBlock) -> list[str]:
    return block.begin().fragment().charFormat().anchorNames()


def _html(page: Path) -> str:
    """Qt's own Markdown has no anchors, and takes no style."""
    tokens = _MARKDOWN.parse(page.read_text(encoding="utf-8"))
    for token in tokens:
        _link(token.children or [], page)
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _link(tokens: list[Token], page: Path) -> None:
    """A link to anything but a page that is here becomes plain text."""
    is_page = False
    for token in tokens:
        if token.type == "link_open":
            name, _, anchor = str(token.attrs["href"]).partition("#")
            target = (page.parent / name if name else page).resolve()
            is_page = target.suffix == ".md" and target.is_file()
            token.attrs["href"] = target.as_uri() + f"#{anchor}" * bool(anchor)
        if token.type in ("link_open", "link_close"):
            token.hidden = not is_page
