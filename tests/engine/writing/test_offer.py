from wordpilot.engine import Kind, Suggestion
from wordpilot.engine.text.edits import Surroundings
from wordpilot.engine.writing.offer import Chips


def test_a_word_keeps_its_place_when_it_is_carried_on():
    earlier = Chips().then([*map(Suggestion, ("and", "as", "able"))], Surroundings("a"), 3)
    later = [Suggestion("about"), Suggestion("able to", Kind.PHRASE), Suggestion("above")]
    places = earlier.then(later, Surroundings("ab"), 3).places
    assert [each.text for each in places] == ["about", "above", "able to"]
