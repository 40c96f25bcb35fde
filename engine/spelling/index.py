"""Every known word in the forms that the speller compares, as flat arrays.

To make them takes a third of a second, so those of the bundled tables come ready made.
"""

import zlib

import numpy as np

from wordpilot.engine.base.arrayfile import Arrays, read_arrays
from wordpilot.engine.base.arrays import Integers
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.ngram.model import Model
from wordpilot.engine.spelling.shapes import count_runs
from wordpilot.engine.text.words import bare

WIDTH = 8  # letters compared: one bit of a byte for each

# Words are indexed a few thousand at a time, which keeps memory low and other threads moving.
_BATCH = 4096


def letters_of(word: str) -> str:
    """Give a folded word without its apostrophes, hyphens and accents."""
    return word if word.isascii() and word.isalpha() else bare(word).replace("-", "")


def forms_of(spellings: list[str], pack: LanguagePack) -> dict[str, list[str]]:
    letters = [letters_of(spelling.lower()) for spelling in spellings]
    if not (sounds := pack.sounds):
        return {"spelled": letters}
    return {"spelled": letters, "plain": sounds.respelled(letters), "keys": sounds.keys(letters)}


def index_for(model: Model) -> Arrays:
    path = model.pack.speller_index
    if path and (bundled := read_arrays(path))["made_for"] == _checksum(model):
        return bundled
    return make_index(model)


def make_index(model: Model) -> Arrays:
    """List the tables' words by id, and after them the dictionary's others in order."""
    vocabulary = model.vocabulary
    rare: dict[str, tuple[str, float]] = {}
    if dictionary := model.pack.dictionary:
        for band, frequency in zip(dictionary.bands(), dictionary.frequencies, strict=False):
            rare |= {form.lower(): (form, frequency) for form in band}
    others = [rare[word] for word in sorted(rare.keys() - vocabulary.ids.keys())]
    spellings = vocabulary.tokens[: vocabulary.word_count] + [form for form, _ in others]
    frequencies = model.frequencies[: vocabulary.word_count], np.array([f for _, f in others])
    batches = [
        _index_batch(spellings[start : start + _BATCH], model.pack)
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


def _index_batch(spellings: list[str], pack: LanguagePack) -> dict[str, Integers]:
    forms = forms_of(spellings, pack)
    letters = forms["spelled"]
    # An entry is a line: the spelling, its bare letters, and its two sounds if it has any.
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
