"""What is known of the writer, and of the text near a passage."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache
from itertools import chain, islice

from wordpilot.engine.language.dictionary import Dictionary
from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import fold, standard
from wordpilot.engine.topic.source import TopicSource

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
# The share of words that a writer misspells is taken to be this, as surely as if so many had been
# seen. What was learned from the writer counts for at most so many more.
_PRIOR_RATE, _PRIOR_WORDS, _LEARNED_WORDS = 0.02, 30, 100
_OWN_USES = 10
_EVERYDAY_BANDS = 3  # of the dictionary


class Surroundings:
    def __init__(
        self,
        text: str,
        doubted: Sequence[str],
        lexicon: Lexicon,
        usage: Usage,
        topic: TopicSource | None,
    ) -> None:
        """`doubted` are the words of the `text` that get an underline."""
        self._lexicon, self._usage, self._topic = lexicon, usage, topic
        self.added: Container[str] = usage.choices.added
        self.vouched: Container[str] = topic or ()
        written = _WORD.findall(text)
        self.uses = Counter(map(fold, written))
        self._spellings = {fold(word): standard(word) for word in written}

        errors: float = sum(word.islower() and lexicon.is_misspelled(word) for word in doubted)
        learned = min(usage.judged, _LEARNED_WORDS)
        errors += _PRIOR_RATE * _PRIOR_WORDS + learned * usage.misspelled / (usage.judged or 1)
        self.error_rate = errors / (len(written) + _PRIOR_WORDS + learned)

        # Words that a misspelling may stand for, though they are rare or in no dictionary.
        wrong = set(map(fold, doubted))
        here = (w for w, uses in self.uses.items() if uses > 1 or lexicon.spelling(w))
        others = [*here, *usage.unlisted, *usage.choices.added, *(topic.unlisted if topic else ())]
        self.own_words = [word for word in dict.fromkeys(others) if word not in wrong]

    def spelling(self, words: str) -> str:
        """Give folded words their usual case."""
        if " " in words:
            return " ".join(map(self.spelling, words.split()))
        return (
            self._usage.spelling(words)
            or self._lexicon.spelling(words)
            or (self._topic and self._topic.topic.spellings.get(words))
            or self._spellings.get(words, words)
        )

    def plain_spelling(self, words: str) -> str:
        """The tables mostly saw "Park" and "King" in names, but in a correction they are words."""
        if " " in words:
            return " ".join(map(self.plain_spelling, words.split()))
        usual, pack = self.spelling(words), self._lexicon.pack
        if not (usual.istitle() and pack.dictionary and pack.proofreading):
            return usual
        is_name = (
            usual in pack.proofreading.names
            or usual in (self._usage.spelling(words), self._spellings.get(words))
            or f" {words} " not in _everyday_words(pack.dictionary)
        )
        return usual if is_name else words

    def familiarity(self, word: str) -> int:
        """Count a folded word's uses here, and some more if it is a rare one of the writer's."""
        if word in self._lexicon.model.vocabulary.ids:
            return self.uses[word]
        is_own = word in self.added or self._usage.uses(word) > 0 or word in self.vouched
        return self.uses[word] + _OWN_USES * is_own


@cache
def _everyday_words(dictionary: Dictionary) -> str:
    """One string takes a tenth of the memory of a set."""
    return " ".join(chain([""], *islice(dictionary.bands(), _EVERYDAY_BANDS), [""]))
