import gc
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import Assistant, Kind, WordPilotError
from wordpilot.engine.language.choice import all_languages, find_language, languages_for_system
from wordpilot.engine.neural.network import Network
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.personal.pair import ProfilePair
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.service.languages import follow_system, language_path
from wordpilot.engine.service.settings import SharedSettings
from wordpilot.engine.spelling.detection import Detector

ENGLISH = "We walked to the harbour yesterday."
SPANISH = "Mañana vamos a comer con los abuelos."


@pytest.fixture(scope="module")
def both():
    return Assistant.load(language=["en", "es"])


@pytest.fixture
def writer(home):
    return Assistant.load(profile=home, language=["en", "es"])


def learned(profile):
    return {word.spelling.lower() for word in profile.words()}


def texts(assistant, text, count=3):
    return [each.text for each in assistant.suggest(text, count)]


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        *[("es-MX", "es"), ("pt_BR.UTF-8", "pt"), ("no", "nb"), ("DE", "de"), ("Français", "fr")],
        *[("en_gb", "en-GB"), ("en-AU", "en-GB"), ("en-Latn-US", "en-US"), ("en-CA", "en")],
        *[("spanish", "es"), ("sr-Latn-RS", "sr-Latn")],
    ],
)
def test_a_name_finds_its_language(name, tag):
    assert find_language(name).tag == tag


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("xx", "no language “xx”"),
        ("", "no language “”"),
        ("../es", "no language"),
        (["en", "es", "fr"], "one language or two"),
        (["en-GB", "en-US"], "not both"),
    ],
)
def test_a_wrong_choice_is_explained(language, message):
    with pytest.raises(WordPilotError, match=message):
        Assistant.load(language=language)


def test_every_listed_language_is_found_by_its_key():
    assert all(find_language(each.key) == each and each.tables.exists() for each in all_languages())


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Muchas gra", "gracias"),
        ("Thank you very ", "much"),
        (f"{ENGLISH} Muchas gra", "gracias"),
        (f"{SPANISH} Thank you very ", "much"),
        (f"{ENGLISH} Quisi", "Quisiera"),
        (f"{SPANISH} Unfortu", "Unfortunately"),
        ("I stayed in bceau", "because"),
    ],
)
def test_the_suggestions_follow_the_sentence(both, text, word):
    assert word in texts(both, text)


def test_a_clear_sentence_has_the_suggestions_of_its_language_alone(both, english):
    text = "I would like to go to the "
    assert both.suggest(text) == english.suggest(text)
    assert {each.language for each in both.suggest("No sé si voy a ")} == {"es"}


def test_a_word_that_is_right_in_either_is_not_marked(both):
    text = f"We had a merienda becuase it was late. {SPANISH} Traigo el homework."
    assert [text[slice(*span)] for span in both.doubts(text)] == ["becuase"]
    (finding,) = both.check(text)
    assert (text[finding.start : finding.end], finding.corrections[0]) == ("becuase", "because")
    assert [*filter(None, both.check_in_steps(text))] == [finding]


def test_each_letter_of_a_text_goes_to_one_language_and_keeps_its_place(both):
    text = f"{ENGLISH} {SPANISH}\nNo.\n\n{ENGLISH}"
    first, second = Detector(*both.lexicon.alone).parts(text)
    assert (first.split(), second.split()) == (2 * ENGLISH.split(), [*SPANISH.split(), "No."])
    assert "".join(b if a == "\n" else a for a, b in zip(first, second, strict=True)) == text


def test_each_sentence_is_learned_and_withdrawn_by_its_language(writer, home):
    writer.learn(text := f"{ENGLISH} {SPANISH}")
    english, spanish = (Assistant.load(profile=home, language=tag).profile for tag in ("en", "es"))
    assert learned(english) == set(ENGLISH.lower()[:-1].split())
    assert learned(spanish) == set(SPANISH.lower()[:-1].split())
    assert learned(writer.profile) == learned(english) | learned(spanish)
    writer.profile.learn(ENGLISH, instead_of=text)
    assert (learned(spanish), "harbour" in learned(english)) == (set(), True)


def test_a_secret_that_one_language_announces_is_not_learned_by_the_other(writer, stored):
    writer.learn(f"{SPANISH}\n\nMy password is:\nla mariposa")
    assert ("abuelos" in stored(), "mariposa" in stored()) == (True, False)


def test_names_snippets_and_choices_from_one_language_serve_the_other(home):
    english = Assistant.load(profile=home)
    english.learn("I will ask Zorvane. Then we met Zorvane. Tell Zorvane about it.")
    english.profile.set_snippet("addr", "12 Quay Street")
    english.profile.add("grommeter")
    english.profile.never_suggest("gracias")
    writer = Assistant.load(profile=home, language=["es", "en"])
    assert "Zorvane" in texts(writer, "Mañana voy a llamar a Zor")
    assert "grommeter" in texts(writer, "Mañana voy a comprar un gromm")
    assert writer.suggest("Mañana vamos a addr")[0].kind is Kind.SNIPPET
    assert "gracias" not in texts(writer, "Muchas gra")


def test_forget_and_erase_cover_both(writer, stored):
    writer.learn("I will ask Zorvane today. Mañana vamos a ver a Zorvane y a Quillota. " * 3)
    writer.profile.forget("Zorvane")
    assert ("zorvane" in stored(), "quillota" in stored()) == (False, True)
    writer.profile.erase()
    assert ("quillota" in stored(), writer.profile.words()) == (False, [])


def test_an_export_brings_each_language_its_own_words_back(writer, tmp_path):
    writer.learn(f"{ENGLISH} {SPANISH}")
    writer.profile.set_snippet("addr", "12 Quay Street")
    writer.profile.export(path := tmp_path / "words.json")
    assert json.loads(path.read_bytes())["snippets"] == {"addr": "12 Quay Street"}
    swapped = Assistant.load(language=["es", "en"]).profile
    assert swapped.import_from(path) == []
    assert [*map(learned, swapped.halves)] == [*map(learned, writer.profile.halves)][::-1]
    spanish = Assistant.load(language="es").profile
    assert "two languages" in spanish.import_from(path)[0]
    assert learned(spanish) == learned(swapped.halves[0])


def test_one_language_does_not_offer_the_swearing_of_the_other(both):
    assert "mierda" not in texts(both, "He said mierda and then he said mier")
    assert "fucking" not in texts(both, "Dijo fucking y luego dijo otra vez fucki")


def test_a_trained_language_that_is_named_like_a_tag_keeps_its_own_words(home, tiny_model):
    language_path("es").parent.mkdir(parents=True)
    language_path("es").write_bytes(tiny_model.read_bytes())
    settings = SharedSettings(complain=pytest.fail)
    settings.language = "es"
    assert [each.tables for each in settings.chosen_languages] == [language_path("es")]
    Assistant.load(profile=home, language="es").learn(SPANISH)
    assert not Assistant.load(profile=home, language="es.msgpack").profile.words()


@pytest.mark.parametrize(
    ("locales", "tags"),
    [
        (["es-MX", "es"], ["en", "es"]),
        (["de-DE", "en-GB"], ["en-GB", "de"]),
        (["en-US", "fr"], ["en-US"]),
        (["ja-JP"], ["en"]),
        (["C"], ["en"]),
    ],
)
def test_the_first_start_follows_the_system(locales, tags):
    assert [each.tag for each in languages_for_system(locales)] == tags
    follow_system(locales)
    (settings := SharedSettings(complain=pytest.fail)).load()
    assert [each.tag for each in settings.chosen_languages] == tags


def test_someone_who_has_written_before_keeps_english(home):
    Assistant.load(profile=home).learn(ENGLISH)
    follow_system(["es-MX"])
    assert not (home / "settings.ini").exists()


def test_no_public_method_is_left_to_the_first_language_unawares():
    public = {name for name in vars(Profile) if not name.startswith("_")}
    alike = {"teacher", "read_learned", "merge", "keep_message", "own_words_first"}
    assert public - vars(ProfilePair).keys() == alike


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([*ENGLISH.split(), *SPANISH.split(), "\n", "¿", "7", "Zo"])), st.text()
)
def test_any_text_gets_distinct_suggestions_whatever_came_before(both, words, end):
    text = " ".join(words) + end[:3]
    offered = [each.text.lower() for each in both.suggest(text, phrases=True)]
    assert len({*offered}) == len(offered) <= 3
    both.suggest(SPANISH)
    assert [each.text.lower() for each in both.suggest(text, phrases=True)] == offered
    assert all(text[each.start : each.end].strip() for each in both.check(text))


def test_the_english_that_only_screens_for_secrets_goes_with_its_language():
    def english_models():
        gc.collect()
        return sum(isinstance(it, Model) and it.pack.tag == "en" for it in gc.get_objects())

    before, spanish = english_models(), Assistant.load(language="es")
    spanish.learn(SPANISH)
    assert english_models() == before
    spanish.learn("oyster canyon ribbon hamster")
    assert english_models() == before + 1
    del spanish
    assert english_models() == before


def test_both_languages_have_the_neural_model_from_one_network(installed_neural, monkeypatch):
    asked, ask = [], Network.next_token

    def next_token(network, *arguments, **options):
        asked.append(network)
        return ask(network, *arguments, **options)

    monkeypatch.setattr(Network, "next_token", next_token)
    together = Assistant.load(neural=True, language=["es", "en"])
    for passes, text in enumerate(("I think that we should ", "Ya sé que vive en "), 1):
        assert together.suggest(text)
        assert (len(asked), len({*asked})) == (passes, 1)
    together.use_neural(None)
    together.suggest("Ya sé que vive con ")
    assert len(asked) == 2


@pytest.mark.parametrize(
    ("text", "word"),
    [("Oye, mañana tengo un deadl", "deadline"), ("Yesterday we went to see my abuel", "abuela")],
)
def test_a_word_of_the_other_language_completes_in_mid_sentence(both, text, word):
    assert word in texts(both, text)


def test_a_slip_is_still_corrected_first(both):
    assert texts(both, "I think that it is teh")[0] == "the"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Est-ce que tu viens ? Peux-t", ["Peux-tu"]), ("Je vais chez ma grand-m", ["grand-mère"])],
)
def test_the_other_language_does_not_guess_at_a_compound(text, expected):
    found = texts(Assistant.load(language=["en", "fr"]), text)
    assert found[:1] == expected
    assert not {"Peux-term", "Peux-to", "grand-made", "grand-minute"} & set(found)


def test_the_french_weekend_completes():
    assert texts(Assistant.load(language="fr"), "On se voit ce week-e")[0] == "week-end"


def test_accents_that_were_left_out_are_not_offered_back(writer):
    for _ in range(3):
        writer.learn("Te quiero, corazon. Hoy tengo una reunion. Ya estoy aqui.")
    for text, word, slip in [
        ("Te quiero, cora", "corazón", "corazon"),
        ("Hoy tengo una re", "reunión", "reunion"),
        ("Ya estoy aq", "aquí", "aqui"),
    ]:
        found = texts(writer, text)
        assert found[0] == word
        assert slip not in found
    assert "reunion" in texts(writer, "We are going to the family reun")
