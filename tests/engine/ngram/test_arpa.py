import gzip
import math
import tempfile
from pathlib import Path

import arpa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import Assistant, WordPilotError
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.ngram.training.formats import load_model, save_model
from wordpilot.engine.ngram.training.smoothing import METHODS

# As SRILM writes: a blank first line, no <unk>, and no weight where nothing follows.
SMALL = """
\\data\\
ngram 1=4
ngram 2=3

\\1-grams:
-0.60206\t</s>
-99\t<s>\t-0.39794
-0.30103\tgreen\t-0.17609
-0.60206\ttea

\\2-grams:
-0.09691\t<s> green
-0.30103\tgreen tea
-0.60206\ttea </s>

\\end\\
"""
texts = st.lists(
    st.lists(
        st.sampled_from(["tea", "Été", "it's", '"so"', "a,", "12", "x-y.", "#", "\\"]), max_size=6
    ),
    max_size=8,
).map(lambda lines: "\n".join(["tea", *map(" ".join, lines)]))


def chance(model, history, token):
    ids = model.vocabulary.ids
    return model.probabilities([ids[each] for each in history.split()])[ids[token]]


def imported(folder, text, encode=str.encode):
    (folder / "model.arpa").write_bytes(encode(text))
    return load_model(folder / "model.arpa")


@settings(max_examples=20)
@given(texts, st.sampled_from(sorted(METHODS)), st.integers(1, 6))
def test_another_reader_and_our_own_get_the_exported_probabilities(text, smoothing, order):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text").write_text(text, encoding="utf-8")
        model = train([folder / "text"], TrainingOptions(order=order, smoothing=smoothing))
        save_model(model, folder / "model.arpa")
        theirs = arpa.loadf(folder / "model.arpa", encoding="utf-8")[0]
        ours = load_model(folder / "model.arpa")
    tokens = model.vocabulary.tokens
    assert ours.vocabulary.tokens == tokens
    history = [model.vocabulary.sentence_start]
    for _ in range(4):
        expected = model.probabilities(history)
        context = [tokens[number] for number in history]
        ngrams = [(*context, token.replace("<s>", "</s>"))[-theirs.order() :] for token in tokens]
        found = [theirs.p(ngram) for ngram in ngrams]
        if smoothing == "stupid-backoff":
            # An order with no n-grams is not written, and takes its constant factor with it.
            expected *= max(found) / expected.max()
        assert found == pytest.approx(expected, rel=0.001)
        assert ours.probabilities(history) == pytest.approx(expected, rel=0.01)
        history.append(int(expected[: model.vocabulary.word_count].argmax()))


@pytest.mark.parametrize(
    "encode",
    [
        pytest.param(str.encode, id="plain"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="windows"),
        pytest.param(lambda text: text.replace("\t", "  ").encode(), id="spaces"),
        pytest.param(lambda text: text.replace("s>", "S>").encode(), id="upper-marks"),
        pytest.param(lambda text: gzip.compress(f"A comment{text}".encode()), id="gz"),
        pytest.param(
            lambda t: t.replace("green", "GREEN").replace("tea", "TEA").encode(), id="upper"
        ),
    ],
)
def test_a_file_from_another_tool_gives_its_own_figures(tmp_path, chips, encode):
    model = imported(tmp_path, SMALL, encode)
    pairs = [("<s>", "green"), ("<s>", "tea"), ("green", "tea"), ("green", "green"), ("tea", "<s>")]
    found = [chance(model, *pair) for pair in pairs]
    assert found == pytest.approx([0.8, 0.1, 0.5, 1 / 3, 0.25], rel=0.003)
    assert model.sums_to_one
    model.save(tmp_path / "model")
    assert chips("Green ", 1, Assistant.load(tmp_path / "model")) == ["tea"]


def test_forms_of_one_word_are_merged(tmp_path):
    text = SMALL.replace("1=4", "1=5").replace("-0.60206\ttea\n", "-0.7\tTea\n-1.3\ttea\n")
    model = imported(
        tmp_path, text.replace("2=3", "2=4").replace("tea </s>", "tea </s>\n-1 green Tea")
    )
    assert model.vocabulary.spellings[:2] == ["green", "Tea"]
    assert chance(model, "green", "tea") == pytest.approx(0.6, rel=0.003)


def test_scores_stay_marked_as_scores(tmp_path, tiny_text):
    (tmp_path / "text").write_text(tiny_text, encoding="utf-8")
    model = train([tmp_path / "text"], TrainingOptions(smoothing="stupid-backoff"))
    for name in ("model", "model.arpa"):
        save_model(model, tmp_path / name)
        assert not load_model(tmp_path / name).sums_to_one


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\end\\", "", "cut short"),
        ("2=3", "2=4", "3 2-grams, not 4"),
        ("green tea", "green coffee", "'coffee' is not among"),
        ("-0.09691", "much", "is not a 2-gram"),
        ("-0.09691", "0.5", "is not a 2-gram"),
        ("\ttea\n", "\tgreen\n", "'green' twice"),
        ("\\data\\", "", "neither"),
        ("\\end\\", "\\data\\\nngram 1=5\n\\1-grams:\n-1 milk\n\\end\\", "do not come first"),
        ("\\2-grams:", "\\0-grams:\n-1\n\\2-grams:", "is not a 1-gram"),
        pytest.param("2=3", f"2={'9' * 5000}", "3 2-grams, not 0", id="endless-number"),
        pytest.param("green tea", f"green {'x' * 9999}", "'x{80}' is not", id="endless-word"),
        (
            "\\end\\",
            "\\data\\\nngram 3=1\n\\3-grams:\n-1 tea tea tea\n\\end\\",
            "begin with no 2-gram",
        ),
    ],
)
def test_a_bad_file_gets_a_message(tmp_path, old, new, message):
    with pytest.raises(WordPilotError, match=message):
        imported(tmp_path, SMALL.replace(old, new))


def test_a_word_too_long_to_pick_is_never_suggested(tmp_path):
    model = imported(tmp_path, SMALL.replace("tea", "tea" * 100))
    assert model.vocabulary.tokens == ["green", "<s>", "<unk>"]


def test_huge_weights_do_not_overflow(tmp_path):
    orders = range(1, 10)
    lines = ["\\data\\", *(f"ngram {n}=1" for n in orders)]
    lines += [f"\\{n}-grams:\n-1 {'tea ' * n}6" for n in orders]
    model = imported(tmp_path, "\n".join([*lines, "\\end\\"]))
    assert math.isfinite(chance(model, "tea " * 8, "<s>"))


def test_a_comment_may_hold_headings_and_a_certainty_may_be_rounded_up(tmp_path):
    comment = "The parts:\n\\2-grams:\nlog words\n\\end\\\n"
    model = imported(tmp_path, f"{comment}\\data\\\nngram 1=1\n\\1-grams:\n4e-07 tea\n\\end\\\n")
    assert chance(model, "", "tea") == pytest.approx(1)
