import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from wordpilot.cli.main import main
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.text.parts import PART


@pytest.fixture
def learn(english, home):
    def run(*paths, status=0):
        assert main(["learn", *map(str, paths)]) == status
        return {word.spelling: round(word.uses) for word in Profile(english.lexicon, home).words()}

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_learned_once_however_it_is_saved(learn, tmp_path, capsys, encoding):
    path = tmp_path / "letter.txt"
    path.write_bytes("Ask Zoë’s café.\r\n\r\nAsk Oyelaran.\r\n\x1a".encode(encoding))
    assert learn(path) == learn(path) == {"ask": 2, "Zoë's": 1, "café": 1, "Oyelaran": 1}
    assert (
        capsys.readouterr().out == "Learned 5 words from 1 file.\nThere was nothing new to learn.\n"
    )


def test_predict_uses_what_was_learned_unless_told_not_to(learn, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(
        "The ferry was late again on Monday, so we had to wait for\nflanjwick. " * 3
    )
    learn(tmp_path / "a.txt")
    capsys.readouterr()
    for options in ([], ["--no-learned"]):
        main(["predict", "to wait for ", *options])
        assert ("flanjwick" in capsys.readouterr().out) == (not options)


def test_only_the_new_lines_of_a_file_are_learned(learn, tmp_path):
    for text in ("Otters swim.\n", "Otters swim.\nVoles swim.\n"):
        (tmp_path / "diary.txt").write_text(text)
        words = learn(tmp_path)
    assert words == {"otters": 1, "swim": 2, "voles": 1}


def test_typeset_text_is_mended(learn, tmp_path):
    text = "so " * 20 + "the imple-\nmentation ofﬁce"
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert learn(tmp_path).keys() == {"so", "the", "implementation", "office"}


def test_markup_and_other_languages_are_refused(learn, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(r"\documentclass{article}")
    words = (f"{first}ä{second}" for first in "bdgkmnp" for second in "bdgkmnp")
    (tmp_path / "b.txt").write_text(" ".join(words), encoding="utf-8")
    assert learn(tmp_path / "a.txt", tmp_path / "b.txt", status=1) == {}
    errors = capsys.readouterr().err
    assert ("markup" in errors, "not look like English" in errors) == (True, True)


def test_markdown_gives_its_prose_alone(learn, tmp_path):
    (tmp_path / "notes.md").write_text(
        "---\ntitle: stoat\n---\n# Otters\n\n- **swim** `walrus` [far](http://vole.example)\n\n"
        "```\nbadger\n```\n<div>newt</div>\n"
    )
    assert learn(tmp_path).keys() == {"otters", "swim", "far"}


def test_word_gives_its_tables_and_insertions_but_not_its_deletions(learn, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Ott")
    paragraph.add_run("ers ").bold = True
    for change in (
        "<w:ins {}><w:r><w:t>swim</w:t></w:r></w:ins>",
        "<w:del {}><w:r><w:delText>dig</w:delText></w:r></w:del>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "voles"
    document.save(tmp_path / "letter.docx")
    (tmp_path / "~$letter.docx").write_text("Word's lock")
    assert learn(tmp_path).keys() == {"otters", "swim", "voles"}


def test_a_bad_file_is_named_and_the_others_are_learned(learn, tmp_path, capsys):
    (tmp_path / "good.txt").write_text("Otters")
    (tmp_path / "cut.docx").write_bytes(b"PK\x03\x04")
    (tmp_path / "photo.txt").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9)
    names = ["cut.docx", "photo.txt", "absent.md", "good.txt"]
    assert learn(*(tmp_path / name for name in names), status=1) == {"otters": 1}
    lines = capsys.readouterr().err.splitlines()
    assert [name in line for name, line in zip(names, lines, strict=False)] == [True] * 3


def test_a_line_counts_once_whichever_files_share_it(learn, tmp_path, capsys):
    for name, text in {"a": "Otters swim.\n", "b": "Otters swim.\n", "c": "Voles swim.\n"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    assert learn(tmp_path) == {"otters": 1, "swim": 2, "voles": 1}
    assert capsys.readouterr().out == "Learned 4 words from 2 files.\n"


def test_a_long_file_is_learned_whole_and_not_cut_at_a_password(learn, tmp_path):
    filler = f"{'.' * 999}\n" * (PART // 1000 - 1)
    text = f"Otters swim.\n{filler}My password:\nwalrus{' ' * 1000}\nSo voles dig.\n"
    (tmp_path / "a.txt").write_text(text)
    assert learn(tmp_path).keys() == {"otters", "swim", "so", "voles", "dig"}
