import sys
from functools import partial

import docx
import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo

LETTER = "Dear Ms Ödön,\n\n\tTwo  spaces, <b>a tag</b> & 🙂.\n"


@pytest.fixture
def essay(tmp_path):
    document = docx.Document()
    document.add_heading("Leaves")
    document.add_paragraph("They are ").add_run("green").bold = True
    document.save(path := tmp_path / "essay.docx")
    return path


def paragraphs(path):
    return [each.text for each in docx.Document(path).paragraphs]


def test_a_text_is_saved_as_a_word_document_and_goes_on_there(user, open_window, tmp_path):
    user.start_with(f"{LETTER}|")
    user.command("Ctrl+Shift+S", path := tmp_path / "letter.docx")
    assert paragraphs(path) == LETTER.split("\n")
    user.window.close()
    again = open_window()
    assert again.text == f"{LETTER}|"
    again.type("Bye")
    again.command("Ctrl+S")
    assert paragraphs(path)[-1] == "Bye"
    again.command("Ctrl+Shift+S", plain := tmp_path / "letter.txt")
    assert plain.read_text("utf-8") == f"{LETTER}Bye"


def test_a_word_document_is_on_the_countrys_paper_and_saves_again_abroad(
    user, tmp_path, monkeypatch
):
    path = tmp_path / "letter.docx"
    user.command("Ctrl+Shift+S", path)
    for locale, millimetres in (("en_GB", (210, 297)), ("es_CL", (216, 279)), ("de", (210, 297))):
        monkeypatch.setattr(QLocale, "system", partial(QLocale, locale))
        user.command("Ctrl+O", path)
        user.type("a")
        user.command("Ctrl+S")
        page = docx.Document(path).sections[0]
        assert (round(page.page_width.mm), round(page.page_height.mm)) == millimetres
    assert paragraphs(path) == ["aaa"]


def test_a_formatted_document_opens_as_text_and_is_saved_beside_itself(user, essay):
    original = essay.read_bytes()
    (taken := essay.with_name("essay edited.docx")).write_bytes(original)
    user.command("Ctrl+O", essay)
    assert user.text == "|Leaves\n\nThey are green"
    assert "essay edited 2.docx" in user.notice
    user.command("Ctrl+S")
    assert paragraphs(essay.with_name("essay edited 2.docx")) == ["Leaves", "", "They are green"]
    assert essay.read_bytes() == taken.read_bytes() == original


@pytest.mark.parametrize("name", ["essay.docx", "essay.txt"])
def test_a_formatted_document_is_not_overwritten_even_when_chosen(user, essay, name):
    original, path = essay.read_bytes(), essay.rename(essay.with_name(name))
    user.type("plain")
    user.command("Ctrl+Shift+S", path, "Replace")
    assert "formatting would be lost" in user.notice
    assert path.read_bytes() == original


def test_formatting_that_word_has_added_since_is_not_overwritten(user, tmp_path):
    user.type("Hello")
    user.command("Ctrl+Shift+S", path := tmp_path / "letter.docx")
    document = docx.Document(path)
    document.paragraphs[0].runs[0].bold = True
    document.save(path)
    formatted = path.read_bytes()
    user.command("Ctrl+S", "Overwrite")
    assert path.read_bytes() == formatted
    assert user.text == "Hello|"


def test_plain_text_is_not_saved_under_the_name_of_a_format(user, tmp_path):
    user.type("Hello")
    user.command("Ctrl+Shift+S", path := tmp_path / "letter.odt")
    assert ("saves plain text and .docx" in user.notice, path.exists()) == (True, False)


def test_a_damaged_document_is_named_and_the_text_stays(user, essay):
    essay.write_bytes(essay.read_bytes()[:3000])
    user.type("mine")
    user.command("Ctrl+O", essay)
    assert ("damaged" in user.notice, user.text) == (True, "mine|")


def test_a_pdf_has_all_the_pages_and_replaces_no_other_kind_of_file(user, tmp_path):
    user.start_with("A line.\n" * 100 + "|")
    user.command("Ctrl+Shift+P", path := tmp_path / "lines.pdf")
    assert path.read_bytes().startswith(b"%PDF")
    assert path.read_bytes().count(b"/Type /Page\n") in (3, 4)
    (notes := tmp_path / "notes.txt").write_text("mine")
    user.command("Ctrl+Shift+P", notes, "Replace")
    assert notes.read_text() == "mine"


def test_print_sends_the_pages_to_the_chosen_printer(user, tmp_path, monkeypatch):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "paper.pdf"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    user.type("Hello")
    user.command("Ctrl+P")
    if sys.platform == "win32" and not QPrinterInfo.availablePrinterNames():
        assert "has no printer" in user.find("notice").text()
    else:
        assert (tmp_path / "paper.pdf").read_bytes().count(b"/Type /Page\n") == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- milk|", "- milk\n- |"),
        ("  * milk| and eggs", "  * milk\n  * | and eggs"),
        ("9. nine|", "9. nine\n10. |"),
        ("(b) two|", "(b) two\n(c) |"),
        ("- [x] done|", "- [x] done\n- [ ] |"),
        ("- milk\n- |", "- milk\n|"),
        ("|- milk", "\n|- milk"),
        ("1984. It was cold.|", "1984. It was cold.\n|"),
        ("-5 degrees|", "-5 degrees\n|"),
    ],
)
def test_enter_continues_a_list(user, before, after):
    user.start_with(before)
    user.press("Return")
    assert user.text == after


def test_a_list_goes_on_after_a_pick_and_undo_or_shift_leaves_the_marker_out(user):
    user.type("1. ")
    user.pick("one")
    user.press("Return")
    assert user.text == "1. one\n2. |"
    user.control("Z")
    assert user.text == "1. one\n|"
    user.type("- a")
    user.press("Return", Qt.KeyboardModifier.ShiftModifier)
    assert user.text == "1. one\n- a\n|"
