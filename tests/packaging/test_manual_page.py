import re
from pathlib import Path

import pytest

from wordpilot.cli.main import main

PAGE = Path(__file__).parents[2] / "packaging/linux/wordpilot.1"


def test_the_manual_page_has_each_command_and_option_of_the_help(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    shown = capsys.readouterr().out
    names = {*re.findall(r"--\w+", shown), *re.search("{(.*?)}", shown)[1].split(",")}
    headings = re.findall(r"(?m)^\.B[IR]? (\S+)", PAGE.read_text("utf-8").replace("\\", ""))
    assert {"--language", "predict"} <= names <= set(headings)
