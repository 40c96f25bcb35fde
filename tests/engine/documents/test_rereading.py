import random

import pytest

from wordpilot.engine.documents.rereading import carry_edits


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        pytest.param("Šťastný Dvořák\nmá chuť", "cp1250", "cp1252", id="bytes-that-meant-nothing"),
        pytest.param("Dvořák, été\nça va", "utf-8", "latin-1", id="shorter"),
        pytest.param("Вчера мы\nходили на реку", "koi8-r", "cp1251", id="every-letter"),
    ],
)
def test_words_that_were_added_and_removed_carry_over(text, right, wrong):
    old, chance = text.encode(right).decode(wrong, "replace"), random.Random(0)
    for _ in range(30):
        misread, words = old.split(" "), text.split(" ")
        place = chance.randrange(len(words))
        misread[place:place] = words[place:place] = ["ř😀"]
        if place == 0:
            del misread[-1], words[-1]
        carried = carry_edits(" ".join(misread), old, wrong, text, right)
        assert carried == " ".join(words)


@pytest.mark.parametrize("edited", ["Ãx©tÃ©", "Ã©tÃ©" + "x" * 30_000], ids=["in-a-letter", "many"])
def test_edits_with_no_sure_place_are_refused(edited):
    assert carry_edits(edited, "Ã©tÃ©", "latin-1", "été", "utf-8") is None
