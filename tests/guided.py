"""The pytest plugin behind .ci/fuzz: Atheris chooses each Hypothesis test's inputs by coverage.

libFuzzer never returns, so each test has a process of its own.
"""

import os
import random
import re
import sys
import time
import traceback
from pathlib import Path

import atheris
import pytest
from hypothesis import given

FOLDER = Path("build/fuzz").absolute()
SECONDS = float(os.environ.get("FUZZ_SECONDS", 20))
SECONDS_FOR_ONE = 5  # of the processor, since the machine may be busy
HANG_SECONDS = 60
FIRST_INPUTS, LONGEST_INPUT = 20, 400
# Hypothesis gives up when the bytes run out, and zeros are its simplest choices. Inputs can thus
# be short, so that few mutations fall on bytes that are never read.
PADDING = bytes(2000)
_PROGRESS = re.compile(r"^#\d+\s+(\w+)\s+cov: (\d+)", re.MULTILINE)

# It stays in force, for the modules that are imported on first use.
atheris.instrument_imports(include=["wordpilot", "striprtf"]).__enter__()


def pytest_runtestloop(session):
    print(f"\n{'':66}{'inputs':>8}{'edges at first':>16}{'at last':>9}{'findings':>10}")
    for item in session.items:
        if hasattr(item.function, "hypothesis"):
            findings = _run_apart(item)
            session.testsfailed += len(findings)
            for finding in findings:
                print(f"    {finding}", flush=True)
    return True


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test, folder = pyfuncitem.function.hypothesis, _folder(pyfuncitem)
    names = pyfuncitem._fixtureinfo.argnames
    run, fixtures = test.inner_test, {name: pyfuncitem.funcargs[name] for name in names}
    # `fuzz_one_input` wants a test that takes nothing but what is drawn.
    bound = given(**test._given_kwargs)(lambda **drawn: run(**fixtures, **drawn))
    inputs = folder / "inputs"
    if not any(inputs.iterdir()):
        for number in range(FIRST_INPUTS):
            (inputs / str(number)).write_bytes(random.randbytes(8 * (number + 1)))
    options = f"-timeout={HANG_SECONDS} -max_len={LONGEST_INPUT} -len_control=0".split()
    arguments = [sys.argv[0], *options, f"-artifact_prefix={folder}/", str(inputs)]
    atheris.Setup(arguments, _Trial(bound.hypothesis.fuzz_one_input, folder))
    atheris.Fuzz()


class _Trial:
    """Goes on after a failure, and keeps the shortest report from each place in the code."""

    def __init__(self, test, folder):
        self._test, self._folder = test, folder
        self._count, self._end = 0, None

    def __call__(self, data):
        began = time.process_time()
        try:
            self._count += self._test(data + PADDING) is not None
            # The first inputs pay for imports.
            assert self._count < FIRST_INPUTS or time.process_time() - began < SECONDS_FOR_ONE
        except (Exception, pytest.fail.Exception) as error:
            self._count += 1
            self._keep(error)
        self._end = self._end or time.process_time() + SECONDS
        if time.process_time() > self._end:
            print(f"Tried {self._count}", file=sys.stderr, flush=True)
            os._exit(0)

    def _keep(self, error):
        place = traceback.extract_tb(error.__traceback__)[-1]
        name = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}.finding"
        report = "".join(traceback.format_exception(error)).encode(errors="backslashreplace")
        path = self._folder / name
        if not path.exists() or len(report) < path.stat().st_size:
            path.write_bytes(report)


def _run_apart(item):
    """Print a row of figures, and give the files that tell of failures."""
    folder = _folder(item)
    (folder / "inputs").mkdir(parents=True, exist_ok=True)
    for earlier in folder.glob("*.finding"):
        earlier.unlink()
    log = folder / "log"
    sys.stdout.flush()
    if not (child := os.fork()):
        with log.open("w") as file:
            for stream in (1, 2):
                os.dup2(file.fileno(), stream)
        reports = item.config.hook.pytest_runtest_protocol(item=item, nextitem=None)
        item.config.pluginmanager.get_plugin("terminalreporter").summary_failures()
        sys.stdout.flush()
        os._exit(reports and 1)
    has_crashed = bool(os.waitpid(child, 0)[1])
    said = log.read_text(errors="replace")
    progress = _PROGRESS.findall(said)
    first = next((edges for stage, edges in progress if stage == "INITED"), "-")
    last = progress[-1][1] if progress else "-"
    count = "".join(re.findall(r"Tried (\d+)", said))
    findings = [*sorted(folder.glob("*.finding")), *[log] * has_crashed]
    print(f"{item.name[5:70]:66}{count:>8}{first:>16}{last:>9}{len(findings):>10}", flush=True)
    return findings


def _folder(item):
    return FOLDER / re.sub(r"\W+", "-", item.name)
