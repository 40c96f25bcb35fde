"""aspell and hunspell, through the ispell pipe protocol.

Install: apt-get install aspell aspell-en hunspell hunspell-en-us
"""

import re
import shutil
import subprocess
from contextlib import contextmanager

COMMANDS = {
    "aspell": "aspell -a -d en_US --encoding=utf-8 --sug-mode=normal",
    "aspell-bad-spellers": "aspell -a -d en_US --encoding=utf-8 --sug-mode=bad-spellers",
    "hunspell": "hunspell -a -d en_US -i utf-8",
}
INSTALLED = [name for name, command in COMMANDS.items() if shutil.which(command.split()[0])]
MISS = re.compile(r"[&#] (\S+)(?: \d+)? (\d+)(?:: (.*))?")


@contextmanager
def checker(name):
    """Give a function from a line to each finding's start, end and corrections."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1}
    with subprocess.Popen(COMMANDS[name].split(), encoding="utf-8", **pipes) as pipe:
        if not pipe.stdout.readline():
            raise SystemExit(f"{name} did not start.")

        def check(text):
            print("^" + text.replace("’", "'"), file=pipe.stdin)
            answers = iter(lambda: pipe.stdout.readline().rstrip(), "")
            return [
                (int(miss[2]) - 1, int(miss[2]) - 1 + len(miss[1]), (miss[3] or "").split(", "))
                for miss in filter(None, map(MISS.match, answers))
            ]

        yield check
