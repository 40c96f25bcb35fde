"""Fit the costs of English spelling slips to lists of misspellings.

Usage: python tools/train_slips.py LISTS models/slips.tsv

The method is Brill and Moore's: each slip is counted together with the letters round it. The
misspellings that benchmarks/spelling.py scores are left out, as are those in scored-pairs.tsv.
"""

import math
import runpy
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path
from string import ascii_lowercase

from rapidfuzz.distance import Levenshtein

from wordpilot.engine.spelling.slips import END, START, STEPS_PER_NAT, WINDOW

Pair = tuple[str, str]  # what was meant, and what was typed

# Wikipedia's slips are those of practised writers, and far fewer.
_WEIGHTS = {"birkbeck": 1, "wikipedia": 3}
_DISCOUNT = 0.7
_PRIOR_USES = 30
# Spelling tests show few slips of the finger, so these are the most that one may cost.
_WRONG, _EXTRA, _MISSING, _SWAPPED, _NEXT_KEY, _DOUBLED = 6.0, 6.0, 4.0, 3.5, 5.0, 4.5
# Nor do they show every way to spell a sound. Each group spells one, plainest first.
_SAME_SOUND = 3.0
SOUNDS = """
    f ph gh ff | k c ch ck q que | s c sc ps ss ce | z s ss se | x cs ks cks cc | j g dg dge ge
    | n kn gn pn mn | r wr rh | m mb mn | sh ch ti ci ssi | ch tch tu | kw qu | w wh
    | t ght bt pt ed | i y igh ie | ee ea ie ei e y ey | oo u ew ue ou | ai ay a ei ey
    | o oa ow | er ur ir or ar
"""
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def fit(pairs: Counter[Pair]) -> dict[Pair, float]:
    uses: Counter[str] = Counter()
    slips: Counter[Pair] = Counter()
    for (meant, typed), weight in pairs.items():
        meant, typed = START + meant + END, START + typed + END
        for size in range(1, WINDOW + 1):
            for start in range(len(meant) - size + 1):
                uses[meant[start : start + size]] += weight
        for slip in _slips(meant, typed):
            slips[slip] += weight
    costs = {
        slip: -math.log((count - _DISCOUNT) / (uses[slip[0]] + _PRIOR_USES))
        for slip, count in slips.items()
        if count > (1 if max(map(len, slip)) < 3 else 9)
    }
    for slip, cost in chain(_finger_slips(), _sound_slips()):
        costs[slip] = min(cost, costs.get(slip, cost))
    return costs


def _slips(meant: str, typed: str) -> set[Pair]:
    """Give each pair of pieces that differ, and lie between two points of the alignment."""
    points = {(0, 0)}
    for block in Levenshtein.opcodes(meant, typed):
        lengths = block.src_end - block.src_start, block.dest_end - block.dest_start
        points.update(
            (block.src_start + min(step, lengths[0]), block.dest_start + min(step, lengths[1]))
            for step in range(max(lengths) + 1)
        )
    return {
        (meant[i:k], typed[j:m])
        for (i, j), (k, m) in product(points, repeat=2)
        if 0 < k - i <= WINDOW and 0 < m - j <= WINDOW and meant[i:k] != typed[j:m]
    }


def _finger_slips() -> Iterator[tuple[Pair, float]]:
    places = {key: (x + y / 2, y) for y, row in enumerate(_KEY_ROWS) for x, key in enumerate(row)}
    for first, second in product(START + ascii_lowercase, ascii_lowercase):
        is_near = first != START and math.dist(places[first], places[second]) < 1.2
        extra = _DOUBLED if first == second else _NEXT_KEY if is_near else _EXTRA
        yield (first, first + second), extra
        yield (first + second, first), _MISSING
        if first not in (START, second):
            yield (first, second + first), extra
            yield (second + first, first), _MISSING
            yield (first, second), _NEXT_KEY if is_near else _WRONG
            yield (first + second, second + first), _SWAPPED


def _sound_slips() -> Iterator[tuple[Pair, float]]:
    for group in SOUNDS.split("|"):
        plainest, *others = group.split()
        yield from (((other, plainest), _SAME_SOUND) for other in others)


def training_pairs(lists: Path) -> Counter[Pair]:
    scorer = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "texts.py"))
    paths = {lists / f"misspellings-{name}.tsv": weight for name, weight in _WEIGHTS.items()}
    scored = {wrong.lower() for path in paths for wrong, _ in scorer["scored_pairs"](path)}
    pupils = set((lists / "scored-pairs.tsv").read_text(encoding="utf-8").lower().splitlines())
    pairs: Counter[Pair] = Counter()
    for path, weight in paths.items():
        for line in path.read_text(encoding="utf-8").lower().splitlines():
            pair = scorer["PAIR"].fullmatch(line)
            if pair and pair[1] not in scored and line not in pupils:
                pairs[pair[2], pair[1]] = weight
    return pairs


def write(costs: dict[Pair, float], output: Path) -> None:
    rows = (f"{a}\t{b}\t{round(cost * STEPS_PER_NAT)}\n" for (a, b), cost in sorted(costs.items()))
    output.write_text("".join(rows), encoding="ascii")


if __name__ == "__main__":
    write(fit(training_pairs(Path(sys.argv[1]))), Path(sys.argv[2]))
