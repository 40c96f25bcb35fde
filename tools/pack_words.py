"""Turn wordfreq's folded lists into words as they are written. make_packs.py uses this.

A spelling dictionary only judges the list's words: it adds none of its own.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

import enchant
import numpy as np
import wordfreq
from pack_cldr import alphabet
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordpilot.engine.language.english import ENGLISH
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import WORD, bare, lower, split_elision

_DICTIONARIES = """
    ar:ar bg:bg_BG bn:bn_BD bs:bs_BA,hr_HR ca:ca,ca_ES-valencia cs:cs_CZ da:da_DK de:de_DE_frami
    el:el_GR es:es_ES fa:fa_IR fi:fi fr:fr_FR he:he_IL hi:hi_IN hr:hr_HR hu:hu_HU id:id_ID is:is_IS
    it:it_IT lt:lt_LT lv:lv_LV nb:nb_NO nl:nl_NL pl:pl_PL pt:pt_BR,pt_PT ro:ro_RO ru:ru_RU sk:sk_SK
    sl:sl_SI sr:sr_RS sr-Latn:sr_Latn_RS sv:sv_SE tr:tr_TR uk:uk_UA vi:vi_VN
"""
_SERBO_CROATIAN = ("bs", "hr", "sr", "sr-Latn")
_CYRILLIC = dict(
    zip(
        "dž lj nj a b c č ć d đ e f g h i j k l m n o p r s š t u v z ž".split(),
        "џљњабцчћдђефгхијклмнопрсштувзж",
        strict=True,
    )
)
_MOST_JUDGED = 100_000
_LONGEST = 30
_ACRONYM = 5
# A lone letter is a word only if it is this common.
_LONE_LETTER = 3e-4
# Of the words that the dictionary lacks: an English one that is so many times as common in English
# is quoted, and one that is a slip from a word so many times as common is a typo.
_QUOTED, _TYPO = 4, 150
_FRAGMENT = 5
_TRUSTED = 4000
_BLOCK = 2000


class Spellings:
    """Says how a folded word is written, if a dictionary of the language has it."""

    def __init__(self, pack: LanguagePack) -> None:
        names = dict(entry.split(":") for entry in _DICTIONARIES.split()).get(pack.tag)
        self._dictionaries = [enchant.Dict(name) for name in names.split(",")] if names else []
        self._case = pack.case
        self.exist = bool(names)
        self.of = cache(self._spelling)

    def _spelling(self, word: str) -> str | None:
        elided, rest = split_elision(word)
        if elided and rest and (spelling := self.of(rest)):
            return elided + spelling
        forms = [word]
        if word != word.upper():
            forms.append("-".join(map(self._case.with_capital, filter(None, word.split("-")))))
            forms += [word.upper()] * (len(word) <= _ACRONYM)
        known = (form for form in forms if any(each.check(form) for each in self._dictionaries))
        return next(known, None)


def listed_words(pack: LanguagePack, spellings: Spellings) -> dict[str, float]:
    """Give each word, as it is written in mid-sentence, with its frequency."""
    code = "sh" if pack.tag in _SERBO_CROATIAN else pack.tag
    letters = alphabet(pack.tag)
    known: dict[str, float] = {}
    unknown: dict[str, float] = {}
    for folded, frequency in islice(wordfreq.get_frequency_dict(code).items(), _MOST_JUDGED):
        forms = list(_unfolded(folded, pack.tag))
        if not (_is_word(forms[0], frequency, pack) and letters.fullmatch(forms[0])):
            continue
        found = [spelling for form in forms if (spelling := spellings.of(form))]
        # "STRASSE" is only "Straße" in capitals.
        found = [spelling for spelling in found if not spelling.isupper()] or found[:1]
        # Beside "weiß", the name "Weiss" is too rare to take half of the uses.
        found = [spelling for spelling in found if spelling.islower() == found[-1].islower()]
        known |= dict.fromkeys(found, frequency / len(found)) if found else {}
        # One list serves three standards, and what a dictionary lacks is mostly the others'.
        if not found and (pack.tag not in _SERBO_CROATIAN or _english_name(forms[0])):
            unknown[forms[0]] = frequency
    others = _without_typos(unknown, known) if spellings.exist else unknown
    words = _without_fragments(known | dict(_without_english(others, spellings.exist)))
    # A word is looked up by its usual lower case, so Turkish "Irak" must be listed as "ırak".
    return {
        pack.case.fold(word) if word in known and lower(word) != pack.case.fold(word) else word: use
        for word, use in words.items()
    }


def _unfolded(word: str, tag: str) -> Iterator[str]:
    """Give what the word may have been before Unicode's case folding, and before romanisation."""
    word = re.sub(r"(?<=\w)σ$", "ς", unicodedata.normalize("NFC", word))
    if tag == "sr":
        word = re.sub("|".join(_CYRILLIC), lambda letter: _CYRILLIC[letter[0]], word)
    first, *rest = word.split("ss") if tag == "de" else [word]
    for joints in product(("ss", "ß"), repeat=len(rest)):
        yield first + "".join(map(str.__add__, joints, rest))


def _is_word(word: str, frequency: float, pack: LanguagePack) -> bool:
    if not WORD.fullmatch(word) or len(word) > _LONGEST:
        return False
    # wordfreq counts the "l" of "l'école" as a word.
    if pack.elides and split_elision(f"{word}'")[0] and (len(word) <= 2 and word != "un"):
        return False
    return len(word) > 1 or word == word.upper() or frequency > _LONE_LETTER


def _without_typos(unknown: dict[str, float], known: dict[str, float]) -> dict[str, float]:
    by_letters: dict[str, float] = {}
    for word, frequency in known.items():
        by_letters.setdefault(bare(word), frequency)
    words = [word for word in unknown if bare(word) not in by_letters]  # lacks only its accents
    trusted, frequencies = zip(*islice(by_letters.items(), _TRUSTED), strict=True)
    kept = {}
    for start in range(0, len(words), _BLOCK):
        block = words[start : start + _BLOCK]
        slips = process.cdist([*map(bare, block)], trusted, scorer=OSA.distance, score_cutoff=1)
        rivals = np.where(slips <= 1, frequencies, 0).max(axis=1)
        for word, rival in zip(block, rivals, strict=True):
            if rival < _TYPO * unknown[word] or _english_name(word):
                kept[word] = unknown[word]
    return kept


def _without_fragments(words: dict[str, float]) -> dict[str, float]:
    """Drop "aujourd" and "dell", which nearly always go on with an apostrophe."""
    going_on: Counter[str] = Counter()
    for word, frequency in words.items():
        going_on[lower(word).partition("'")[0]] += frequency * ("'" in word)
    return {word: use for word, use in words.items() if going_on[lower(word)] < _FRAGMENT * use}


def _without_english(words: dict[str, float], is_judged: bool) -> Iterator[tuple[str, float]]:
    """Keep names, with the capitals that English gives them, and words that are at home here."""
    in_english = wordfreq.get_frequency_dict("en")
    for word, frequency in words.items():
        is_quoted = in_english.get(word, 0) > _QUOTED * frequency
        if (is_judged or is_quoted) and ENGLISH.blocklist.blocks(word):
            continue
        # With no dictionary, any word of the language may be a name in English.
        is_foreign = is_judged or in_english.get(word, 0) > frequency / _QUOTED
        if name := is_foreign and _english_name(word):
            yield name, frequency
        elif not is_quoted:
            yield word, frequency


def _english_name(word: str) -> str | None:
    spelling = _english().spelling(word) if word.isascii() and "'" not in word else None
    return spelling if spelling != word and len(word) > 1 else None


@cache
def _english() -> Lexicon:
    return Lexicon.load()
