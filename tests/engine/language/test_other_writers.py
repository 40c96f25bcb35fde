"""Slips and secrets in the languages other than English."""

from functools import cache

import pytest

from wordpilot.engine import Assistant
from wordpilot.engine.corpus.withheld import learnable
from wordpilot.engine.language.catalog import bundled_packs
from wordpilot.engine.text.secrets import without_secrets

_PASSWORDS = """
ar كلمة المرور|bn পাসওয়ার্ড|bs lozinka|bg паролата|ca contrasenya|hr zaporka|cs heslo|da kodeord
|nl wifiwachtwoord|fil password|fi salasanani|fr code secret|de Geheimzahl|el κωδικός|he הסיסמה
|hi पासवर्ड|hu jelszavam|is lykilorðið|id kata sandi|it parola d'ordine|ko 비밀번호는|lv parole ir
|lt slaptažodis|mk лозинката|ms kata laluan|nb passordet|fa رمز عبور|pl hasło|pt senha|ro parola mea
|ru пароль|sr лозинка|sr-Latn šifra|sk heslom|sl geslo|es mi clave|sv lösenordet|ta கடவுச்சொல்
|tr parolam|uk паролем|ur پاس ورڈ|vi mật khẩu
"""
PASSWORDS = dict(entry.strip().split(" ", 1) for entry in _PASSWORDS.split("|"))


@pytest.fixture(scope="module")
def writer():
    return cache(lambda tag: Assistant.load(language=tag))


@pytest.mark.parametrize("pack", bundled_packs()[1:], ids=lambda pack: pack.tag)
def test_every_language_has_its_word_for_a_password(pack):
    word = PASSWORDS[pack.tag]
    for written in (word, word.title(), pack.case.upper(word)):
        assert "walrus" not in without_secrets(f"Kim, {written} walrus, Kim."), written


@pytest.mark.parametrize(
    "text",
    ["La parola giusta è farfalla.", "Il a pris la parole hier.", "Tengo un código postal nuevo."],
)
def test_a_word_that_is_only_like_one_withholds_nothing(text):
    assert without_secrets(text) == text


def test_an_english_recovery_phrase_is_withheld_in_another_language(writer):
    assert "canyon" not in learnable("oyster canyon ribbon hamster", writer("es").lexicon)


@pytest.mark.parametrize(
    ("tag", "text", "doubted"),
    [
        ("es", "Tambien hay informacion aqui, como dijo él.", ["Tambien", "informacion", "aqui"]),
        ("fr", "Il est deja tres tard, ou il a tort.", ["deja", "tres"]),
        ("pt", "Sei que voce nao vem.", ["voce", "nao"]),
    ],
)
def test_a_common_word_without_its_accent_is_underlined(writer, tag, text, doubted):
    assert [text[start:end] for start, end in writer(tag).doubts(text)] == doubted


@pytest.mark.parametrize(("tag", "text"), [("ru", "Мой iPh"), ("ar", "कैस"), ("es", "Hola при")])
def test_letters_of_another_script_are_not_corrected_to_any_short_word(writer, tag, text):
    assert writer(tag).suggest(text) == []


def test_a_capital_is_not_repeated_after_an_elision_that_was_not_typed(chips, writer):
    offered = chips("Auojurd'hui", 9, writer("fr"))
    assert offered[0] == "Aujourd'hui"
    assert "D'Aujourd'hui" not in offered


def test_an_elision_that_the_tables_lack_comes_after_theirs(chips, writer):
    assert "l'économiques" not in chips("Nous aimons l'éco", 3, writer("fr"))
