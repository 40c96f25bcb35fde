import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import lock
import start

PROJECT = lock.PROJECT["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]


def read(text):
    return [Requirement(line) for line in text.splitlines() if not line.startswith("#")]


def test_the_lock_answers_every_requirement():
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    pins = read(start.LOCK.read_text())
    for needed in NEEDED + read("\n".join(extras + lock.PROJECT["build-system"]["requires"])):
        name = canonicalize_name(needed.name)
        versions = [one.version for pin in pins if pin.name == name for one in pin.specifier]
        assert {version in needed.specifier for version in versions} == {True}, (
            f"Run packaging/lock.py, for {needed}"
        )


def test_the_lock_names_no_host():
    assert "://" not in start.LOCK.read_text()


def test_pip_may_take_a_locked_version_and_no_later_one():
    for pin, limit in zip(read(start.LOCK.read_text()), read(start.ceilings()), strict=True):
        (locked,) = pin.specifier
        assert (limit.name, limit.marker) == (pin.name, pin.marker)
        assert (locked.version in limit.specifier, "9999" in limit.specifier) == (True, False)


def test_every_library_has_a_floor():
    for floor in read(lock.floors()):
        assert "==" in {specifier.operator for specifier in floor.specifier}, floor.name


@pytest.mark.parametrize(
    ("system", "release", "machine", "newest"),
    [
        ("linux", "6.1.21.5-generic", "x86_64", 14),
        ("win32", "11", "ARM64", 14),
        ("darwin", "23.6.0", "arm64", 14),
        ("darwin", "23.6.0", "x86_64", 13),
        ("darwin", "22.6.0", "arm64", 13),
        ("darwin", "21.6.0", "arm64", 10),
    ],
)
def test_onnxruntime_is_required_where_it_has_wheels(system, release, machine, newest):
    (marker,) = (needed.marker for needed in NEEDED if needed.name == "onnxruntime")
    where = {"sys_platform": system, "platform_release": release, "platform_machine": machine}
    minors = [n for n in range(11, 16) if marker.evaluate(where | {"python_version": f"3.{n}"})]
    assert minors == list(range(11, newest + 1))
