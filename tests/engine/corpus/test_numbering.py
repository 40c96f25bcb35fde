import random

import numpy as np
import polars as pl

from wordpilot.engine.corpus import encoding
from wordpilot.engine.corpus.chunks import Numbering
from wordpilot.engine.corpus.options import CorpusOptions


def test_each_string_keeps_one_number_while_the_table_grows():
    chance, numbering = random.Random(0), Numbering("first")
    blocks = [["", *(f"é{chance.randrange(90_000)}" for _ in range(40_000))] for _ in range(4)]
    numbers = np.concatenate([numbering.number(pl.Series(block)) for block in blocks])
    texts = [text for block in blocks for text in block]
    assert numbering.texts().gather(numbers).to_list() == texts
    assert (numbering.texts()[0], numbering.count) == ("first", 1 + len(set(texts)))


def encoded(folder, groups):
    for number in range(len(groups) or 120):
        (folder / f"{number:03}.txt").write_text("We went to the house and it was cold.")
    options = CorpusOptions()
    return encoding.encode(options.sources([folder]), options, lambda *_: None, groups)


def test_short_sources_share_a_batch_only_within_a_group(tmp_path):
    corpus = encoded(tmp_path, [1, 1, 1, 3, 1, 1])
    assert corpus.batch_sources == [0, 3, 4]
    assert corpus.batch_sizes == [33, 11, 22]


def test_the_language_of_many_short_sources_is_told(tmp_path):
    assert encoded(tmp_path, ()).pack.tag == "en"
