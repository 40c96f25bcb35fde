"""Use each feature whose code or data is loaded on demand, and so might be left out."""

from io import BytesIO
from zipfile import ZipFile

from checks.debian import Root
from checks.program import expect, soon
from checks.writer import Writer

# The root has no sound, so this takes the synthesizer's place and notes what it is to say.
_SYNTHESIZER = "#!/bin/sh\ncat >>spoken.txt\n"
_CREDITED = ("Qt", "SmolLM2", "WordNet", "wordfreq", "SCOWL", "onnxruntime", "Python")


def check(root: Root, writer: Writer) -> None:
    synthesizer = root.folder / "usr/bin/espeak-ng"
    synthesizer.write_text(_SYNTHESIZER)
    synthesizer.chmod(0o755)
    with writer.at_window():
        writer.press("ctrl+n")
        _check_speech(writer)
        _check_documents(writer)
        _check_help(writer)
    synthesizer.unlink()
    licences = (root.folder / "usr/share/doc/wordpilot/licences").glob("*.txt")
    texts = "".join(path.read_text("utf-8") for path in licences)
    expect(all(name in texts for name in _CREDITED), f"it credits {', '.join(_CREDITED)}")


def _check_speech(writer: Writer) -> None:
    writer.type("We saw a hippopotam")
    writer.press("ctrl+d", "ctrl+d")
    expect(soon(lambda: b"herbivorous" in writer.file("spoken.txt")), "it reads WordNet's meaning")
    writer.type("us.")
    writer.press("ctrl+Return")
    expect(soon(lambda: b"saw a hippopotamus" in writer.file("spoken.txt")), "it speaks the text")


def _check_documents(writer: Writer) -> None:
    with ZipFile(BytesIO(writer.saved_as("zoo.docx"))) as document:
        expect(b"hippopotamus" in document.read("word/document.xml"), "it saves a Word file")
    writer.press("ctrl+shift+p")
    writer.answer("Export as PDF", "zoo.pdf")
    expect(b"/Font" in writer.file("zoo.pdf"), "it exports a PDF")
    writer.press("ctrl+p")
    with writer.in_dialog("Print"):
        writer.press("Escape")
    writer.press("ctrl+n", "ctrl+o")
    writer.answer("Open", "own.docx")
    expect(b"quokkas" in writer.saved_as("quokkas.txt"), "it opens a Word file")


def _check_help(writer: Writer) -> None:
    writer.press("ctrl+n", "ctrl+shift+h")
    with writer.in_dialog("WordPilot help"):
        writer.press("ctrl+a", "ctrl+c", "Escape")
    writer.press("ctrl+v")
    expect(b"F1" in writer.saved_as("help.txt"), "Help shows the guide")
