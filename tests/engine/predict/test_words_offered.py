def test_a_lone_letter_is_offered_only_where_it_is_usual(chips):
    assert "C" in chips("I take vitamin ")
    assert {word for word in chips("I will see ", 300) if len(word) == 1} == {"a", "I"}


def test_a_capital_in_the_document_is_taken_over_only_by_a_rare_word(chips):
    text = "We read about the Quince and the House today. "
    assert chips(f"{text}I like quin", 1) == ["Quince"]
    assert chips(f"{text}I like the hou", 1) == ["house"]
