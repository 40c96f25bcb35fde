import re
import runpy
from pathlib import Path

import pytest
from tuning import GROUPS

HERE = Path(__file__).parent
fit = runpy.run_path(str(HERE.parents[1] / "tools" / "fit_weights.py"))["main"]
TEXT = str(HERE / "everyday.txt")
SPOILED = ["--start", "predict.length_bonus=8"]


def test_a_spoiled_weight_is_brought_back(capsys):
    assert fit(["predict.length_bonus", TEXT, *SPOILED, "--words", "700"]) == 0
    printed = capsys.readouterr().out.partition("Put these in:")[2]
    assert float(re.search(r"predict.length_bonus = (\S+)", printed)[1]) <= 2


def test_a_gain_on_the_fitted_lines_alone_is_refused(capsys, tmp_path):
    """Every other line is held out, and nothing can predict those."""
    fitted_on = Path(TEXT).read_text(encoding="utf-8").splitlines()[:8]
    pairs = (f"{line}\nZqxj {number}\n" for number, line in enumerate(fitted_on))
    (text := tmp_path / "text.txt").write_text("".join(pairs), encoding="utf-8")
    assert fit(["predict.length_bonus", str(text), *SPOILED]) == 1
    assert "Keep the old values" in capsys.readouterr().out


def test_every_group_of_weights_in_the_engine_can_be_fitted():
    sources = (path.read_text("utf-8") for path in (HERE.parents[1] / "engine").rglob("*.py"))
    written = {
        name for code in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)?Weights", code)
    }
    assert {type(group).__name__.removesuffix("Weights") for group in GROUPS.values()} == written


@pytest.mark.parametrize(
    "arguments",
    [["nothing", TEXT], ["document"], ["document", TEXT, "--start", "document.phrases=1"]],
)
def test_wrong_arguments_are_refused(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        fit(arguments)
    assert "error: " in capsys.readouterr().err
