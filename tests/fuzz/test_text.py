"""Any text may stand round the cursor, or in a file that is learned, explored or trained on."""

import json
from contextlib import suppress
from dataclasses import asdict
from types import SimpleNamespace

import pytest
from fuzzing import LONE_SURROGATES, PIECES, check_pick, fresh, runs, texts, use
from hypothesis import given
from hypothesis import strategies as st

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.exploration.report import write_report
from wordpilot.engine.exploration.statistics import explore
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.ngram.training.smoothing import METHODS
from wordpilot.engine.text import edits
from wordpilot.engine.text.context import ContextReader, typed_word
from wordpilot.engine.text.words import SENTENCE_START, count_words, tokenize
from wordpilot.engine.writing.after_pick import AfterPick
from wordpilot.engine.writing.field import Change
from wordpilot.engine.writing.learner import Learner

pytestmark = pytest.mark.fuzz

TEXTS = texts(PIECES + LONE_SURROGATES)
# A key held down, or pasted data, shows a pattern whose time grows faster than the text.
STRETCHED = st.builds(
    lambda start, unit, size, end: start + unit * (size // max(len(unit), 1)) + end,
    *(texts(most=2), texts(most=3), st.sampled_from([70, 3000, 40_000]), texts(most=2)),
)


@runs(1)
@given(TEXTS, TEXTS)
def test_suggestions_depend_on_the_text_alone(english, earlier, text):
    english.suggest(earlier)
    english.suggest(text[:-1])
    assert english.suggest(text) == fresh(english.lexicon).suggest(text)


@runs(1)
@given(st.lists(TEXTS, max_size=4))
def test_a_text_is_read_alike_whole_and_in_pieces(parts):
    reader, text = ContextReader(), ""
    for part in parts:
        text += part
        assert reader.read(text).tokens == [SENTENCE_START, *tokenize(text)]


@runs(1.5)
@given(TEXTS, TEXTS, st.booleans(), st.booleans(), st.sampled_from(PIECES))
def test_a_pick_changes_only_its_own_word(english, before, after, in_front, spaced, key):
    around = edits.Surroundings(before, after, 0 if in_front else None)
    for suggestion in english.suggest(before) if typed_word(before, after) is not None else ():
        edit = edits.pick(suggestion.text, around, spaced=spaced)
        picked = before[: len(before) - edit.delete_before] + edit.insert
        check_pick(before, after, suggestion.text, picked + after[edit.delete_after :])
        assert 0 <= edits.keys_saved(edit, around) <= len(edit.insert)
        if spaced and (then := AfterPick.of(picked).then(key[0])[1]):
            result = picked[: len(picked) - then.delete_before] + then.insert
            assert "".join(result.split()) == "".join((picked + key[0]).split())


@runs(0.4)
@given(TEXTS | STRETCHED)
def test_any_text_can_be_typed_in_and_learned(english, text):
    assistant = fresh(english.lexicon)
    for end in ("", " "):
        for suggestion in assistant.suggest(text + end):
            edits.pick(suggestion.text, edits.Surroundings(text + end, text[:2000]))
    AfterPick.of(f"{text} ").then('"')
    assert bool(edits.backspace(text).delete_before) == bool(text)
    assert count_words(text) <= len(text)
    for start, end in assistant.doubts(text)[:1]:
        assistant.corrections(text[:start], text[start:end])
    field = SimpleNamespace(
        surroundings=edits.Surroundings(text),
        position=len(text),
        units=len,
        read=lambda start, end: text[max(0, start) : max(0, end)],
    )
    advisor = SimpleNamespace(learn=lambda it: assistant.profile.learn(it.text, it.instead_of))
    learner = Learner(field, advisor)
    learner.follow(Change(0, 0, len(text), is_own=True), step=1)
    learner.learn_sentences()
    learner.learn_whole_words()
    assistant.learn(text)
    assistant.suggest(text)
    assert assistant.profile.take_notices() == []


@pytest.mark.filterwarnings("ignore:.* is empty")
@runs(0.15)
@given(texts(most=30) | STRETCHED, st.sampled_from(sorted(METHODS)), st.integers(1, 6))
def test_any_text_is_trained_on_or_refused(tmp_path, text, smoothing, order):
    (tmp_path / "text").write_bytes(text.encode())
    try:
        model = train([tmp_path / "text"], TrainingOptions(order=order, smoothing=smoothing))
    except WordPilotError:
        return
    model.save(tmp_path / "model")
    use(Assistant.load(tmp_path / "model"), text.split()[:2])


@pytest.mark.filterwarnings("ignore:.* is empty")
@runs(0.1)
@given(texts(most=30) | STRETCHED)
def test_any_text_is_explored_or_refused(tmp_path, text):
    (tmp_path / "text").write_bytes(text.encode())
    with suppress(WordPilotError):
        found = explore([tmp_path / "text"])
        json.dumps(asdict(found), allow_nan=False)
        write_report(found, tmp_path / "report.html")
