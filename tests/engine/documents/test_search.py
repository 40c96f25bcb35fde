import pytest

from wordpilot.engine.documents.search import find_all, last_word, sentence, sentences


@pytest.mark.parametrize(
    ("text", "phrase", "options", "found"),
    [
        ("Cat cat scat", "cat", {}, ["Cat", "cat", "cat"]),
        ("Cat cat", "Cat", {"match_case": True}, ["Cat"]),
        ("Can scan can't CAN's", "can", {"whole_words": True}, ["Can", "CAN"]),
        ("a.c abc (a.c)", "a.c", {}, ["a.c", "a.c"]),
        ("don’t go 10\u00a0km", "don't go 10 km", {}, ["don’t go 10\u00a0km"]),
        ("cafe\u0301 café cafe", "café", {}, ["cafe\u0301", "café"]),
        ("cafe\u0301", "cafe", {}, []),
        ("text", "", {}, []),
    ],
)
def test_finding(text, phrase, options, found):
    assert [text[start:end] for start, end in find_all(text, phrase, **options)] == found


@pytest.mark.parametrize(
    ("text", "word", "whole"),
    [
        ("|", "", ""),
        ("It rained. We didn't| go.", "didn't", "We didn't go."),
        ("It rained. We sta|yed in. Then", "stayed", "We stayed in."),
        ("Hello. It rained! |", "rained", "It rained!"),
        ("It rained. |We left.", "rained", "We left."),
        ("Ask Dr. Lee at 9:30|", "9:30", "Ask Dr. Lee at 9:30"),
        ("Dear Jo,\nThanks a lot\n\n|", "lot", "Thanks a lot"),
    ],
)
def test_what_is_read_aloud(text, word, whole):
    assert (last_word(*text.split("|")), sentence(*text.split("|"))) == (word, whole)


def test_the_number_of_an_item_is_read_with_it():
    text = "1. Sea\n\ta. Salt. I had 2. Go\n3.\nEnd"
    found = [text[start:end] for start, end in sentences(text)]
    assert found == ["1. Sea", "a. Salt.", "I had 2.", "Go", "3.", "End"]
