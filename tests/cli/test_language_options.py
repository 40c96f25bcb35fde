import json

import pytest

from wordpilot.cli.main import main
from wordpilot.engine import Assistant
from wordpilot.engine.service.languages import language_path

BOTH = ["--language", "en", "--language", "es"]


def test_each_listed_language_can_be_given(capsys, tiny_model):
    for name in ("Ferries", "es"):
        language_path(name).parent.mkdir(parents=True, exist_ok=True)
        language_path(name).write_bytes(tiny_model.read_bytes())
    assert main(["languages", "--json"]) == 0
    tags = {each["tag"] for each in json.loads(capsys.readouterr().out)}
    assert {"en-GB", "es", "Ferries", "es.msgpack"} < tags
    for tag, text, word in (("es", "Muchas gra", "gracias"), ("es.msgpack", "The fe", "ferry")):
        assert main(["predict", "--language", tag, text]) == 0
        assert capsys.readouterr().out.split()[0] == word


@pytest.mark.parametrize("command", [["predict", "a"], ["learn", "a.txt"], ["check", "a.txt"], []])
def test_an_unknown_language_is_named(command, capsys):
    assert main([*command, "--language", "klingon"]) != 0
    assert "no language “klingon”" in capsys.readouterr().err


def test_a_file_in_two_languages_teaches_each_its_own_phrases_once(tmp_path, home, capsys):
    path = tmp_path / "diary.txt"
    days = "lunes martes jueves viernes".split()
    lines = (f"El {day} compramos turrón blando. Then we fed the otters.\n\n" for day in days)
    path.write_text("".join(lines), encoding="utf-8")
    for expected in ("Learned", "There was nothing new"):
        assert main(["learn", str(path), *BOTH]) == 0
        assert capsys.readouterr().out.startswith(expected)
    spanish = Assistant.load(profile=home, language="es")
    assert spanish.suggest("Ayer compramos ")[0].text == "turrón"
    assert "otters" not in [word.spelling for word in spanish.profile.words()]
