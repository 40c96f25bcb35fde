"""Fit the weights that tell a misspelling from a new word or name.

Usage: python tools/train_judge.py CORPUS LISTS

It prints the weights for engine/language/english.py. Misspellings come from the lists, without
those in scored-pairs.tsv. New words come from help chat and from the comments in Python's own
library, and names from news.
"""

import lzma
import random
import re
import sys
import sysconfig
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from train_slips import SOUNDS

from wordpilot.engine.language.english import DICTIONARY
from wordpilot.engine.language.judging import Features
from wordpilot.engine.spelling.judge import Judge
from wordpilot.engine.spelling.lexicon import Lexicon

_LOWER_CASE = re.compile(r"(?<= )[a-z]{2,}(?=[,.]? )")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?=[,.]? )")
_SAMPLE, _FEW = 2500, 700
_FLATTENING = 0.75  # Rare words get more than their share of slips.
_RIDGE, _STEPS = 1.0, 25
_HELD_OUT = 5  # one word in so many


def listed(path: Path) -> dict[str, str]:
    pairs = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {wrong.lower(): right for wrong, right in pairs if wrong.isalpha()}


def by_ear(chance: random.Random) -> set[str]:
    """Spell one sound of rare words in another way. The lists hold few rare words."""
    groups = [group.split() for group in SOUNDS.split("|")]
    rare = [word for band in list(DICTIONARY.bands())[2:5] for word in band if word.isalpha()]
    spelled = set()
    for word in chance.sample(rare, _SAMPLE):
        if swaps := [(old, g[0]) for g in groups for old in g[1:] if old in word]:
            spelled.add(word.lower().replace(*chance.choice(swaps), 1))
    return spelled


def by_finger(lexicon: Lexicon, chance: random.Random, *, of_names: bool) -> set[str]:
    """Make one slip in words of the tables. Spelling tests are written by hand, and show few."""
    vocabulary = lexicon.model.vocabulary
    words = [w for w in vocabulary.spellings[: vocabulary.word_count] if w.isalpha()]
    words = [word.lower() for word in words if len(word) > 3 and word.istitle() == of_names]
    odds = [lexicon.frequency(word) ** _FLATTENING for word in words]
    typos = set()
    for word in chance.choices(words, odds, k=_SAMPLE):
        cut, letter = chance.randrange(1, len(word) - 1), chance.choice(ascii_lowercase)
        this, following = word[cut], word[cut + 1]
        slips = (following, following + this, letter + following, letter + this + following)
        typos.add(word[:cut] + chance.choice(slips) + word[cut + 2 :])
    return typos


def repeated(pattern: re.Pattern[str], text: str, times: int) -> set[str]:
    """A typo seldom comes again and again."""
    return {word.lower() for word, uses in Counter(pattern.findall(text)).items() if uses >= times}


def library_comments() -> str:
    paths = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    texts = (p.read_text("latin-1") for p in paths if "site-packages" not in p.parts)
    return " ".join(comment for text in texts for comment in re.findall("#( .*)", text))


def fit(wrong: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Both kinds weigh the same, so that the result is a likelihood ratio."""
    rows = np.vstack([wrong, right])
    labels = np.repeat([1, 0], [len(wrong), len(right)])
    shares = len(rows) / 2 / np.where(labels, len(wrong), len(right))
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):  # Newton's method
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (shares * (chances - labels)) + _RIDGE * weights
        curve = rows.T * (shares * chances * (1 - chances)) @ rows + _RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    return weights


def report(name: str, wrong: np.ndarray, right: np.ndarray) -> None:
    held = [np.arange(len(rows)) % _HELD_OUT == 0 for rows in (wrong, right)]
    weights = fit(wrong[~held[0]], right[~held[1]])
    caught, lost = (wrong[held[0]] @ weights > 0).mean(), (right[held[1]] @ weights > 0).mean()
    print(f"# Held out: {caught:.0%} of misspellings are doubted, and {lost:.0%} of the others.")
    print(f"{name} = {Features(*fit(wrong, right).round(2).tolist())}")


def main(corpus: Path, lists: Path) -> None:
    lexicon, chance = Lexicon.load(), random.Random(0)
    judge = Judge(lexicon.model, lexicon.speller)

    def rows(words: set[str], most: int = _SAMPLE) -> np.ndarray:
        unknown = [word for word in sorted(words) if not lexicon.knows(word)]
        found = map(judge.features, chance.sample(unknown, min(most, len(unknown))))
        return np.array([features for features in found if features], float)

    def read(name: str) -> str:
        return lzma.decompress((corpus / f"{name}.txt.xz").read_bytes()).decode()

    scored = listed(lists / "scored-pairs.tsv").keys()
    weak, practised = (listed(lists / f"misspellings-{n}.tsv") for n in ("birkbeck", "wikipedia"))
    every = weak | practised
    by_lists = np.vstack([rows(weak.keys() - scored), rows(practised.keys() - scored, _FEW)])
    typos, in_names = (rows(by_finger(lexicon, chance, of_names=n), _FEW) for n in (False, True))
    misspelled = np.vstack([by_lists, typos, rows(by_ear(chance), _FEW)])
    terms = repeated(_LOWER_CASE, read("ubuntu-irc"), 6)
    terms |= repeated(_LOWER_CASE, library_comments(), 2)
    report("words", misspelled, rows(terms - every.keys()))

    of_names = {wrong for wrong, right in every.items() if right.istitle()} - scored
    names = rows(repeated(_NAME, read("hc-news"), 2) - every.keys())
    report("names", np.vstack([rows(of_names), in_names, typos[::2], by_lists[::5]]), names)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
