from wordpilot.cli.main import main


def test_predict_takes_files_to_write_about(tmp_path, capsys, home):
    (mail := tmp_path / "clinic.eml").write_text(
        "From: a@example.org\nTo: b@example.org\nSubject: Visit\n\nYou will see Dr Vellacourt.\n"
    )
    (notes := tmp_path / "notes.md").write_text("# Leaves\n\nLight reaches a *thylakoid*.\n")
    for text, word in (("I see Dr ", "Vellacourt"), ("It is a thy", "thylakoid")):
        assert main(["predict", text, "--about", str(mail), "--about", str(notes)]) == 0
        assert word in capsys.readouterr().out.split()


def test_a_missing_file_is_named(tmp_path, capsys, home):
    assert main(["predict", "a", "--about", str(tmp_path / "gone.txt")]) == 1
    assert "gone.txt" in capsys.readouterr().err
