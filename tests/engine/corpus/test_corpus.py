"""From files to tokens: sources, samples and cleaning."""

import gzip
import lzma
import zipfile

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordpilot.engine import WordPilotError
from wordpilot.engine.corpus import options as corpus_options
from wordpilot.engine.corpus import reading
from wordpilot.engine.corpus.chunks import tokenized, word_counts
from wordpilot.engine.corpus.cleaning import Cleaning
from wordpilot.engine.corpus.encoding import encode
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Sample
from wordpilot.engine.corpus.sources import find_sources
from wordpilot.engine.text.words import count_words, tokenize

LINES = [f"line {number}" for number in range(2000)]
PIECES = [
    *"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~“”‘’…—–1é\t\xa0",
    *"a I A D P Mr approx www http mailto com word Something e.g".split(),
]


def quiet(*stage):
    pass


def tokens(paths, **options):
    corpus = encode(find_sources(paths), CorpusOptions(**options), quiet)
    return " ".join(corpus.forms[n] for batch in corpus.map(list) for n in batch[1:])


def sampled(path, **options):
    blocks = CorpusOptions(**options).blocks(find_sources([path]), quiet)
    return "".join(block.sampled for block in blocks).splitlines()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="text.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_the_quick_way_with_chunks_agrees_with_the_tokenizer(chance):
    chunks = ["".join(chance.choices(PIECES, k=chance.randint(0, 5))) for _ in range(500)]
    sizes, found = tokenized(pl.Series(chunks), tokenize)
    assert sizes.tolist() == [len(tokenize(chunk)) for chunk in chunks]
    assert found.to_list() == [token for chunk in chunks for token in tokenize(chunk)]
    assert word_counts(pl.Series(chunks)).tolist() == list(map(count_words, chunks))


@pytest.mark.filterwarnings("ignore::wordpilot.engine.corpus.reading.ReadingWarning")
def test_a_zip_and_a_folder_hold_the_same_sources(saved, tmp_path):
    content = {
        "final/a.txt": "One café.\r\n\r\nT\0wo\x1a".encode("cp1252"),
        "final/b.txt.gz": gzip.compress("Three".encode("utf-16")),
        "final/c.xz": lzma.compress(b"Four"),
        "final/d.md": b"# *Five*",
        "final/photo.png": b"\x89PNG",
        "final/.hidden.txt": b"no",
        "__MACOSX/final/._a.txt": b"\0\5\26\7",
    }
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir("final")
        for name, data in reversed(content.items()):
            archive.writestr(name, data)
            saved(data, f"folder/{name}")
    for path in (tmp_path / "all.zip", tmp_path / "folder"):
        assert [source.name for source in find_sources([path, path])] == list(content)[:4]
        assert [source.name for source in find_sources([path], ["b.*"])] == ["final/b.txt.gz"]
        assert tokens([path]) == "One café . <s> Two <s> Three <s> Four <s> Five <s>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.filterwarnings("ignore::wordpilot.engine.corpus.reading.ReadingWarning")
def test_blocks_join_up(saved, monkeypatch, encoding):
    monkeypatch.setattr(reading, "BLOCK_BYTES", 250)
    lines = [*LINES[:90], "The café’s “special” is naïve, but good.", "long " * 200, *LINES[:90]]
    assert sampled(saved("\r\n".join(lines).encode(encoding))) == lines


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"PK\3\4 cut short", "text.zip", "Cannot read"),
        (b"PK\5\6" + bytes(18), "empty.zip", "has no text"),
        (bytes(range(256)) * 9, "text.txt", "not plain text"),
        (b"word " * 3000, "text.txt", "more than"),
    ],
)
def test_bad_input_is_refused(saved, monkeypatch, content, name, message):
    monkeypatch.setattr(corpus_options, "MAX_CHARACTERS", 10_000)
    with pytest.raises(WordPilotError, match=message):
        tokens([saved(content, name)])


@pytest.mark.parametrize(("amount", "least", "most"), [("10%", 160, 240), ("77", 77, 77)])
def test_a_sample_depends_on_the_seed_and_the_text_alone(saved, monkeypatch, amount, least, most):
    samples = {"*": Sample.parse(amount)}
    taken = sampled(saved("\n".join(LINES)), samples=samples)
    assert least <= len(taken) <= most
    assert taken == [line for line in LINES if line in taken]
    monkeypatch.setattr(reading, "BLOCK_BYTES", 1000)
    other = saved(gzip.compress(" \r\n\r\n".join(LINES).encode("utf-16")), "other.gz")
    assert sampled(other, samples=samples) == taken
    assert sampled(other, samples=samples, seed=1) != taken


def test_each_source_has_its_own_sample(saved, tmp_path):
    for name in "abc":
        saved("\n".join([name] * 50), f"{name}.txt")
    taken = sampled(tmp_path, samples={"*": Sample(lines=2), "b*": Sample(lines=99)})
    assert "".join(taken) == "aa" + "b" * 50 + "cc"


def test_a_split_gives_each_line_to_one_part(saved):
    path = saved("\n".join(LINES))
    training, held_out = sampled(path, part="training"), sampled(path, part="held-out")
    assert sorted(training + held_out) == sorted(LINES)
    assert 160 < len(held_out) < 240


@pytest.mark.parametrize("amount", ["0", "0%", "101%", "0.1", "nan%", "some"])
def test_a_bad_sample_is_refused(amount):
    with pytest.raises(WordPilotError, match="A sample is"):
        Sample.parse(amount)


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("urls", "see http://a.example/b or me@a.example @me", "see or <address>"),
        ("handles", "see #this (@me) www.a.example", "see ( ) <address>"),
        ("numbers", "at 5:30 in 1999 take 2", "at in take"),
        ("punctuation", "Well, “so” :) it's done. Go", "Well so it's done <s> Go"),
        ("profanity", "what the Fucking class", "what the <unk> class"),
        ("stop-words", "The cat isn’t on it", "cat"),
        ("secrets", "Hi.\n\nMy PIN is walrus.\n\nWe can go.", "Hi . <s> <unk> <s> We can go ."),
        ("secrets", "to 4 Mill Lane, Ashby now", "to <unk> now"),
        (
            "secrets",
            "so otter!mix xKqPzLmw (2) 你好otter。",
            "so <unk> <unk> <number> 你 好 <unk> 。",
        ),
        ("foreign", "we saw the cat's well-known Zorbl with einem чай now", None),
    ],
)
def test_cleaning_takes_its_own_kind_only(saved, kind, text, expected):
    expected = expected or "we saw the cat's well-known Zorbl with <unk> <unk> now"
    path = saved(f"{'so ' * 20}\n{text}")
    found = tokens([path], cleaning=Cleaning([kind]))
    assert found.removeprefix(f"{'so ' * 20}<s> ") == f"{expected} <s>"


def test_the_users_lists_replace_the_bundled_ones(saved):
    cleaning = Cleaning(
        ["profanity", "stop-words", "foreign"],
        profanity=saved("Mist\r\nalter Hund\r\n".encode("utf-16"), "rude"),
        stop_words=saved("der  # an article", "stop"),
        dictionaries=[saved("der\nalter\nhund\nmist", "words")],
    )
    assert tokens([saved("der mist alter hund dog")], cleaning=cleaning) == (
        "<unk> alter hund <unk> <s>"
    )
    with pytest.raises(WordPilotError, match="--dictionary"):
        tokens([saved("wir haben einen hund")], cleaning=Cleaning(["foreign"]))
