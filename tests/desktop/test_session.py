"""The platform-free part, against made-up programs: reports can lag, or never come."""

import random

import pytest
from made_up_program import Program

from wordpilot.desktop.bearings import Caret
from wordpilot.engine import Assistant
from wordpilot.engine.text.edits import Surroundings

both_kinds = pytest.mark.parametrize("reports", [True, False])


@both_kinds
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("all", "Thank you all"),
        (" all", "Thank you all"),
        (", all", "Thank you, all"),
        ("?!No", "Thank you?! No"),
        ("\nBye", "Thank you\nBye"),
        ("'s a", "Thank you's a"),
        ("-know", "Thank you-know"),
        (" - a", "Thank you - a"),
        ("\brs", "Thank yours"),
        ("(a", "Thank you (a"),
    ],
)
def test_keys_after_a_pick(english, reports, keys, text):
    program = Program(english, reports=reports)
    program.type("Thank y")
    program.pick("you")
    program.type(keys)
    assert program.text == text


@both_kinds
def test_a_paste_finds_the_space_after_a_pick(english, reports):
    program = Program(english, reports=reports)
    program.type("Thank y")
    program.pick("you")
    program.session.paste()
    program.catch_up()
    assert program.text == "Thank you "


@both_kinds
def test_picks_follow_each_other(english, reports):
    program = Program(english, reports=reports)
    program.type("Thank y")
    for word in ("you", "for", "your"):
        program.pick(word)
    assert program.text.rstrip() == "Thank you for your"


def test_without_reports_only_words_that_delete_nothing_are_offered(english):
    program = Program(english, reports=False)
    program.type("See you on mond")
    assert "Monday" not in program.words
    program.type("ay. Mond")
    program.pick("Monday")
    assert (program.text, program.deleted) == ("See you on monday. Monday", [])


def test_a_program_that_stops_reporting_is_offered_no_corrections(english):
    program = Program(english)
    program.type("I left ")
    program.reports = False
    program.session.end_reports()
    program.type("becuase")
    assert not program.words


@pytest.mark.parametrize(
    ("caret", "stays"),
    [(Caret(72, 0, 0, 16), True), (Caret(8, 0, 0, 16), False), (Caret(48, 0, 24, 16), False)],
)
def test_a_late_move_of_the_caret_must_fit_the_last_edit(english, caret, stays):
    program = Program(english, reports=False)
    program.type("Thank y")
    program.session.pick(program.words.index("you"))
    program.now += 5
    program.session.caret_moved(caret)
    assert bool(program.words) == stays


def test_a_program_that_reports_no_last_space(english):
    program = Program(english)
    program.trims = True
    program.type("Than")
    for word in ("Thank", "you"):
        program.pick(word)
    program.type(", becuase")
    program.pick("because")
    program.type(".")
    assert program.text == "Thank you, because."


def test_a_pick_waits_for_the_letters_before_it(english):
    program = Program(english)
    program.type("I left becua")
    program.lags = True
    program.type("se")
    program.pick("because")
    assert program.text == "I left becua"
    program.catch_up()
    assert program.text == "I left because "


def test_only_picks_and_the_marks_after_them_are_worth_keeping_for_a_report(english):
    program = Program(english)

    def behind():
        return [key for key in (None, ",", "\n", "a", " ", "") if program.session.is_behind(key)]

    program.type("Thank ")
    program.lags = True
    program.type("y")
    assert behind() == [None]
    program.catch_up()
    program.pick("you")
    assert behind() == [",", "\n"]
    program.catch_up()
    assert behind() == []
    program.type("all")
    program.catch_up()
    program.type(" ")
    assert behind() == []


@pytest.mark.parametrize("cursor", [len("Thank y"), len("Thank you")])
def test_a_report_of_new_text_with_the_old_cursor_is_passed_over(english, cursor):
    program = Program(english)
    program.type("Thank y")
    program.lags = True
    program.pick("you")
    program.session.report(Surroundings("Thank you "[:cursor], "Thank you "[cursor:]))
    assert program.session.is_behind(",")
    program.lags = False
    program.catch_up()
    program.type(", all")
    assert program.text == "Thank you, all"


def test_a_pick_waits_for_a_frozen_programs_letters_but_not_for_an_earlier_pick(english):
    program = Program(english)
    program.type("Than")
    program.lags = True
    program.type("k y")
    program.now += 5
    program.pick("you")
    assert [edit.insert for edit, _ in program._inbox] == ["k", " ", "y"]
    program.catch_up()
    word = program.words[0]
    program.pick(word)
    program.pick(next_word := program.words[0])
    assert program._inbox[-1][0].insert == f"{next_word} "


def test_a_backspace_that_changes_nothing_doubles_no_letter(english):
    program = Program(english)
    program.report()
    program.type("\bT")
    assert program.asked[-1] == "T"


def test_a_pick_is_dropped_if_the_program_changed_the_word(english):
    program = Program(english)
    program.type("I left becuas")
    program.lags = True
    program.type("e")
    program.pick("because")
    program.text, program.cursor = "I left for good", 15
    program.catch_up()
    assert (program.text, program.words) == ("I left for goode", [])


def test_a_pick_inside_a_word_replaces_its_rest_but_not_the_next_word(english):
    program = Program(english, text="a beautful day")
    program.click(len("a beaut"))
    program.type("i")
    program.pick("beautiful")
    program.type("sunn")
    program.pick("sunny")
    assert program.text == "a beautiful sunny day"


@both_kinds
def test_the_pick_keys_are_the_programs_when_nothing_shows(english, reports):
    program = Program(english, reports=reports)
    assert not program.session.pick(0)
    program.type("Hello\n")
    assert not program.session.pick(0)
    program.type("Thank y")
    program.click(2)
    assert not program.session.pick(0)


def test_text_that_no_key_explains_is_not_used(english):
    program = Program(english, learns=True)
    for secret in ("hunter two", "hunter two t"):
        program.session.report(Surroundings(secret))
    program.type("Thank y")
    program.session.leave()
    assert "hunter" not in "".join(program.asked + program.lessons)


def test_it_learns_only_finished_words_that_were_typed(english):
    program = Program(english, text="Pasted words. ", learns=True)
    program.type("We met Vashtina todx\bay and tomor")
    program.session.leave()
    (lesson,) = program.lessons
    assert lesson.endswith(" We met Vashtina today and")
    assert "Pasted" not in lesson


@pytest.mark.parametrize(("keys", "learns"), [("We met Vashtina.\n", False), ("Zanzibar\n", True)])
def test_what_is_not_learned(english, keys, learns):
    program = Program(english, learns=learns)
    program.type(keys)
    program.session.leave()
    assert not program.lessons


def test_options(english):
    program = Program(english, count=1, letters_to_wait=2, adds_spaces=False)
    program.type("Thank y")
    assert not program.words
    program.type("o")
    program.pick("you")
    assert program.text == "Thank you"


@both_kinds
@pytest.mark.parametrize("seed", range(12))
def test_random_use_deletes_no_more_than_the_word_at_the_cursor(english, reports, seed):
    chance = random.Random(seed)
    program = Program(english, reports=reports, text="KEEP1 KEEP2\nKEEP3 ")
    bits = ["teh", "becuase", "wer", "th", "i", "frend", " ", " ", ". ", ",", "\n", "😀", "é"]
    for _ in range(120):
        program.lags = chance.random() < 0.4
        roll = chance.random()
        if roll < 0.55:
            program.type(chance.choice(bits))
        elif roll < 0.9 and any(program.words):
            program.pick(chance.choice([word for word in program.words if word]))
        elif roll >= 0.9:
            program.catch_up()
            gaps = [place + 1 for place, letter in enumerate(program.text) if letter.isspace()]
            program.click(chance.choice(gaps[2:] or gaps))
    program.catch_up()
    assert program.text.startswith("KEEP1 KEEP2\nKEEP3")
    assert bool(program.deleted) == reports
    for before, gone in program.deleted:
        assert len(gone.split()) <= 1, (before, gone)
        assert "😀" not in gone
        assert "\n" not in gone


def tidy_program(english, **manner):
    return Program(
        english, adds_capitals=True, corrects_slips=True, engine=lambda: english, **manner
    )


@pytest.mark.parametrize("lags", [False, True])
def test_automatic_corrections_do_not_depend_on_speed(english, lags):
    program = tidy_program(english)
    program.lags = lags
    program.type("so teh cat dont know. it is at teh.example.org, i think")
    program.catch_up()
    assert program.text == "so the cat don't know. It is at teh.example.org, I think"


def test_backspace_takes_an_automatic_correction_back(english):
    program = tidy_program(english)
    program.type("so teh \bcat. v\ban")
    assert program.text == "so teh cat. van"


def test_without_reports_only_capitals_are_automatic(english):
    program = tidy_program(english, reports=False)
    program.type("ls teh folder. it is\ncd")
    assert (program.text, program.deleted) == ("ls teh folder. It is\ncd", [])


@pytest.mark.parametrize("reports", [True, False])
def test_a_phrase_can_be_picked(reports):
    program = Program(Assistant.load(), reports=reports, wants_phrases=True)
    program.type("Thank you very m")
    program.session.pick(program.words.index("much."))
    program.type("Bye")
    assert program.text == "Thank you very much. Bye"
