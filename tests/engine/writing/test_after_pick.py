import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine.writing.after_pick import AfterPick


def typed(before, keys):
    state = AfterPick.of(before)
    for key in keys:
        edit = None
        if not state.is_over:
            state, edit = state.then(key)
        before = before[: len(before) - edit.delete_before] + edit.insert if edit else before + key
    return before


@pytest.mark.parametrize(
    ("before", "keys", "result"),
    [
        *(("soon ", mark, f"soon{mark} ") for mark in ".,!?;:)]”"),
        ("soon ", " ", "soon "),
        ("soon ", "\n", "soon\n"),
        ("soon ", ".\n", "soon.\n"),
        ('say "soon ', '"', 'say "soon" '),
        ("it's 'too soon ", "'", "it's 'too soon' "),
        ("say ", '"', 'say "'),
        ('"a" and ', '"', '"a" and "'),
        ('a 5" nail and ', '"', 'a 5" nail and "'),
        ("soon ", "(", "soon ("),
        ("either ", "/or ", "either/or "),
        ("tea ", "/ milk", "tea / milk"),
        ("open ", " /etc", "open /etc"),
        ("report ", ".pdf ", "report.pdf "),
        ("song ", ".mp3, ", "song.mp3, "),
        ("example ", ".co.uk/a ", "example.co.uk/a "),
        ("config ", ".yaml\n", "config.yaml\n"),
        ("https ", "://a", "https://a"),
        ("info ", "@example.org ", "info@example.org "),
        ("thanks ", "@kim ", "thanks @kim "),
        ("home ", ".come in", "home. come in"),
        ("home ", ".so I", "home. so I"),
        ("home ", ". txt me", "home. txt me"),
        ("home ", ".Then ", "home. Then "),
        ("home ", ".5 of", "home. 5 of"),
        ("later ", ":D", "later :D"),
        ("report ", ".pdf", "report.pdf"),
        ("home ", ".ch", "home. ch"),
        ("it is Ann ", "'s", "it is Ann's"),
        ("he said ", "'so", "he said 'so"),
        ("later ", ":)", "later :)"),
        ("later ", ":-( x", "later :-( x"),
        ("later ", ":D x", "later :D x"),
        ("note ", ":Do it", "note: Do it"),
        ("list ", ":(a) b", "list: (a) b"),
        ("(see this ", ".)", "(see this.) "),
    ],
)
def test_keys_after_a_pick(before, keys, result):
    assert typed(before, keys) == result


@given(st.text("ab.,:;-/)'\"@*txs\n ", max_size=10))
def test_only_spaces_ever_move(keys):
    assert typed('a "words ', keys).replace(" ", "") == f'a"words{keys}'.replace(" ", "")
