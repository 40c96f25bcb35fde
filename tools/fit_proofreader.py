"""Fit the weights of the proofreader's evidence.

Usage: python tools/fit_proofreader.py tables|neural MARKED CLEAN... [--record FILE]

MARKED has its errors marked as {written|meant}. Each CLEAN text is read as it is, and again with
errors that this script makes. Fit `tables` twice, since each word is weighed beside its neighbours'
corrections, and then `neural`, which takes some minutes unless it finds its record.
"""

import argparse
import pickle
import random
import re
import runpy
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple, cast

import numpy as np
from scipy.optimize import minimize

from wordpilot.engine import Assistant
from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.neural.rereader import Result, Steps
from wordpilot.engine.proofread.draft import Site
from wordpilot.engine.proofread.evidence import COLUMN, KINDS, STAGES, read_weights
from wordpilot.engine.proofread.reading import Reading
from wordpilot.engine.proofread.rivals import RivalFinder
from wordpilot.engine.proofread.sentences import passages
from wordpilot.engine.spelling.lexicon import Lexicon

_TEXTS = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "texts.py"))
_RIDGE = 1.0
# A word of each kind is spoiled with this chance.
_CHANCES = {"confusion": 0.02, "apostrophe": 0.1, "article": 0.04, "other": 0.02}
_UNKNOWN_TO = {
    "tables": ("neural_", "first_token", "surprise_after"),
    "skim": ("neural_",),
    "neural": (),
}

Error = tuple[int, int, str]


class Case(NamedTuple):
    is_misspelled: bool
    evidence: Floats
    right: int | None  # the rival that was meant


def spoiled(line: str, lexicon: Lexicon, rivals: RivalFinder, chance: random.Random) -> str:
    """Make and mark the errors of a practised writer in a hurry."""

    def having(word: str, name: str) -> list[str]:
        found = rivals.of_word(word, False)
        return [found.words[n] for n in np.flatnonzero(found.evidence[:, COLUMN[name]])]

    def typo(word: str) -> str:
        cut, letter = chance.randrange(len(word)), chance.choice(ascii_lowercase)
        this, following = word[cut], word[cut + 1 : cut + 2]
        slips = (following, following, following + this, letter + following, 2 * this + following)
        return word[:cut] + chance.choice(slips) + word[cut + 2 :]

    def wrongs(word: str) -> list[str]:
        if word in ("a", "an") and chance.random() < _CHANCES["article"]:
            return ["a", "an"]
        if "'" in word and chance.random() < _CHANCES["apostrophe"]:
            return [word.replace("'", "")]
        if chance.random() < _CHANCES["confusion"]:
            return having(word, "confusion")
        if chance.random() > _CHANCES["other"]:
            return []
        if lexicon.is_common(word) and chance.random() < 0.2:
            return [f"{word} {word}"]
        others = [having(word, name) for name in ("ending_changed", "splits", "same_by_ear")]
        return chance.choice([*others, *[[typo(word)]] * 5]) if word[2:] else []

    def spoil(match: re.Match[str]) -> str:
        word = match[0].replace("’", "'")
        others = [wrong for wrong in wrongs(word) if wrong != word] if lexicon.knows(word) else []
        return f"{{{chance.choice(others)}|{word}}}" if others else match[0]

    return re.sub(r"(?<= )[a-z]+(?:['’][a-z]+)?(?=[,.]? )", spoil, line)


def case_of(site: Site, reading: Reading, errors: list[Error]) -> Case | None:
    """Give None where the marks cannot tell what is right."""
    text, slots = reading.text.lower().replace("’", "'"), reading.draft.slots
    start, end, _, _ = slots[site.place]
    near = [(a, b, meant) for a, b, meant in errors if a < end and start < b]
    for a, b, meant in near:
        wanted = text[:a] + meant.lower() + text[b:]
        for number, (first, last, words) in enumerate(site.rivals):
            if text[: slots[first].start] + words + text[slots[last - 1].end :] == wanted:
                return Case(site.is_misspelled, site.evidence, number)
    # Those who marked the spelling let these faults pass.
    is_unmarked = (site.evidence[:, [COLUMN["article"], COLUMN["doubled"]]] > 0).any()
    if not site.is_misspelled and (near or is_unmarked):
        return None
    return Case(site.is_misspelled, site.evidence, None)


def cases_in(lines: list[str], assistant: Assistant) -> Iterator[tuple[str, Case | None]]:
    """Yield each case with its stage."""
    proofreader, neural = assistant._proofreader, assistant._predictor.mixer.neural
    for text, errors in map(_TEXTS["unmark"], lines):
        doubts = proofreader.doubts(text)
        for span in passages(text, 0, len(text), assistant.lexicon.pack.abbreviations):
            reading, _ = _finished(proofreader.read(text, span, doubts))
            skimmed = [(site, case_of(site, reading, errors)) for site in reading.sites]
            if neural:
                # The skim writes its evidence into the arrays that the cases hold.
                deque(reading.by_network(neural.rereader), maxlen=0)
                yield from (("neural", case_of(site, reading, errors)) for site in reading.sites)
            yield from (("skim" if neural else "tables", case) for _, case in skimmed)


def _finished(steps: Steps[Result]) -> Result:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return cast(Result, stop.value)


def fit(cases: Sequence[Case], stage: str) -> Floats:
    """A softmax over each word's rivals and the word itself, whose score is 0."""
    is_known = np.array([not name.startswith(_UNKNOWN_TO[stage]) for name in COLUMN])
    # The network only ranks a misspelling's rivals: the word itself is not among them.
    may_stand = stage == "tables" or not cases[0].is_misspelled
    cases = [case for case in cases if may_stand or case.right is not None]
    rows = np.concatenate([case.evidence for case in cases]).astype(np.float64) * is_known
    sizes = np.array([len(case.evidence) for case in cases])
    starts = sizes.cumsum() - sizes
    rights = [s + c.right for s, c in zip(starts, cases, strict=True) if c.right is not None]
    target, ridge = rows[rights].sum(axis=0), np.full(len(COLUMN), _RIDGE)
    ridge[COLUMN["bias"]] /= 100
    scale = np.maximum(rows.std(axis=0), 0.3)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled / scale
        odds = np.exp((rows @ weights).clip(-200, 200))
        totals = np.add.reduceat(odds, starts) + may_stand
        value = np.log(totals).sum() - target @ weights + ridge @ weights**2
        slope = (odds / totals.repeat(sizes)) @ rows - target + 2 * ridge * weights
        return value, slope / scale

    result = minimize(loss, np.zeros(len(COLUMN)), jac=True, method="L-BFGS-B", tol=1e-7)
    print(f"{stage}: {len(cases)} words, {len(rights)} mended, loss {result.fun:.1f}")
    return np.asarray(result.x / scale)


def write(weights: dict[str, Floats], path: Path) -> None:
    lines = ["\t".join(["evidence", *(f"{stage}/{kind}" for stage in STAGES for kind in KINDS)])]
    table = np.concatenate([weights[stage] for stage in STAGES]).T.round(3) + 0.0
    lines += ("\t".join([name, *map(str, row)]) for name, row in zip(COLUMN, table, strict=True))
    path.write_text("\n".join(lines) + "\n", encoding="ascii")


def recorded(path: Path | None, make: Callable[[], list[Result]]) -> list[Result]:
    if path and path.exists():
        return list(pickle.loads(path.read_bytes()))
    made = make()
    if path:
        path.write_bytes(pickle.dumps(made))
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["tables", "neural"])
    parser.add_argument("marked", type=Path)
    parser.add_argument("clean", type=Path, nargs="+")
    parser.add_argument("--record", type=Path, help="keep the evidence here, or read it from here")
    options = parser.parse_args()
    assistant = Assistant.load(neural=options.model == "neural")
    lexicon, chance = assistant.lexicon, random.Random(0)
    assert lexicon.pack.proofreading
    rivals, clean = RivalFinder(lexicon), list(_TEXTS["lines_of"](*options.clean))
    deque(rivals.ear.listen(), maxlen=0)
    lines = [*_TEXTS["lines_of"](options.marked), *clean]
    lines += (spoiled(line, lexicon, rivals, chance) for line in clean)
    cases = recorded(
        options.record, lambda: [(s, *case) for s, case in cases_in(lines, assistant) if case]
    )
    weights = dict(read_weights(path := lexicon.pack.proofreading.weights))
    for stage in {stage for stage, *_ in cases}:
        of_stage = [Case(*case) for other, *case in cases if other == stage]
        by_kind = ([c for c in of_stage if c.is_misspelled == kind] for kind in (False, True))
        weights[stage] = np.array([fit(each, stage) for each in by_kind])
    write(weights, path)


if __name__ == "__main__":
    main()
