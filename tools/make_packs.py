"""Make the language packs in models/languages. models/README.md says what to install first.

Usage: python tools/make_packs.py CORPUS_FOLDER [TAG ...]
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import pack_cldr
from pack_tables import Recipe, list_tables, text_tables
from pack_words import Spellings, listed_words

from wordpilot.engine.language.catalog import CATALOG, bundled_pack, bundled_packs
from wordpilot.engine.text.words import lower

# wordfreq's languages, but for English and those that put no spaces between words.
TAGS = """
    ar bg bn bs ca cs da de el es fa fi fil fr he hi hr hu id is it ko lt lv mk ms nb nl pl pt ro ru
    sk sl sr sr-Latn sv ta tr uk ur vi
""".split()


def _large(tag: str, weights: dict[str, float]) -> Recipe:
    paths = {f"languages/{tag}-{name}.txt.xz": weight for name, weight in weights.items()}
    return Recipe(paths, list_share=0.7, order=4, megabytes=11, classes=True)


_GERMAN = _large("de", {"tatoeba": 2, "common-voice": 2, "klexikon": 1, "wikipedia": 0.7})
RECIPES = {
    "es": _large("es", {"tatoeba": 3, "common-voice": 2, "novels": 1}),
    "fr": _large("fr", {"tatoeba": 2.5, "common-voice": 1, "novels": 0.8, "assemblee": 1}),
    "de": replace(_GERMAN, weights={**_GERMAN.weights, "other-languages/de.txt.xz": 2}),
    "fi": Recipe({"other-languages/fi.txt.xz": 1}, list_share=0.85, ngrams=40_000),
    "ru": Recipe({"other-languages/ru.txt.xz": 1}, list_share=0.9, ngrams=30_000),
}

# Abbreviations that CLDR lacks, mostly titles. They are model-labelled.
_ABBREVIATIONS = {
    "bg": "гр ул проф стр напр",
    "ca": "sr sra dra núm pàg",
    "cs": "např tzv tj ing mgr mudr ul str",
    "da": "hr fru frk kl nr evt ca",
    "de": "bzw ca",
    "el": "κα δρ σελ",
    "es": "ud uds vd vds pág núm",
    "fi": "esim mm ns klo",
    "fr": "mme mlle",
    "hr": "gđa npr tj tzv br ul",
    "hu": "pl kb ill ún",
    "it": "sig dott avv ing",
    "nb": "hr kl nr evt ca",
    "nl": "dhr mevr mr ir drs bijv ca nr",
    "pl": "np tzw ul nr mgr inż św godz",
    "ro": "dl dna nr str",
    "ru": "ул стр проф напр",
    "sk": "napr tzv ing mgr ul str",
    "sl": "npr tj št ga",
    "sv": "kl nr ca",
    "tr": "doç sn vb",
    "uk": "вул проф напр",
}
_COMMONEST = 60
# An abbreviation that is also a word this common may well end a sentence.
_ALSO_A_WORD = 3e-6


def make_pack(tag: str, corpus: Path) -> None:
    entries = json.loads(CATALOG.read_text(encoding="utf-8"))
    blank = dict.fromkeys(["abbreviations", "closing_abbreviations", "commonest"], "")
    _record(tag, pack_cldr.names(tag) | (entries.get(tag) or blank))
    pack = bundled_pack(tag)
    spellings = Spellings(pack)
    words = listed_words(pack, spellings)
    _record(tag, pack_cldr.names(tag) | _word_rules(tag, words))
    pack = bundled_pack(tag)
    if recipe := RECIPES.get(tag):
        model = text_tables(pack, words, spellings, recipe, corpus)
    else:
        model = list_tables(pack, words)
    model.save(pack.tables, compress=True)
    print(f"{tag}: {model.words.sizes}, {pack.tables.stat().st_size / 1e6:.2f} MB", flush=True)


def _word_rules(tag: str, words: dict[str, float]) -> dict[str, str]:
    uses = {lower(word): use for word, use in words.items()}
    titles = {"dr", "prof", *_ABBREVIATIONS.get(tag, "").split()}
    others = pack_cldr.abbreviations(tag) - titles
    closing = {word for word in others if uses.get(word, 0) > _ALSO_A_WORD}
    return {
        "abbreviations": " ".join(sorted(titles | others - closing)),
        "closing_abbreviations": " ".join(sorted(closing)),
        "commonest": " ".join(sorted(uses, key=uses.__getitem__, reverse=True)[:_COMMONEST]),
    }


def _record(tag: str, entry: dict[str, str | bool]) -> None:
    entries = json.loads(CATALOG.read_text(encoding="utf-8")) | {tag: entry}
    text = json.dumps(entries, ensure_ascii=False, indent=1, sort_keys=True)
    CATALOG.write_text(f"{text}\n", encoding="utf-8")
    bundled_packs.cache_clear()


if __name__ == "__main__":
    for each in sys.argv[2:] or TAGS:
        make_pack(each, Path(sys.argv[1]))
