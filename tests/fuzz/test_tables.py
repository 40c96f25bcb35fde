"""Tables and ARPA files are refused, or else are safe for everything that uses a model."""

import gzip
import math
from contextlib import suppress
from dataclasses import replace
from functools import cache

import msgpack
import numpy as np
import pytest
from fuzzing import PIECES, fresh, json_values, runs, spoil_bytes, texts, use
from hypothesis import event, given
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.base.arrayfile import pack_arrays, read_arrays
from wordpilot.engine.base.errors import ModelError
from wordpilot.engine.evaluation.figures import fit
from wordpilot.engine.language.catalog import bundled_pack
from wordpilot.engine.language.choice import chosen_languages
from wordpilot.engine.language.plain import PLAIN
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train
from wordpilot.engine.ngram.training.formats import load_model, save_model
from wordpilot.engine.spelling.lexicon import Lexicon

pytestmark = pytest.mark.fuzz

TEXT = "The ferry lähtee. Näin Åsan, ja Uusi Åsa näki uusi-ikäisen!\nNäin Uusi ferry 2 kertaa.\n"
NUMBERS = [0, 1, -1, 2, 255, 256, 65_535, 2**32 - 1, 2**62, 1e-44, 1e-30, 1e-12, 1e6, 3e38]
SUBTAGS = ["en", "GB", "sr", "Latn", "no", "iw", "und", "x", "@latin", "msgpack", "German", "/"]
TOKENS = texts(most=3) | st.sampled_from(["ferry", "ferry" * 60, "ferry" * 60_000, "-", "a-", "'"])


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The arrays of a small model that has every optional part."""
    folder = tmp_path_factory.mktemp("sound")
    (folder / "text").write_text(TEXT * 4, encoding="utf-8")
    train([folder / "text"], TrainingOptions(order=3)).save(folder / "model")
    arrays = dict(read_arrays(folder / "model"))
    size = len(arrays["words.1"])
    arrays |= {n.replace("words", "classes"): a for n, a in arrays.items() if "words" in n}
    arrays["class_of_word"] = np.arange(size, dtype=np.uint16)
    arrays["class_shares"] = np.ones(size, np.float32)
    arrays["pair_keys"] = np.array([size + 2])
    arrays["pair_spellings"] = np.frombuffer(b"Ja", np.uint8)
    return arrays


def spoil_array(data, array):
    place = data.draw(st.integers(0, len(array)))
    how = data.draw(st.sampled_from(["one", "all", "type", "cut", "grow", "reverse"]))
    if how in ("one", "all"):
        array = array.copy()
        number = np.array(data.draw(st.sampled_from([*NUMBERS, math.inf, math.nan])))
        array[slice(place, place + 1) if how == "one" else ...] = number.astype(array.dtype)
        return array
    if how == "type":
        return array.astype(data.draw(st.sampled_from(["u1", "u2", "u4", "i8", "f4"])))
    return {"cut": array[:place], "grow": np.tile(array, 2), "reverse": array[::-1].copy()}[how]


def spoil_tokens(data, array):
    tokens = array.tobytes().split(b"\n")
    tokens[data.draw(st.integers(0, len(tokens) - 1))] = data.draw(TOKENS).encode()
    return np.frombuffer(b"\n".join(tokens), np.uint8)


def use_tables(path):
    model = Lexicon.load(path).model
    # The English speller takes long to make, so it has a shorter test of its own.
    assistant = fresh(Lexicon(replace(model, pack=PLAIN)))
    tokens = model.vocabulary.spellings
    use(assistant, [tokens[0], tokens[len(tokens) // 2], tokens[-1]])
    assert math.isfinite(fit(assistant.lexicon, [TEXT, " ".join(tokens)]).log_probability)
    path.with_suffix(".arpa").unlink(missing_ok=True)
    save_model(model, path.with_suffix(".arpa"))


def use_if_read(path):
    try:
        Model.load(path)
    except WordPilotError as error:
        assert str(path) in str(error)  # noqa: PT017
        event("refused")
    else:
        use_tables(path)


def test_the_unspoiled_tables_are_read(sound, tmp_path):
    (tmp_path / "model").write_bytes(pack_arrays(sound))
    use_tables(tmp_path / "model")


@runs(0.6)
@given(st.data())
def test_any_arrays_under_a_right_checksum(sound, tmp_path, data):
    arrays, names = dict(sound), st.just("tokens") | st.sampled_from(list(sound))
    for name in data.draw(st.lists(names, min_size=1, max_size=2, unique=True)):
        with np.errstate(all="ignore"):
            if name == "tokens":
                name = data.draw(st.sampled_from(["spellings", "pair_spellings"]))
                arrays[name] = spoil_tokens(data, sound[name])
            elif data.draw(st.integers(0, 9)) == 9:
                del arrays[name]
            else:
                arrays[name] = spoil_array(data, sound[name])
    (tmp_path / "model").write_bytes(pack_arrays(arrays))
    use_if_read(tmp_path / "model")


@runs(0.04)
@given(st.data())
def test_any_token_in_english_tables(sound, tmp_path, data):
    spellings = spoil_tokens(data, sound["spellings"])
    (tmp_path / "model").write_bytes(pack_arrays(sound | {"spellings": spellings}))
    try:
        lexicon = Lexicon(Model.load(tmp_path / "model"))
    except WordPilotError:
        return
    use(fresh(lexicon), spellings.tobytes().decode().split()[:3])


@runs(0.1)
@given(st.lists(st.sampled_from(SUBTAGS) | texts(most=1), max_size=3), st.sampled_from("-_."))
def test_any_language_of_tables_or_name_of_a_pack(sound, tmp_path, parts, joint):
    tag = joint.join(parts)
    language = np.frombuffer(tag.encode(), np.uint8)
    (tmp_path / "model").write_bytes(pack_arrays(sound | {"language": language}))
    with suppress(ModelError):
        assert Model.load(tmp_path / "model").pack.tag == tag
    with suppress(ModelError):
        assert all(each.tables.exists() for each in chosen_languages(None, tag))


lexicon_of = cache(Lexicon.load)


@runs(0.05)
@given(st.sampled_from([*map(bundled_pack, ["ar", "de", "el", "fr", "hi", "ko", "tr"])]), texts())
def test_any_text_in_a_language_pack(pack, text):
    use(fresh(lexicon_of(pack.tables)), [*pack.commonest[:1], *text.split()[:2]])


@runs(0.4)
@given(st.data())
def test_any_entries_and_bytes(sound, tmp_path, data):
    content = msgpack.unpackb(pack_arrays(sound))
    names = st.sampled_from(["version", "crc32", "words.1", "other", 1, None, b"a"])
    values = json_values(st.sampled_from(["<f4", "O", b"", b"abc", msgpack.ExtType(1, b"")]))
    content |= data.draw(st.dictionaries(names, values, max_size=2))
    (tmp_path / "model").write_bytes(spoil_bytes(data, msgpack.packb(content, default=str)))
    use_if_read(tmp_path / "model")


@st.composite
def arpa_lines(draw):
    """A file of the right form, with odd tokens and figures."""
    marks = st.sampled_from(["<s>", "</s>", "<unk>", "<UNK>", "ferry", "Ferry", "\\end\\"])
    tokens = draw(st.lists(marks | st.sampled_from(PIECES) | TOKENS, min_size=1, max_size=7))
    tokens = [*dict.fromkeys(["lähtee", *("".join(token.split()) or "x" for token in tokens)])]
    logs = st.sampled_from(["-0.5", "-1", "0", "-99", "-inf", "-1e-9", "-9.9", "-1e39"])
    backoffs = st.sampled_from(["", "-0.3", "0", "2", "6", "98", "-99", "-inf"])
    orders = [[[token] for token in tokens]]
    for _ in range(draw(st.sampled_from([1, 2, 0, 4, 12]))):
        longer = st.tuples(st.sampled_from(orders[-1]), st.sampled_from(tokens))
        orders.append([[*a, b] for a, b in draw(st.lists(longer, min_size=1, max_size=4))])
    lines = ["\\data\\", *(f"ngram {n}={len(each)}" for n, each in enumerate(orders, 1))]
    for n, ngrams in enumerate(orders, 1):
        lines += ["", f"\\{n}-grams:"]
        lines += [f"{draw(logs)}\t{' '.join(ngram)}\t{draw(backoffs)}" for ngram in ngrams]
    return [*lines, "\\end\\"]


ODD_LINES = [
    *("", "\\data\\", "\\end\\", "\\0-grams:", "\\1-grams:", "\\2-grams:", "\\99-grams:", "-1"),
    *("\\٢-grams:", "ngram 0=1", "ngram 99=1", "ngram 99999999999=1", f"ngram 1={'9' * 5000}"),
    *("-1 x", "nan x", "1 x", "-1 x y", "-1 lähtee lähtee", "-1 x nan", "-1 x 1e99"),
]


@runs(0.4)
@given(arpa_lines(), st.data())
def test_any_arpa_file(tmp_path, lines, data):
    for _ in range(data.draw(st.sampled_from([0, 0, 1, 2]))):
        place, gone = data.draw(st.integers(0, len(lines))), data.draw(st.integers(0, 1))
        lines[place : place + gone] = [data.draw(st.sampled_from(ODD_LINES + lines))]
    content = data.draw(st.sampled_from([bytes, gzip.compress]))("\n".join(lines).encode())
    (tmp_path / "theirs").write_bytes(spoil_bytes(data, content))
    try:
        model = load_model(tmp_path / "theirs")
    except WordPilotError as error:
        assert "theirs" in str(error)  # noqa: PT017
        assert len(str(error)) < 2000  # noqa: PT017
        event("refused")
    else:
        model.save(tmp_path / "model")
        use_tables(tmp_path / "model")
