"""Every bundled pack, and each language's rules, as a writer meets them."""

from functools import cache
from unicodedata import normalize

import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.language.catalog import FOLDER, bundled_packs
from wordpilot.engine.language.packs import guess_pack
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.text.words import WORD, fold

OTHERS = bundled_packs()[1:]
ONE_LIST = {"bs", "hr", "sr-Latn"}


@pytest.fixture(scope="module")
def writer():
    return cache(lambda tag: Assistant.load(language=tag))


def test_the_packs_are_those_of_the_catalog_and_stay_small():
    files = set(FOLDER.glob("*.msgpack"))
    assert files == {pack.tables for pack in OTHERS}
    assert len(files) >= 40
    assert sum(file.stat().st_size for file in files) < 35e6


@pytest.mark.parametrize("pack", OTHERS, ids=lambda pack: pack.tag)
def test_a_pack_completes_and_corrects_its_words(chips, pack):
    assistant = Assistant.load(language=pack.tag)
    model = assistant.lexicon.model
    assert Model.load(pack.tables).pack is pack
    assert pack.blocklist.blocks("fucking")
    assert not any(map(pack.blocklist.blocks, pack.commonest))
    guessed = guess_pack(model.vocabulary.tokens, model.frequencies).tag
    assert guessed == pack.tag or {guessed, pack.tag} <= ONE_LIST

    ranked = (model.vocabulary.tokens[number] for number in (-model.frequencies).argsort())
    length = {"ko": 3, "vi": 5}.get(pack.tag, 7)
    word = next(each for each in ranked if len(each) >= length and WORD.fullmatch(each))
    typed = [chips(f"1 {word[:end]}", 3, assistant) for end in range(len(word))]
    assert any(word in map(fold, offered) for offered in typed)
    letters = normalize("NFD", word) if pack.tag == "ko" else word  # a syllable is several keys
    swapped = normalize("NFC", letters[0] + letters[2] + letters[1] + letters[3:])
    assert swapped == word or word in map(fold, assistant.corrections("1 ", swapped, 8))


@pytest.mark.parametrize(
    ("tag", "text", "chip"),
    [
        pytest.param("tr", "Bu çok güzel. in", "İnsan", id="dotted-capital"),
        pytest.param("tr", "Iş", "Işık", id="dotless-capital"),
        pytest.param("tr", "ÇOK GÜZEL DEĞ", "DEĞİL", id="dotted-shouting"),
        pytest.param("nl", "Het is koud. IJ", "IJs", id="dutch-digraph"),
        pytest.param("de", "Die stra", "Straße", id="noun-and-sharp-s"),
        pytest.param("de", "Ich komme am 3. ma", "Mai", id="ordinal"),
        pytest.param("el", "ο κόσμ", "κόσμος", id="final-sigma"),
        pytest.param("el", "ΚΑΛΗΜ", "ΚΑΛΗΜΕΡΑ", id="no-stress-in-capitals"),
        pytest.param("el", "Τι κάνεις; ", "Δεν", id="greek-question"),
        pytest.param("es", "Hola. ¿", "Qué", id="opening-question"),
        pytest.param("es", "Hola, ¿c", "cómo", id="question-inside-a-sentence"),
        pytest.param("es", "Hasta manan", "mañana", id="accent-left-out"),
        pytest.param("es", "Quiero ver tu panta", "pantalla", id="word-of-today"),
        pytest.param("fr", "Nous aimons l'éco", "l'école", id="elision"),
        pytest.param("fr", "Voici l’hippoc", "l’hippocampe", id="elision-that-tables-lack"),
        pytest.param("fr", "L'Ita", "L'Italie", id="elision-and-name"),
        pytest.param("fr", "Voici ma soe", "sœur", id="ligature"),
        pytest.param("fr", "De tout mon coeur", "cœur", id="ligature-in-a-whole-word"),
        pytest.param("fr", "Voici l'oeu", "l'œuvre", id="ligature-after-elision"),
        pytest.param("de", "Viele Gruesse", "Grüße", id="two-digraphs"),
        pytest.param("de", "Wir muess", "müssen", id="one-digraph-of-two"),
        pytest.param("da", "Det kan vaer", "være", id="danish-digraph"),
        pytest.param("it", "Vedo l'uo", "l'uomo", id="italian-elision"),
        pytest.param("ca", "una pel·l", "pel·lícula", id="middle-dot"),
        pytest.param("sv", "Nu är det sl", "slut", id="not-english-swearing"),
        pytest.param("sv", "Jag vill hö", "höra", id="accent-tells-from-swearing"),
        pytest.param("sr", "хва", "Хвала", id="cyrillic"),
        pytest.param("hi", "वह हिन्", "हिन्दी", id="combining-marks"),
        pytest.param("fa", "این می\u200cش", "می\u200cشود", id="joiner"),
        pytest.param("ar", "السلام ", "عليكم", id="right-to-left"),
    ],
)
def test_chips_follow_the_language(chips, writer, tag, text, chip):
    assert chip in chips(text, 3, writer(tag))


@pytest.mark.parametrize(
    ("tag", "text", "chip"),
    [
        pytest.param("es", "Él fu", "fué", id="old-spelling"),
        pytest.param("es", "Voy ", "á", id="old-preposition"),
        pytest.param("de", "Ich glaube, da", "daß", id="old-sharp-s"),
        pytest.param("fr", "Nous aimons l'ecol", "école", id="article-dropped"),
        pytest.param("es", "Es una mierd", "mierda", id="swearing"),
        pytest.param("fr", "Tu m'emmerd", "m'emmerdes", id="swearing-after-elision"),
        pytest.param("ru", "ну ты и муда", "мудак", id="russian-swearing"),
    ],
)
def test_what_is_not_offered(chips, writer, tag, text, chip):
    assert chip not in chips(text, 30, writer(tag))


@pytest.mark.parametrize(
    ("tag", "text", "doubted"),
    [
        ("fi", "Kirjoituspöydällämmekin lojui rautatieasemalaiturin pienoismalli.", []),
        ("tr", "Işıkları söndüremediklerimizden misiniz? İnsanlar geldi.", []),
        ("ru", "Он купил жёлтой краски в далёком посёлке.", []),
        ("fr", "L'hippopotame et l'écureuil s'émerveillèrent.", []),
        ("it", "Questo è un prbolema dell'amministratore.", ["prbolema"]),
        ("de", "Das ist eine Gesellshcaft für Herrn Brinkmöller.", ["Gesellshcaft"]),
        ("es", "Es un porblema importante.", ["porblema"]),
    ],
)
def test_only_a_slip_is_underlined_and_not_a_rare_word(writer, tag, text, doubted):
    assert [text[start:end] for start, end in writer(tag).doubts(text)] == doubted


def test_a_correction_keeps_the_elided_word(writer):
    assert writer("fr").corrections("Voici ", "l'hipopotame")[0] == "l'hippopotame"
    (finding,) = writer("fr").check(text := "Nous aimons l'univresité.")
    mended = {text[: finding.start] + each + text[finding.end :] for each in finding.corrections}
    assert "Nous aimons l'université." in mended
    assert all(each.startswith("Nous aimons l'") for each in mended)


def test_a_list_of_words_learns_the_writers_phrases(chips, home):
    assistant = Assistant.load(language="hu", profile=home)
    assert "almás" not in chips("Kérek egy szelet ", 3, assistant)
    assistant.learn("Kérek egy szelet almás pitét. Kérek egy szelet almás rétest.")
    assert chips("Kérek egy szelet ", 1, assistant) == ["almás"]


@pytest.mark.parametrize(
    ("tag", "text"),
    [("es", "Es porn"), ("sv", "Det är por"), ("nl", "Een sex"), ("ru", "Это порн")],
)
def test_the_webs_pornography_is_not_offered(chips, writer, tag, text):
    offered = set(map(fold, chips(text, 30, writer(tag))))
    assert offered.isdisjoint({"porno", "porr", "sexdate", "sexcam", "порно"})


def test_words_that_only_begin_like_it_are_offered(chips, writer):
    assert "pornesc" in chips("Am porn", 9, writer("ro"))
