"""Find the words of a passage that have rivals, and what the text round about says of them."""

import math
import re
from collections.abc import Container, Iterator

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.proofread.draft import Draft, Rival, Site
from wordpilot.engine.proofread.evidence import COLUMN
from wordpilot.engine.proofread.rivals import RivalFinder
from wordpilot.engine.proofread.surroundings import Surroundings
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import starts_sentence
from wordpilot.engine.text.words import bare

# Words of the text itself are rivals of a misspelling if they share so much with it.
_LIKENESS, _MOST_ALIKE = 0.4, 4
_SPACE = re.compile(r"[ \u00a0]{1,2}|[ \t]*\r?\n[ \t]*")
_SAID_AS_WORD = re.compile(r"(?=[a-z]{3})[a-z]*[aeiouy]")
_USUAL_RATE, _HIGHEST_RATE = 0.03, 0.1
_MOST_USES = 3  # A habit is no proof that a word is right.
_FUNCTION_WORD = 1.5e-3  # as a frequency


class SiteFinder:
    def __init__(
        self, text: str, draft: Draft, near: Surroundings, lexicon: Lexicon, finder: RivalFinder
    ) -> None:
        self._text, self._slots, self._words = text, draft.slots, draft.written
        self._near, self._lexicon, self._finder = near, lexicon, finder

    def site(self, place: int, misspelled: Container[int]) -> Site | None:
        word, is_misspelled = self._words[place], place in misspelled
        if not (is_misspelled or self._may_be_wrong(place)):
            return None
        groups = [(place, place + 1, self._finder.of_word(word, is_misspelled))]
        if is_misspelled:
            alike = (w for w in self._alike(word) if w not in groups[0][2].words)
            groups.append((place, place + 1, self._finder.compare(word, alike)))
        for other in (place - 1, place + 1) if is_misspelled else (place + 1,):
            first = min(place, other)
            is_free = self._may_be_wrong(other) or (is_misspelled and other in misspelled)
            if is_free and self._are_neighbours(first) and not self._is_repeated_name(first):
                pair = self._finder.of_pair(
                    self._words[first], self._words[first + 1], is_misspelled
                )
                groups.append((first, first + 2, pair))
        rivals = [Rival(a, b, words) for a, b, found in groups for words in found.words]
        if not rivals:
            return None
        evidence = np.concatenate([found.evidence for _, _, found in groups])
        self._add_context(place, rivals, evidence, misspelled)
        return Site(place, is_misspelled, rivals, evidence, self._is_wrong_article(place))

    def _may_be_wrong(self, place: int) -> bool:
        """Tell whether this is a real word that the writer has not plainly chosen."""
        lexicon, pack = self._lexicon, self._lexicon.pack
        if not (pack.proofreading and place < len(self._slots) and self._slots[place].is_word):
            return False
        word = self._words[place]
        return (
            (len(word) > 1 or word in (pack.one_letter_words or ()))
            and "-" not in word
            and bare(word) == word.replace("'", "")  # Nobody types an accent by mistake.
            and any(slot.is_word for slot in self._slots[place - 1 : place + 2 : 2])
            and bool(lexicon.spelling(word))
            and word not in self._near.added
            and not (pack.blocklist.blocks(word) or pack.harm.is_sensitive(word))
        )

    def _are_neighbours(self, first: int) -> bool:
        gap = self._slots[first].end, self._slots[first + 1].start
        return _SPACE.fullmatch(self._text, *gap) is not None

    def _is_repeated_name(self, first: int) -> bool:
        """A capital on the second word makes a name, as in "Pago Pago", or a new sentence."""
        start, end, word, _ = self._slots[first + 1]
        if word != self._words[first] or end - start < 2 or not self._text[start:end].istitle():
            return False
        # "The The" is one beginning, typed twice.
        is_opening = starts_sentence(self._words, first) and self._is_function_word(word)
        return not is_opening

    def _is_function_word(self, word: str) -> bool:
        return self._lexicon.frequency(word) > _FUNCTION_WORD

    def _alike(self, word: str) -> Iterator[str]:
        found = process.extract(
            word,
            self._near.own_words,
            scorer=OSA.normalized_similarity,
            limit=_MOST_ALIKE,
            score_cutoff=_LIKENESS,
        )
        return (other for other, _, _ in found)

    def _add_context(
        self, place: int, rivals: list[Rival], evidence: Floats, misspelled: Container[int]
    ) -> None:
        near, (start, end, word, _) = self._near, self._slots[place]
        has_capital = self._text[start].isupper()
        is_name = has_capital and end - start > 1 and not starts_sentence(self._words, place)
        are_names = np.array([_is_name(near.spelling(rival.words)) for rival in rivals])
        columns = {
            "name_for_word": are_names * (not has_capital),
            "word_for_name": ~are_names * is_name,
            "written_as_name": has_capital and _is_name(near.spelling(word)),
            "recurs": np.log1p([near.familiarity(rival.words) for rival in rivals]),
            "written_recurs": math.log(min(near.uses[word] or 1, _MOST_USES)),
            "error_rate": math.log(min(near.error_rate, _HIGHEST_RATE) / _USUAL_RATE),
            "beside_unknown": place - 1 in misspelled or place + 1 in misspelled,
        }
        for name, values in columns.items():
            evidence[:, COLUMN[name]] = values
        if fitting := self._fitting_article(place):
            for row, rival in zip(evidence, rivals, strict=True):
                row[COLUMN["article"]] = (rival.words == fitting) - (word == fitting)

    def _is_wrong_article(self, place: int) -> bool:
        """Spare a label, as in "vitamin A intake", and letters, as in "an rss feed"."""
        if self._fitting_article(place) in (None, self._words[place]):
            return False
        is_label = self._text[self._slots[place].start].isupper()
        following = self._words[place + 1]
        return (
            (not is_label or starts_sentence(self._words, place))
            and self._lexicon.spelling(following) == following
            and _SAID_AS_WORD.match(following) is not None
        )

    def _fitting_article(self, place: int) -> str | None:
        """If an article stands here, give the form that the next word surely takes."""
        rules = self._lexicon.pack.proofreading
        if not (rules and self._words[place] in rules.articles and place + 1 < len(self._slots)):
            return None
        start, end, word, is_word = self._slots[place + 1]
        # Letters may be read by their names, and "a" before a very common word is itself a letter.
        is_plain = is_word and self._text[start + 1 : end].islower() and self._are_neighbours(place)
        if not is_plain or word[1:2] == "-" or self._is_function_word(word):
            return None
        return next(
            (form for form, starts in rules.articles.items() if re.match(starts, word)), None
        )


def _is_name(spelling: str) -> bool:
    """A capital that stands alone, as in "I'm", makes no name."""
    return spelling[0].isupper() and spelling[1:2].isalpha()
