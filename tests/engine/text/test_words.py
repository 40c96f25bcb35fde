import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.text.case import names_in
from wordpilot.engine.text.context import ContextReader, typed_word
from wordpilot.engine.text.words import characters, count_words, fold, tokenize

AWKWARD = st.text(st.sampled_from("ab Z9'’-.,!\"(\n@/:é\u0301😀日\u00a0") | st.characters())


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 0),
        ("They shouldn’t've", 2),
        ("a sugar-free well-being", 3),
        ("Gate C7 opens 1,200.50 at 18:45", 6),
        ("see https://a-b.example.org/x?y=1 or jo.ann@example.org.", 4),
        ("wait — what ... ?! 😀", 2),
        ("one—two", 2),
        ("nai\u0308ve re\u0301sume\u0301", 2),
        ("नमस्ते दुनिया", 2),
        ("Привет, мир", 2),
        ("我爱你", 3),
        ("no\u00a0break\ttab\nline", 4),
    ],
)
def test_counting_words(text, count):
    assert count_words(text) == count


def test_an_accent_or_an_emoji_is_one_character():
    assert len(characters("e\u0301👨‍👩‍👧🇫🇮")) == 3


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ('He said "no."', "He said “ no . ” <s>"),
        ("Dr. Oz, e.g. him", "Dr . Oz , <e.g> . him"),
        ("Well... maybe!!! Yes", "Well … maybe ! <s> Yes"),
        ("1 of 25 in 1999 at 9:30", "<one> of <number> in <year> at <time>"),
        ("@jo #tag www.x.org /etc/hosts", "<address> <address> <address> <address>"),
        ("f**k snake_case B12", "<unk> <unk> <unk>"),
        ("it’s\nfine", "it's <s> fine"),
        ("Τι λες; Ναι; yes; no", "Τι λες ; <s> Ναι ; <s> yes ; no"),
        ("ہے۔ है। „Ja.“ So", "ہے ۔ <s> है । <s> “ Ja . ” <s> So"),
        ("« oui » ¿«no»?", "“ oui ” ¿ “ no ” ? <s>"),
        ("col·legi a·b", "col·legi a · b"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text, ENGLISH.abbreviations) == tokens.split()


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("so |", ""),
        ("so,|", ""),
        ("(so|", "so"),
        ("'so|", "so"),
        ("wouldn’|", "wouldn’"),
        ("sugar-|", "sugar-"),
        ("and/o|", "o"),
        ("this--tha|", "tha"),
        ("😀so|", "so"),
        ("cafe\u0301|", "cafe\u0301"),
        ("C7|", None),
        ("3.|", None),
        ("https:|", None),
        ("ftp://ho|", None),
        ("example.org/pa|", None),
        ("jo@|", None),
        ("jo.an|", None),
        ("j|o.ann@example.org", None),
        ("htt|ps://example.org", None),
        ("#hash|", None),
    ],
)
def test_the_word_being_typed(text, typed):
    assert typed_word(*text.split("|")) == typed


@given(AWKWARD, AWKWARD)
def test_counts_add_up_across_a_space(left, right):
    assert count_words(f"{left} {right}") == count_words(left) + count_words(right)


@given(st.text("aeéüñÅ'ß"))
def test_composed_and_decomposed_spellings_fold_alike(word):
    assert fold(unicodedata.normalize("NFD", word)) == fold(word)


@given(AWKWARD)
def test_reading_key_by_key_equals_reading_at_once(text):
    reader = ContextReader()
    for end in range(len(text) + 1):
        assert reader.read(text[:end]) == ContextReader().read(text[:end])


def test_a_row_of_flags_is_cut_into_flags():
    assert characters("🇫🇮🇸🇪\u0301🇳🇴🇩") == ["🇫🇮", "🇸🇪\u0301", "🇳🇴", "🇩"]


@given(st.text("日本の。，ab1é\u0301😀.", max_size=12))
def test_a_long_stretch_without_spaces_counts_as_its_parts_do(text):
    assert count_words(f"{text}。" + "語。" * 40) == count_words(f"{text}。語。") + 39


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_name_is_found_after_an_accent_in_either_form(form):
    assert names_in(unicodedata.normalize(form, "Zoë Ångström")) == {"Ångström"}
