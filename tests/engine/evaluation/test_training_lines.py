import pytest

from wordpilot.cli.main import main
from wordpilot.engine.corpus.options import CorpusOptions
from wordpilot.engine.corpus.sampling import Draw, Sample, lines_of
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.ngram.training import TrainingOptions, train

LINES = [f"we saw {a}{b}{c} today" for a in "bdfgklmnpr" for b in "aeiou" for c in "bdgkmnpt"]


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(LINES))
    return tmp_path / "text.txt"


@pytest.mark.parametrize("seed", [0, 7])
@pytest.mark.parametrize("amount", ["20%", "80"])
def test_a_later_sample_has_no_training_line_and_keeps_its_size(text, tmp_path, amount, seed):
    def drawn(options, earlier=()):
        blocks = options.blocks(options.sources([text]), lambda *stage: None, earlier)
        return {line for block in blocks for line in lines_of(block.sampled)}

    first = CorpusOptions(samples={"*": Sample.parse(amount)})
    train([text], TrainingOptions(first)).save(tmp_path / "tables")
    earlier = [Draw(*row) for row in Model.load(tmp_path / "tables").draws.tolist()]
    later = drawn(CorpusOptions(samples=first.samples, seed=seed), earlier)
    assert (later & drawn(first), 45 < len(later) <= 85) == (set(), True)
    assert drawn(CorpusOptions(), earlier) == set(LINES) - drawn(first)


@pytest.mark.parametrize(
    ("sample", "notice"),
    [(["--sample", "50"], "Left out 50 lines that"), ([], "trained on this very text")],
)
def test_evaluate_says_what_it_does_with_training_lines(text, tmp_path, capsys, sample, notice):
    tables = str(tmp_path / "tables")
    main(["train", str(text), "--output", tables, *sample])
    copy = text.rename(tmp_path / "renamed.txt")
    assert main(["evaluate", str(copy), "--model", tables, "--words", "40", *sample]) == 0
    assert notice in capsys.readouterr().err
