"""What the proofreader must know of a language to find a wrong word that is a real one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Proofreading:
    weights: Path  # made by tools/fit_proofreader.py
    # Lists of sets such as "to/too/two": words that writers mix up, and irregular forms of a word.
    confusions: Path
    word_forms: Path
    variants: Path  # pairs of spellings that are both right, such as "color:colour"
    endings: Sequence[str]  # each, such as "y:ies", turns one form into another, either way
    # Each, such as "ph:f", rewrites a pattern. In turn they leave a word as it is roughly heard.
    by_ear: Sequence[str]
    repeated: Sequence[str]  # words that may rightly stand twice in a row
    names: Sequence[str]  # that are everyday words too, but are far oftener meant as names
    titles: Sequence[str]  # such as "mr", which a name follows
    everyday_titles: Sequence[str]  # such as "miss", which other words follow too
    # Forms of the article, each with a pattern for the beginnings that surely take it.
    articles: Mapping[str, str]
