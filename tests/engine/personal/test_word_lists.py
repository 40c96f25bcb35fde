import json
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.personal import exchange
from wordpilot.engine.personal.choices import Choices

GBOARD = (
    "# Gboard Dictionary version:2\n"
    "# Gboard Dictionary format:shortcut\tword\tlanguage_tag\tpos_tag\n"
    "ttyl\ttalk later, love #1\ten-GB\t\n\tQuillon\ten-GB\t\n\tMP4\t\t\nem2\tada@example.org\t\t\n"
)


@pytest.fixture
def imported(writer, tmp_path):
    def run(content, name="list", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        notices = writer.profile.import_from(tmp_path / name, **options)
        choices = writer.profile.choices()
        return {*choices.added.values()}, {*choices.never.values()}, choices.snippets, notices

    return run


@pytest.mark.parametrize(
    ("name", "content", "never"),
    [
        pytest.param("a.dic", "2\nQuillon/MS\nzoétrope\tpo:noun\n", set(), id="hunspell"),
        pytest.param("a.txt", "2\nQuillon/MS st:x\nzoétrope\n", set(), id="hunspell-renamed"),
        pytest.param(".hunspell_en", "Quillon/Ann\n*irk\nzoétrope", {"irk"}, id="hunspell-own"),
        pytest.param("a.pws", "personal_ws-1.1 en 2 \nQuillon\nzoétrope\n", set(), id="aspell"),
        pytest.param(
            "a.pws",
            "personal_ws-1.1 en 2 cp850\nQuillon\nzoétrope\n".encode("cp850"),
            set(),
            id="aspell-with-its-encoding",
        ),
        pytest.param(
            "standard.dic",
            "OOoUserDict1\nlang: <none>\ntype: positive\ntitle: Mine\n---\nQuil=lon\nzoétrope=\n",
            set(),
            id="libreoffice",
        ),
        pytest.param(
            "Custom Dictionary.txt",
            f"Quillon\nzoétrope\nchecksum_v1 = {'ab' * 16}",
            set(),
            id="chrome",
        ),
        pytest.param(
            "CUSTOM.DIC", "#LID 2057\r\nQuillon\r\nzoétrope\r\n".encode("utf-16"), set(), id="word"
        ),
    ],
)
def test_a_personal_dictionary_gives_its_words_alone(imported, name, content, never):
    assert imported(content, name) == ({"Quillon", "zoétrope"}, never, {}, [])


def test_the_exceptions_of_libreoffice_are_never_suggested(imported):
    content = "OOoUserDict1\nlang: en-GB\ntype: negative\n---\nutilise==use\n"
    assert imported(content) == (set(), {"utilise"}, {}, [])


@pytest.mark.parametrize("is_zipped", [False, True])
def test_gboard_gives_words_and_snippets(imported, tmp_path, is_zipped):
    with ZipFile(tmp_path / "made.zip", "w") as archive:
        archive.writestr("dictionary.txt", GBOARD)
    snippets = {"ttyl": "talk later, love #1", "em2": "ada@example.org"}
    content = (tmp_path / "made.zip").read_bytes() if is_zipped else GBOARD
    assert imported(content) == ({"Quillon", "MP4"}, set(), snippets, [])


def test_a_list_replaces_no_snippet(imported, writer):
    writer.profile.set_snippet("ttyl", "mine")
    assert imported(GBOARD)[2]["ttyl"] == "mine"


def test_a_bad_line_is_named_and_skipped(imported):
    added, _, _, notices = imported("Quillon\n\nC++\nfen\n" + "3.5\n" * 12)
    assert added == {"Quillon", "fen"}
    assert (notices[0], notices[-1], len(notices)) == (
        "Skipped line 3: “C++” is not one word.",
        "Skipped 3 more lines.",
        11,
    )


def test_a_chosen_encoding_is_used(imported):
    assert imported("Wałęsa\n".encode("cp1250"), encoding="cp1250") == ({"Wałęsa"}, set(), {}, [])


def test_a_file_of_another_kind_is_refused_by_name(imported):
    with pytest.raises(WordPilotError, match="it is a PDF"):
        imported(b"%PDF-1.7\nstream\n")


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.dictionaries(st.from_regex('[a-zé"\\\\]{1,5}', fullmatch=True), st.integers(0, 999)))
def test_an_export_is_json_however_its_phrases_are_batched(tmp_path_factory, uses):
    path = tmp_path_factory.mktemp("export") / "words.json"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exchange, "_PHRASES_AT_ONCE", 2)
        exchange.write(
            path, Choices(snippets={"a": "}\n}"}), (((w,), n) for w, n in uses.items()), {}, {}
        )
    content = json.loads(path.read_bytes())
    assert (content["uses"], content["snippets"]) == (uses, {"a": "}\n}"})


def test_hunspell_has_the_encoding_that_its_affixes_name(imported, tmp_path):
    (tmp_path / "hu.aff").write_text("# Affixes\nSET ISO8859-2\nTRY e\n")
    assert imported("1\nErdős/A\n".encode("iso8859-2"), "hu.dic") == ({"Erdős"}, set(), {}, [])
