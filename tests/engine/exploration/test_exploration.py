import gzip
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from wordpilot.engine import WordPilotError
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Sample
from wordpilot.engine.exploration.cloud import lay_out_cloud
from wordpilot.engine.exploration.report import write_report
from wordpilot.engine.exploration.statistics import explore


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text("The red fox ran.\n\n  The red fox, the dog - 12 \nShit\n")
    (tmp_path / "b.txt").write_text("the red fox zzqx\n")
    return tmp_path


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = Counter(), set(), set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.texts.add(text)


def test_lines_are_measured_by_source_and_in_all(folder):
    found = explore([folder])
    first, total = found.sources[0].whole, found.total.whole
    assert (first.lines, first.words, first.characters) == (3, 11, 45)
    assert (total.lines, total.words, total.characters) == (4, 15, 61)
    characters, words = total.characters_a_line, first.words_a_line
    assert (characters.minimum, characters.mean, characters.maximum) == (4, 15.25, 25)
    assert (words.median, words.lines_by_length) == (4, {1: 1, 4: 1, 6: 1})
    assert found.total.file_bytes == sum(path.stat().st_size for path in folder.iterdir())


def test_words_and_phrases_are_counted(folder):
    found = explore([folder])
    assert (found.words, found.distinct_words) == (14, 7)
    assert found.top.words[:3] == [("the", 4), ("fox", 3), ("red", 3)]
    assert found.top.trigrams == [("the red fox", 3), ("red fox ran", 1), ("red fox zzqx", 1)]
    assert dict(found.top_without_stop_words.bigrams) == {"red fox": 3, "fox ran": 1, "fox zzqx": 1}
    assert found.words_to_cover == {50: 2, 90: 6, 95: 7}
    assert (found.seen_once.distinct, found.profanity.uses) == (4, 1)
    assert found.foreign.share_of_text == pytest.approx(100 / 14)
    assert found.foreign_examples == [("zzqx", 1)]


def test_the_sample_stands_beside_the_whole(folder):
    (folder / "a.txt").write_text("one two\n" * 50 + "one two three\n" * 50)
    found = explore([folder / "a.txt"], CorpusOptions(samples={"*": Sample(lines=10)}))
    assert (found.total.whole.lines, found.total.whole.words_a_line.median) == (100, 2.5)
    assert (found.total.sample.lines, found.top.words[0][1]) == (10, 10)


@pytest.mark.parametrize("text", ["", "\n \n", "12 ... !"])
@pytest.mark.filterwarnings("ignore:.* is empty")
def test_text_without_words_is_refused(tmp_path, text):
    (tmp_path / "text").write_text(text)
    with pytest.raises(WordPilotError, match="no words"):
        explore([tmp_path / "text"])


@pytest.mark.parametrize(
    "text", ["the", "Привет, мир", "<script>alert(1)</script> {{ 7 * 7 }} <b> now"]
)
def test_the_report_holds_text_as_text_and_needs_nothing_else(tmp_path, text):
    name = "a&amp;b' onload='x {{ seed }}.txt"
    (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "empty.txt").touch()
    with pytest.warns(UserWarning, match="empty.txt: it is empty"):
        found = explore([tmp_path])
    write_report(found, tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert {name, found.top.words[0][0]} <= page.texts
    assert not page.tags.keys() & {"script", "b", "link", "img"}
    assert not page.attributes & {"onload", "src", "href"}
    assert page.tags["polyline"] == 3


def test_the_words_of_a_cloud_do_not_overlap():
    cloud = lay_out_cloud([("w" * (2 + rank % 7), 1000 // rank) for rank in range(1, 101)])
    assert len(cloud) > 90
    for a, b in combinations(cloud, 2):
        assert 2 * abs(a.x - b.x) > a.width + b.width or 2 * abs(a.y - b.y) > a.size + b.size


def test_each_source_has_its_top_words_but_no_secret(folder):
    (folder / "b.txt").write_text("the owl saw the owl.\n\n" + "My password is qorblatt\n" * 3)
    first, second = explore([folder]).top_by_source
    assert (first.name, first.words, first.top[:2]) == ("a.txt", 10, [("the", 3), ("fox", 2)])
    assert dict(second.top_without_stop_words) == {"owl": 2, "saw": 1}


def test_sizes_say_whether_they_are_compressed(folder):
    (folder / "c.txt.gz").write_bytes(gzip.compress(b"the dog\n"))
    with ZipFile(folder / "d.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("d.txt", "the cat\n" * 99)
    found = explore([folder])
    assert [source.compression for source in (*found.sources[1:], found.total)] == [
        *("uncompressed", "compressed", "uncompressed", "partly compressed")
    ]
    assert found.sources[-1].file_bytes == 8 * 99
    write_report(found, folder / "report.html")
    assert {"compressed", "uncompressed"} <= Page(folder / "report.html").texts


def test_english_lists_are_not_passed_off_as_another_languages(folder):
    assert explore([folder]).unfit_lists == []
    (folder / "ru").write_text("Привет, мир и все в нём", encoding="utf-8")
    assert explore([folder / "ru"]).unfit_lists == ["stop-words", "profanity"]


def test_a_report_on_many_sources_has_each_with_its_words(tmp_path):
    for letter in "abcdefghijklmnopqrstu":
        (tmp_path / f"{letter}.txt").write_text(f"the fox saw wom{letter}\n")
    write_report(explore([tmp_path]), tmp_path / "report.html")
    assert {"Each source", "u.txt", "womu"} <= Page(tmp_path / "report.html").texts
