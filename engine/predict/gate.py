"""Which words may go on a chip in one place, and which of them must not be volunteered."""

from collections import Counter
from functools import cached_property

from wordpilot.engine.language.harm import ANY, REACH
from wordpilot.engine.personal.history import History
from wordpilot.engine.personal.vetting import Vetting
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import Context
from wordpilot.engine.text.words import bare, fold

# A guarded word is begun after so many of its letters.
_LETTERS = 3
# Three letters that are a word themselves, as "pen" is, begin it only if such have this share.
_EVERYDAY, _CLEAR_SHARE = 1e-5, 0.1
# A lone letter is a word only where the tables give it such odds, as in "vitamin C".
_USUAL = 0.05


class Gate:
    def __init__(self, context: Context, lexicon: Lexicon, history: History) -> None:
        self._context = context
        self._lexicon = lexicon
        self._history = history
        self._vetting = Vetting(lexicon, history.usage)
        self._blocklist = lexicon.pack.blocklist
        self._harm = lexicon.pack.harm
        self._recent = [*map(str.lower, context.tokens[-REACH:])]
        self._harmful = self._harm.after(self._recent)
        self._only_common = ANY in self._harmful

    def allows(self, spelling: str, typed: str) -> bool:
        """Tell whether a word, or two that were run together, may be offered for `typed`."""
        word = fold(spelling)
        if word in self._history.usage.choices.added:
            return True
        if self._blocklist.blocks(word.replace(" ", "-"), self._recent[-1]):
            return False
        if (twins := self._lexicon.twins) and twins.gives_way(word, typed):
            is_name = twins.may_begin_name(self._context.tokens[-1]) or self._is_own(word)
            if spelling == word or not is_name:
                return False
        is_early = self._only_common and len(typed) < _LETTERS
        if is_early and not (self._lexicon.is_common(word) or self._is_own_phrase(word)):
            return False
        start = self._guarded_from(word)
        if start is not None and not self._is_begun(word, start, typed):
            return False
        if " " in spelling:
            return all(self._is_word(part, typed) for part in spelling.split(" "))
        return self._is_word(spelling, typed)

    def guards(self, word: str) -> bool:
        """Tell whether a folded word must wait to be begun, and give way to ordinary ones."""
        return self._guarded_from(word) is not None

    def correction(self, spelling: str) -> str | None:
        """Give the folded word that a barred misspelling clearly stands for."""
        return self._vetting.correction(spelling, self._context.text)

    def _is_word(self, spelling: str, typed: str) -> bool:
        words = self._lexicon.pack.one_letter_words
        is_letter = len(spelling) == 1 and words is not None and spelling.lower() not in words
        if is_letter and not (self._is_own(fold(spelling)) or self._is_usual_here(spelling)):
            return False
        context = self._context
        return fold(spelling) in context.vouched or self._vetting.allows(
            spelling, typed, context.text
        )

    def _is_usual_here(self, letter: str) -> bool:
        model = self._lexicon.model
        previous, number = map(model.vocabulary.find, (self._recent[-1], letter))
        return number != model.vocabulary.unknown and model.after([previous], number) > _USUAL

    def _guarded_from(self, word: str) -> int | None:
        """Give where the part begins that is sensitive, or harmful here, and new to the writer."""
        if word not in self._harmful and word.isalpha() and not self._harm.is_sensitive(word):
            return None
        start, recent, harmful = 0, self._recent, self._harmful
        for part in word.replace(" ", "-").split("-"):
            if start:
                harmful = self._harm.after(recent)
            if self._harm.is_sensitive(part) and not (self._is_own(part) or self._is_own(word)):
                return start
            completes_harm = part.removesuffix("'s") in harmful
            if completes_harm and not (self._is_own if start else self._is_own_phrase)(word):
                return start
            if (start := start + len(part) + 1) < len(word):
                recent = [*recent, part]
        return None

    def _is_begun(self, word: str, start: int, typed: str) -> bool:
        letters, word = bare(typed), bare(word)
        if " " in word:
            return True  # Both words were typed in full.
        if (Counter(letters[start:]) & Counter(word[start:])).total() < _LETTERS:
            return False
        model = self._lexicon.model
        if not word.startswith(letters):
            return not self._lexicon.spelling(letters)
        number = model.vocabulary.ids.get(letters)
        if len(letters) > _LETTERS or number is None or model.frequencies[number] < _EVERYDAY:
            return True
        span = self._lexicon.beginning_with(typed)
        sensitive = [*map(self._harm.is_sensitive, model.vocabulary.tokens[span])]
        uses = model.frequencies[span]
        return not any(sensitive) or uses[sensitive].sum() > _CLEAR_SHARE * uses.sum()

    def _is_own(self, word: str) -> bool:
        usage = self._history.usage
        return usage.uses(word) > 0 or word in usage.choices.added or f" {word} " in self._document

    def _is_own_phrase(self, word: str) -> bool:
        """Anyone uses "myself": only its use after the same two words shows that it is meant."""
        phrase = f" {' '.join(self._recent[-2:])} {word} "
        return phrase in self._document or self._history.has_followed(self._context, 2, word)

    @cached_property
    def _document(self) -> str:
        return f" {' '.join(self._context.tokens).lower()} "
