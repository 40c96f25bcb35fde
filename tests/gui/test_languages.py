import pytest

from wordpilot.engine.ngram.training import train
from wordpilot.engine.service.languages import language_path

TEXT = "Morgen gehen wir zusammen in die Bibliothek.\n" * 3


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    (folder / "text.txt").write_text(TEXT)
    train([folder / "text.txt"]).save(folder / "tables.msgpack")
    return (folder / "tables.msgpack").read_bytes()


@pytest.fixture
def writer(open_window):
    user = open_window()
    user.wait_for("I")
    return user


def install(name, content):
    language_path(name).parent.mkdir(parents=True)
    language_path(name).write_bytes(content)


def choose(user, name, *answers):
    user.answers.waiting += answers
    user.find("languages").aboutToShow.emit()
    user.action(name).trigger()
    user.focus()


def test_removing_a_language_in_mid_sentence_leaves_no_store(writer, tables, home):
    def files():
        return [path for path in home.rglob("*Deutsch*") if path.is_file()]

    install("Deutsch", tables)
    choose(writer, "language-Deutsch")
    writer.wait_for("Morgen")
    writer.type("Morgen gehen wir. ")
    writer.command("F8")
    writer.window.worker.service.wait_for_tasks()
    assert len(files()) > 1
    writer.type("Wir gehen zusammen ")
    choose(writer, "removeLanguage", "Remove")
    writer.settle()
    assert writer.window.close()
    assert files() == []


def test_a_language_that_fails_to_load_teaches_the_one_before_nothing(writer, tables):
    profile = writer.window.worker.service.assistant.profile
    install("Deutsch", tables[: len(tables) // 2])
    writer.type("Otters swim. ")
    choose(writer, "language-Deutsch")
    writer.qtbot.waitUntil(lambda: "Deutsch" in writer.notice)
    writer.type("Morgen gehen wir in die Stadt. ")
    writer.command("F8")
    choose(writer, "language-English (built in)")
    writer.settle()
    assert writer.window.close()
    assert sorted(word.spelling for word in profile.words()) == ["otters", "swim"]


def test_training_names_every_file_that_it_skipped(writer, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "text.txt").write_text(TEXT)
    for name in "abcde":
        (folder / f"{name}.docx").write_bytes(b"PK\x03\x04 cut short")
    choose(writer, "newLanguage", "Deutsch", "Choose a folder…", folder)
    writer.qtbot.waitUntil(lambda: "a.docx" in writer.notice, timeout=60_000)
    writer.wait_for("Morgen")
    writer.click("noticeBarYes")
    assert all(f"{name}.docx" in writer.find("details").toPlainText() for name in "abcde")
