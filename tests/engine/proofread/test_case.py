import pytest


@pytest.mark.parametrize(
    ("before", "written", "meant"),
    [
        ("We played football in the ", "parck", "park"),
        ("It breathed fire like a ", "dragen", "dragon"),
        ("We went to Hyde ", "Parck", "Park"),
        ("I asked Mr King, and later Mr ", "kinng", "King"),
        ("We went there on ", "wensday", "Wednesday"),
        ("She speaks ", "frensh", "French"),
    ],
)
def test_only_a_name_is_given_a_capital(english, before, written, meant):
    assert english.corrections(before, written)[0] == meant
