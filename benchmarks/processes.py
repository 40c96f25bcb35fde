"""Run a command, and take its time and memory."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

WORDPILOT = Path(sys.executable).with_name("wordpilot")


class Cost(NamedTuple):
    to_output: float  # the seconds until its first line
    seconds: float
    processor: float
    peak_mb: float


def cost_of(command):
    """A child starts with its parent's peak memory, so the caller must stay small."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        to_output = time.perf_counter() - began
        child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {command}")
    processor = usage.ru_utime + usage.ru_stime
    return Cost(to_output, time.perf_counter() - began, processor, usage.ru_maxrss * 1024 / 1e6)


def medians(rows):
    return [statistics.median(column) for column in zip(*rows, strict=True)]
