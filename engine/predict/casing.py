"""Give a suggested word the case, the apostrophe and the hyphen that the writer would give it."""

import re
from collections.abc import Iterator
from itertools import islice

import regex

from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import starts_sentence
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import HYPHENS, fold, is_word, split_elision, standard

_LOOK_BACK = 60
_CAMEL = regex.compile(r"\p{Ll}\p{Lu}")
# A sentence may well go on after 'incl.', '5 p.m.', '(see above.)' and '"Why?"'.
_LAST_STOP = re.compile(r"""(?:([\w.]*)\.|[.!?]["'”’»)\]]+)[^\S\n\u2029]+["'“‘«(\[]*\Z""")
# A short word that is this rare is taken for an abbreviation too.
_SHORT, _RARE = 6, 7e-6


class Casing:
    """How the writer is writing at the cursor."""

    def __init__(self, context: Context, lexicon: Lexicon) -> None:
        self._model, self._rules = lexicon.model, lexicon.pack.case
        self._text = text = context.text
        tokens = context.tokens[-_LOOK_BACK:]
        self.at_sentence_start = at_start = starts_sentence(tokens, len(tokens))
        openers = (
            tokens[number] for number in _words_backwards(tokens) if starts_sentence(tokens, number)
        )
        self._keeps_small = at_start and (next(openers, "").islower() or self._may_go_on())
        # How many of the last two words were in capitals; a sentence's first counts twice.
        self.shouted_words = 0
        for number in islice(
            (n for n in _words_backwards(tokens) if tokens[n] not in lexicon.pack.capital_words), 2
        ):
            if not tokens[number].isupper():
                break
            if len(tokens[number]) > 1 and not self._is_acronym(tokens[number]):
                self.shouted_words += 2 if starts_sentence(tokens, number) and not at_start else 1
        self._apostrophe = "’" if text.rfind("’") > text.rfind("'") else "'"

    def apply(self, spelling: str, typed: str) -> str:
        """Adapt a word's usual `spelling` to this place and to the letters `typed` so far."""
        is_plain = typed.islower() or not (typed or self.shouted_words)
        if is_plain and spelling.isalpha() and not self.at_sentence_start:
            return spelling
        first, space, rest = spelling.partition(" ")
        text = self._case(first, standard(typed))
        if space:
            text += space + (self._rules.upper(rest) if self._shouts(typed) else rest)
        if "-" in text:
            text = text.replace("-", next((mark for mark in typed if mark in HYPHENS), "-"))
        return text.replace("'", "’" if "’" in typed else "'" if "'" in typed else self._apostrophe)

    def _shouts(self, typed: str) -> bool:
        if not typed:
            return self.shouted_words > 1
        has_one_capital = typed == self._rules.with_capital(self._rules.fold(typed))  # "IJ" too
        return typed.isupper() and (not has_one_capital or self.shouted_words > 0)

    def _case(self, spelling: str, typed: str) -> str:
        elided, rest = split_elision(spelling)
        if elided and rest and self._model.pack.elides:
            # Each part has its own case, and "L'I" is no shouting.
            begun = split_elision(typed)[1] if "'" in typed else typed[len(elided) - 1 :]
            begun = "" if begun == typed else begun  # "Aujourd'hui" has no elided word
            if self._shouts(begun or typed):
                return self._rules.upper(spelling)
            rest = self._rules.with_capital(rest) if begun[:1].isupper() else rest
            return self._case(elided, typed[:1]) + rest
        if _CAMEL.search(typed) and spelling[: len(typed)].lower() == typed.lower():
            return typed + spelling[len(typed) :]  # Such a capital is no accident: "GitH".
        has_inner_capital = spelling[1:] != spelling[1:].lower()
        if has_inner_capital and spelling.startswith(typed) and not self.shouted_words:
            return spelling  # "iPhone", "DVDs"
        if self._shouts(typed):
            return self._rules.upper(spelling)
        if has_inner_capital:
            return spelling
        if typed[:1] == "İ" and spelling[0] == "i":
            return "İ" + spelling[1:]  # also where the language is not known
        wants_capital = self.at_sentence_start and not (typed and self._keeps_small)
        if wants_capital or typed[:1] != typed[:1].lower():
            return self._rules.with_capital(spelling)
        return spelling

    def _may_go_on(self) -> bool:
        """Tell whether the last sentence only seems to have ended."""
        if not (stop := _LAST_STOP.search(self._text[-_LOOK_BACK:])):
            return False
        if (word := stop[1]) is None:
            return True
        if not word[-1:].isalpha():
            return False
        number = self._model.vocabulary.ids.get(word := fold(word.lstrip("0123456789")))
        is_rare = number is None or self._model.frequencies.item(number) < _RARE
        is_short = len(word) <= _SHORT
        return (
            "." in word or (is_short and is_rare) or word in self._model.pack.closing_abbreviations
        )

    def _is_acronym(self, word: str) -> bool:
        vocabulary = self._model.vocabulary
        number = vocabulary.find(word)
        is_short_and_new = number == vocabulary.unknown and len(word) <= 4
        return is_short_and_new or vocabulary.spellings[number] == word


def _words_backwards(tokens: list[str]) -> Iterator[int]:
    return (number for number in reversed(range(len(tokens))) if is_word(tokens[number]))
