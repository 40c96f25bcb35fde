def test_an_import_names_the_lines_that_it_skipped(user, tmp_path, qtbot):
    (tmp_path / "words.txt").write_text("Zorvia\nC++\n")
    user.command("Ctrl+M")
    user.command("Alt+I", tmp_path / "words.txt")
    qtbot.waitUntil(lambda: "Skipped line 2" in user.find("wordsMessage").text())
    qtbot.waitUntil(lambda: user.listed_words == [("Zorvia", "Added")])
