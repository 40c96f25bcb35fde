from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import Assistant, Fault
from wordpilot.engine.proofread.sentences import sentences


def found(assistant, text):
    return [(text[f.start : f.end], *f.corrections[:1]) for f in assistant.check(text)]


@pytest.mark.parametrize(
    ("text", "written", "meant", "kind"),
    [
        ("We recieved it today.", "recieved", "received", Fault.MISSPELLING),
        ("They forgot there tickets.", "there", "their", Fault.WRONG_WORD),
        ("She could of told us.", "of", "have", Fault.WRONG_WORD),
        ("It is bigger then ours.", "then", "than", Fault.WRONG_WORD),
        ("He left with out his coat.", "with out", "without", Fault.SPLIT),
        ("We went to gether.", "to gether", "together", Fault.MISSPELLING),
        ("I am infront of the shop.", "infront", "in front", Fault.MISSPELLING),
        ("It maybe too late to go.", "maybe", "may be", Fault.JOINED),
        ("I think its going to rain.", "its", "it's", Fault.APOSTROPHE),
        ("We’re sure you cant miss it.", "cant", "can’t", Fault.APOSTROPHE),
        ("Put it on on the shelf.", "on on", "on", Fault.DOUBLED),
        ("Put it on the\nthe shelf.", "the\nthe", "the", Fault.DOUBLED),
        ("The The end came soon.", "The The", "The", Fault.DOUBLED),
        ("We saw a elephant there.", "a", "an", Fault.ARTICLE),
        ("It is an useful tool.", "an", "a", Fault.ARTICLE),
        ("Their is a bus at noon.", "Their", "There", Fault.WRONG_WORD),
        ("THEY FORGOT THERE TICKETS.", "THERE", "THEIR", Fault.WRONG_WORD),
        ("🙂 It is my neigbour's hat.", "neigbour's", "neighbour's", Fault.MISSPELLING),
    ],
)
def test_each_kind_of_fault_is_found(english, text, written, meant, kind):
    (finding,) = english.check(text)
    assert (text[finding.start : finding.end], finding.corrections[0]) == (written, meant)
    assert finding.kind is kind


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Their house is over there, and they're happy in it.",
        "She had had enough, and I know that that is true.",
        "It was an honest mistake by a European, an hour ago.",
        "Plan a is better than plan b.",
        "We met at the café on the corner.",
        "See https://exampel.org/teh or write to freind@exampel.org today.",
        "We moved from GitLab to Zorvane, and Zorvane has more CPUs.",
        "We call useState from NumPy, over gRPC.",
        "Open src/mian.py, and call std::vectr or strlen() there.",
        "Her vitamin A intake is low, says an rss feed about an n-gram.",
        "They drove to Walla Walla last year.",
        "We asked Zoë what привет means.",
        "This shit is broken.",
        "My password is wrod there own.",
        "It was Tr4il!mixx or xKqPzLmw.",
    ],
)
def test_right_text_and_secrets_are_left_alone(english, text):
    assert english.check(text) == []
    assert english.doubts(text) == []


@pytest.mark.parametrize(("language", "meant"), [("en-GB", "colour"), ("en-US", "color")])
def test_a_country_s_spelling_is_offered_and_the_other_s_is_no_error(language, meant):
    assistant = Assistant.load(language=language)
    assert found(assistant, "Red is a bright collor.") == [("collor", meant)]
    assert found(assistant, "My favorite colour is grey, and her favourite color is gray.") == []


def test_a_misspelling_is_marked_however_often_it_recurs(english):
    assert len(english.check("On Wensday we recieve it, and on Wensday they recieve it.")) == 4


def test_one_fault_between_two_words_is_marked_once(english):
    assert len(english.check("I think this are the best shoes.")) == 1


def test_a_word_is_weighed_beside_its_corrected_neighbours(english):
    assert found(english, "We saw a elefant.") == [("a", "an"), ("elefant", "elephant")]
    assert found(english, "It was a nawty dog.") == [("nawty", "naughty")]
    assert found(english, "Please rite it down on a peace of payper.")[-2] == ("peace", "piece")


def test_a_weak_speller_is_doubted_sooner(english):
    sentence = "The man look at the sky."
    careful = "We took the early train, and it was nearly empty when it reached the coast. " * 20
    careless = "We tok the erly trane, and it was neerly emty when it reeched the coast. " * 20
    assert found(english, careful + sentence) == []
    assert found(english, careless + sentence)[-1][0] == "look"


def test_added_words_and_kept_phrases_are_no_findings(home, stored):
    assistant = Assistant.load(profile=home)
    text = "They forgot there flanjwick. It is bigger then ours."
    assistant.profile.add("flanjwick")
    assert found(assistant, "They forgot the flanjwik.") == [("flanjwik", "flanjwick")]
    assistant.profile.keep(assistant.check(text)[-1].phrase)
    assert ("then", "than") not in found(Assistant.load(profile=home), text)
    assert found(assistant, "It is older then mine.") == [("then", "than")]
    assert "bigger" not in stored()


def test_a_correction_is_never_blocked_or_hidden():
    assistant = Assistant.load()
    assistant.profile.never_suggest("their")
    findings = assistant.check("What the fcuk! They forgot thier tickets and there bags.")
    assert len(findings) >= 2
    assert not {"fuck", "their"} & {word for each in findings for word in each.corrections}


def test_a_real_word_is_not_corrected_to_a_harmful_one(english):
    findings = english.check("You should go and kiln yourself.")
    assert "kill" not in [word for each in findings for word in each.corrections]


def test_steps_give_one_sentence_s_findings_whatever_comes_between(english):
    text = "We recieved it. They forgot there tickets. It is bigger then ours."
    start, end = list(sentences(text))[1]
    findings = []
    for step in english.check_in_steps(text, start, end):
        english.suggest("Thank y")
        findings += [step] if step else []
    assert findings == english.check(text)[1:2]


def test_a_long_text_reports_progress_and_keeps_its_offsets(english):
    heard = []
    text = "They forgot there tickets, so we waited for the next train.\n" * 60
    findings = english.check(text, lambda done, total, _: heard.append(done / total))
    assert [text[each.start : each.end] for each in findings] == ["there"] * 60
    assert len(heard) > 3
    assert heard == sorted(heard)


PARTS = ["a", "an", "the", "there", "teh", "Im", "to", "gether", "it's", "é", "日", "\ud800", "x-"]
PARTS += [" ", " ", " ", "\n", ". ", "'", "’s", "-", "\u00ad", "\u200b", "İ", "9", "@", '"']


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PARTS) | st.characters(), max_size=25).map("".join))
def test_findings_are_in_order_and_apart_and_cover_the_doubts(english, text):
    findings = english.check(text)
    assert all(0 <= each.start < each.end <= len(text) for each in findings)
    assert all(one.end <= other.start for one, other in pairwise(findings))
    assert all(text[each.start : each.end] not in each.corrections for each in findings)
    for start, end in english.doubts(text):
        assert any(each.start <= start and end <= each.end for each in findings)


def test_the_tables_give_the_same_odds_along_a_row_as_word_by_word(english):
    model = english.lexicon.model
    row = [*map(model.vocabulary.find, "<s> we went to the zoo qqq with my aunt .".split())]
    one_by_one = [model.probabilities(row[:end])[row[end]] for end in range(len(row))]
    assert model.along(np.array([row, row[::-1]]))[0] == pytest.approx(one_by_one, rel=1e-4)
    singly = [model.after(row[:place], token) for place, token in enumerate(row)]
    assert singly == pytest.approx(one_by_one, rel=1e-4)


def test_no_rare_name_is_cut_out_of_a_misspelling(english):
    assert "be Cuse" not in english.corrections("I could not come ", "becuse", 50)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I saw a elephant and a owl and a igloo and a octopus.", 4),
        ("It was an horrible day and an useful tool and an big one.", 3),
    ],
)
def test_every_plainly_wrong_article_is_marked(english, text, expected):
    assert len(english.check(text)) == expected


def test_a_misspelled_possessive_gets_one_ending_and_spares_the_next_word(english):
    (finding,) = english.check("My freind's hat.")
    assert finding.corrections[0] == "friend's"
    assert "friends's" not in finding.corrections
    assert found(english, "My freind's hat and my techer's pen.")[1][0] == "techer's"


def test_a_join_is_offered_though_another_correction_of_its_second_word_leads(english):
    text = "We tok our erly trane. " * 5 + "They could not get on a horse with out help."
    assert "without" in english.check(text)[-1].corrections
