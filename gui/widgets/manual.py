"""Show the pages of the manual. They are the Markdown files in docs/, and need no network."""

from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTextBrowser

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


class Manual(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("manual")
        self.setAccessibleName(name)
        # A screen reader follows the caret.
        self.setTextInteractionFlags(
            self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(14)

    def open_page(self, name: str) -> None:
        self.setSource(QUrl.fromLocalFile(FOLDER / name))

    def doSetSource(self, url: QUrl | str, kind: QTextDocument.ResourceType | None = None) -> None:
        """Qt's own Markdown has no anchors, and takes no style."""
        super().doSetSource(url, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, url: QUrl | str) -> str:
        palette, path = self.palette(), Path(QUrl(url).toLocalFile())
        style = _STYLE.format(
            link=palette.link().color().name(),
            shade=palette.alternateBase().color().name(),
            line=palette.mid().color().name(),
        )
        try:
            return f"<html><head><style>{style}</style></head><body>{_html(path)}</body></html>"
        except OSError:
            return "<p>This page cannot be read. Installing WordPilot again brings it back.</p>"

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.reload()


def _html(page: Path) -> str:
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
