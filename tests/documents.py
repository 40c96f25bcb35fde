"""Small documents, written as other programs write them."""

from email.message import EmailMessage
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from wordpilot.engine.corpus.reading import ReadingOptions
from wordpilot.engine.corpus.sources import find_sources

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_OPEN = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
    for prefix in ("office", "text", "style", "draw")
)


def read(path, **options):
    """Give the lines of prose at `path`, and the notices."""
    notices = []
    sources = find_sources([path], options=ReadingOptions(notify=notices.append, **options))
    text = "".join(block for source in sources for block, _ in source.blocks())
    return [line.strip() for line in text.split("\n") if line.strip()], notices


def zipped(members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def word_document(body, namespace=WORD, **parts):
    def links(targets):
        each = (f'<Relationship Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    def part(root, content):
        return f'<w:{root} xmlns:w="{namespace}" xmlns:mc="urn:mc">{content}</w:{root}>'

    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": links({"officeDocument": "/word/document2.xml"}),
            "word/document2.xml": part("document", f"<w:body>{body}</w:body>"),
            "word/_rels/document2.xml.rels": links(
                {"image": "media/lost.png", **{name: f"{name}.xml" for name in parts}}
            ),
            **{f"word/{name}.xml": part(name, content) for name, content in parts.items()},
        }
    )


def open_document_xml(body, styles="", root="document"):
    return (
        f"<office:{root} {_OPEN}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:{root}>"
    )


def open_document(body, styles=""):
    content = open_document_xml(body, styles, "document-content")
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def message(text, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ada@example.org", "Heading"
    mail.set_content(text, **options)
    return mail


def mailbox(*messages):
    postmark = b"From - Mon Mar  2 09:05:00 2026\n"
    return b"\n".join(postmark + bytes(m).replace(b"\nFrom ", b"\n>From ") for m in messages)
