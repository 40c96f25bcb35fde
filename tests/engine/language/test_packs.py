import msgpack
import numpy as np
import pytest

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.base.arrayfile import pack_arrays, read_arrays, write_arrays
from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.packs import pack_for
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import train
from wordpilot.engine.ngram.training.formats import load_model, save_model

IN_ENGLISH = "We saw (Dr. Lind) there. She said that the end of the road was near.\n"
IN_SWEDISH = (
    "Vi träffade dr. Lind igår. Hon sade att vägen tog slut där, fucking långt bort. Det är så.\n"
)
IN_WELSH = "Gwelais dr. Lind ddoe. Dywedodd hi fod y ffordd ar gau, slut, fucking bell.\n"


@pytest.fixture
def tables(tmp_path):
    def make(*texts):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        train(paths).save(tmp_path / "mine.msgpack")
        return tmp_path / "mine.msgpack"

    return make


def retag(path, tag):
    language = np.frombuffer(tag.encode(), np.uint8)
    write_arrays(path, {**read_arrays(path), "language": language})
    return path


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("en", "English"),
        ("EN-gb", "English"),
        ("enm", ""),
        ("sv-FI", "Swedish"),
        ("no", "Norwegian Bokmål"),
        ("und", ""),
    ],
)
def test_a_tag_falls_back_to_its_language_and_then_to_the_plain_pack(tag, name):
    assert (pack_for(tag).tag, pack_for(tag).name) == (tag, name)


@pytest.mark.parametrize(
    ("texts", "tag"),
    [
        pytest.param([IN_ENGLISH * 3], "en", id="english"),
        pytest.param([IN_SWEDISH * 3], "sv", id="swedish"),
        pytest.param([IN_WELSH * 3], "und", id="welsh"),
        pytest.param([IN_ENGLISH * 400, IN_SWEDISH * 2000], "sv", id="english-preface"),
        pytest.param([IN_SWEDISH * 400, IN_ENGLISH * 4000], "en", id="swedish-preface"),
    ],
)
def test_tables_store_the_language_of_their_whole_text(tables, texts, tag):
    assert read_arrays(tables(*texts))["language"].tobytes().decode() == tag


@pytest.mark.parametrize(("text", "ends"), [(IN_ENGLISH, False), (IN_WELSH, True)])
def test_training_ends_sentences_by_the_rules_of_the_language(tables, text, ends):
    model = Model.load(tables(text * 3))
    ids = model.vocabulary.ids
    likeliest = model.probabilities([ids["dr"], ids["."]]).argmax()
    assert model.vocabulary.tokens[likeliest] == ("<s>" if ends else "lind")


@pytest.mark.parametrize(("text", "tag"), [(IN_ENGLISH, "en"), (IN_SWEDISH, "sv")])
def test_an_import_is_given_its_language(tables, tmp_path, text, tag):
    save_model(Model.load(tables(text * 3)), tmp_path / "mine.arpa")
    assert load_model(tmp_path / "mine.arpa").pack.tag == tag


def test_the_stored_tag_is_believed_and_kept(tables):
    path = retag(tables(IN_ENGLISH * 3), "sco")
    Model.load(path).save(path)
    assistant = Assistant.load(path)
    assert (assistant.lexicon.pack.tag, assistant.suggest("astrolab")) == ("sco", [])


@pytest.mark.parametrize("tag", ["", "../en", "en GB", "é"])
def test_tables_with_an_ill_formed_tag_are_refused(tables, tag):
    with pytest.raises(WordPilotError, match="damaged"):
        Assistant.load(retag(tables(IN_ENGLISH * 3), tag))


@pytest.mark.parametrize(("text", "store"), [(IN_ENGLISH, "learned"), (IN_SWEDISH, "learned-mine")])
def test_tables_of_version_1_keep_their_store(tables, home, text, store):
    arrays = read_arrays(tables(text * 3))
    path = home / "languages/mine.msgpack"
    path.parent.mkdir(parents=True)
    write_arrays(path, {name: arrays[name] for name in arrays.keys() - {"language", "draws"}})
    path.write_bytes(msgpack.packb(msgpack.unpackb(path.read_bytes()) | {"version": 1}))
    Assistant.load(path, profile=home).learn(text)
    assert [file.stem for file in home.glob("*.sqlite")] == [store]


@pytest.mark.parametrize("text", [IN_SWEDISH, IN_WELSH])
def test_other_languages_keep_their_look_alikes_of_english_swearing(chips, tables, text):
    assistant = Assistant.load(tables(text * 3))
    assert "slut" in chips("en slu", 3, assistant)
    assert "fucking" not in chips("fuc", 3, assistant)
    assert ENGLISH.blocklist.blocks("slut")


@pytest.mark.parametrize(
    ("text", "typed", "chip"),
    [
        ("Cette école ferme. Nous aimons lire.", "Nous aimons l'éco", "l'école"),
        ("Güzel insan gelir.", "İns", "İnsan"),
        ("İnsan bu ve bir de o. Işık da çok ve bir.", "bir de ış", "ışık"),
    ],
)
def test_tables_that_a_user_trained_follow_the_rules_too(chips, tables, text, typed, chip):
    assert chips(typed, 1, Assistant.load(tables(f"{text}\n" * 3))) == [chip]


def test_compressed_tables_are_the_same_and_damage_is_noticed(tmp_path):
    model = Model.load(pack_for("vi").tables)
    model.save(plain := tmp_path / "plain.msgpack")
    model.save(small := tmp_path / "small.msgpack", compress=True)
    assert small.stat().st_size < plain.stat().st_size
    assert pack_arrays(read_arrays(small)) == plain.read_bytes()
    small.write_bytes(small.read_bytes().replace(b"7zXZ\0\0\4", b"7zXZ\0\0\5"))
    with pytest.raises(WordPilotError, match="damaged"):
        Model.load(small)
