"""Time `wordpilot train`, from its start to its exit, beside a plain Stupid Backoff."""

import shlex
import sys
import tempfile
from pathlib import Path

from arguments import Parser
from processes import WORDPILOT, Cost, cost_of, medians

PEER = [sys.executable, Path(__file__).parent / "peers" / "stupid_backoff.py"]


def main():
    parser = Parser(__doc__, ["corpus"])
    parser.add_argument("--peer", action="store_true", help="time the peer too")
    parser.add_argument("--also", action="append", default=[], help="options for one more row")
    parser.add_argument("--rounds", type=int, default=3, help="the median of so many is given")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        train = [WORDPILOT, "train", *options.files, "--output", Path(folder, "model")]
        commands = {more or "defaults": train + shlex.split(more) for more in ["", *options.also]}
        if options.peer:
            commands["peer"] = [*PEER, *options.files]
        rounds = [list(map(cost_of, commands.values())) for _ in range(options.rounds)]
    costs = [Cost(*medians(row)) for row in zip(*rounds, strict=True)]
    print(f"{'seconds':>8}{'cpu':>8}{'peak MB':>9}{'× peer':>8}{'slowest':>9}")
    for name, cost, runs in zip(commands, costs, zip(*rounds, strict=True), strict=True):
        ratio = f"{costs[-1].seconds / cost.seconds:.1f}" if options.peer else ""
        figures = f"{cost.seconds:8.2f}{cost.processor:8.2f}{cost.peak_mb:9.0f}{ratio:>8}"
        print(f"{figures}{max(run.seconds for run in runs):9.2f}  {name}")


if __name__ == "__main__":
    main()
