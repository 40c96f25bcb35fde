"""A little text in each form whose reader is loaded only on demand, and so might be left out."""

import gzip
from pathlib import Path
from zipfile import ZipFile

PLAIN = "Zorvane says that wombats dig burrows.\nWe asked Zorvane about the wombats.\n"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
_DOCX = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    f'<Override PartName="/word/document.xml" ContentType="{_MAIN}"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    f'<Relationship Id="1" Target="word/document.xml" '
    f'Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument"/></Relationships>',
    "word/document.xml": f'<document xmlns="{_SCHEMAS}/wordprocessingml/2006/main">'
    "<body><p><r><t>The quokkas smile.</t></r></p></body></document>",
}


def write(folder: Path) -> dict[str, str]:
    """Give each file's name, with a word that only it holds."""
    (folder / "own.txt").write_text(PLAIN)
    (folder / "own.md").write_text("The *numbats* eat termites.\n")
    (folder / "own.txt.gz").write_bytes(gzip.compress(b"The bilbies hop.\n"))
    (folder / "old.txt").write_text("The café’s dingoes had a naïve résumé.\n", "cp1252")
    with ZipFile(folder / "own.docx", "w") as document:
        for name, content in _DOCX.items():
            document.writestr(name, content)
    return {
        "own.txt": "burrows",
        "own.md": "numbats",
        "own.txt.gz": "bilbies",
        "old.txt": "dingoes",
        "own.docx": "quokkas",
    }
