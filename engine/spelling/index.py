"""Every known word in the forms that the speller compares, as flat arrays.

To make them takes a third of a second, so those of the bundled tables come ready made.
"""

import zlib
from importlib.resources import files
from pathlib import Path

import numpy as np

from wordpilot.engine.base.arrayfile import Arrays, read_arrays
from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.dictionary import english_bands
from wordpilot.engine.spelling.shapes import count_runs
from wordpilot.engine.spelling.sounds import phonetic_keys, respelled
from wordpilot.engine.text.words import bare

BUNDLED_INDEX = Path(str(files("wordpilot.models") / "speller.msgpack"))
WIDTH = 8  # letters compared: one bit of a byte for each

# The frequency of a dictionary word that the tables lack, by band.
_RARE = (1e-7, 1e-7, 6e-8, 4e-8, 3e-8, 2e-8, 1.5e-8, 5e-9)
# Words are indexed a few thousand at a time, which keeps memory low and other threads moving.
_BATCH = 4096


def letters_of(word: str) -> str:
    """Give a folded word without its apostrophes, hyphens and accents."""
    return word if word.isascii() and word.isalpha() else bare(word).replace("-", "")


def forms_of(spellings: list[str], is_english: bool) -> dict[str, list[str]]:
    letters = [letters_of(spelling.lower()) for spelling in spellings]
    sounds = {"plain": respelled(letters), "keys": phonetic_keys(letters)} if is_english else {}
    return {"spelled": letters} | sounds


def index_for(model: Model, *, is_english: bool) -> Arrays:
    if is_english and (bundled := read_arrays(BUNDLED_INDEX))["made_for"] == _checksum(model):
        return bundled
    return make_index(model, is_english=is_english)


def make_index(model: Model, *, is_english: bool) -> Arrays:
    """List the tables' words by id, and after them the dictionary's others in order."""
    vocabulary = model.vocabulary
    rare: dict[str, tuple[str, float]] = {}
    for band, frequency in zip(english_bands() if is_english else (), _RARE, strict=False):
        rare |= {form.lower(): (form, frequency) for form in band}
    others = [rare[word] for word in sorted(rare.keys() - vocabulary.ids.keys())]
    spellings = vocabulary.tokens[: vocabulary.word_count] + [form for form, _ in others]
    frequencies = model.frequencies[: vocabulary.word_count], np.array([f for _, f in others])
    batches = [
        _index_batch(spellings[start : start + _BATCH], is_english)
        for start in range(0, len(spellings) or 1, _BATCH)
    ]
    arrays = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
    ends = np.flatnonzero(arrays["entries"] == ord("\n")) + 1
    return arrays | {
        "made_for": np.array([_checksum(model)], np.uint32),
        "starts": np.append(0, ends).astype(np.uint32),
        "frequencies": np.concatenate(frequencies, dtype=np.float32),
        "runs": arrays["runs"].reshape(len(batches), -1).sum(axis=0, dtype=np.float32),
    }


def _checksum(model: Model) -> int:
    return zlib.crc32(
        model.frequencies.data, zlib.crc32(" ".join(model.vocabulary.tokens).encode())
    )


def _index_batch(spellings: list[str], is_english: bool) -> dict[str, Integers]:
    forms = forms_of(spellings, is_english)
    letters = forms["spelled"]
    # An entry is a line: the spelling, its bare letters, and in English its two sounds.
    lines = "".join(
        f"{' '.join(entry)}\n" for entry in zip(spellings, *forms.values(), strict=False)
    )
    return {
        # The lowest byte of a letter tells it from the others of its alphabet.
        **{n: np.array(f, f"U{WIDTH}").view(np.uint32).astype(np.uint8) for n, f in forms.items()},
        "entries": np.frombuffer(lines.encode(), np.uint8),
        "lengths": np.array([min(255, len(word)) for word in letters], np.uint8),
        "runs": count_runs(letters),
    }
