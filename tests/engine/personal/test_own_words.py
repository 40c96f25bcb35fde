def test_a_forgotten_word_is_learned_afresh_only_if_it_is_very_common(writer):
    writer.profile.forget("the", "walrus")
    writer.learn("We fed the walrus.")
    assert [word.spelling for word in writer.profile.words()] == ["fed", "the", "we"]


def test_a_snippets_short_form_is_not_underlined(writer):
    assert writer.doubts("Use myaddr here") == [(4, 10)]
    writer.profile.set_snippet("myaddr", "Ward 3, North wing")
    assert writer.doubts("Use myaddr here") == []


def test_two_words_that_were_run_together_are_not_learned_as_one(writer):
    writer.learn("We wantto swim nextweek. " * 3)
    assert [word.spelling for word in writer.profile.words()] == ["swim", "we"]
