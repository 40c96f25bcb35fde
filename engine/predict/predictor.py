"""Join mixer, gate and selector for the word at the cursor, and keep them while it is typed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from wordpilot.engine.neural.catalog import NeuralModel
from wordpilot.engine.personal.history import History
from wordpilot.engine.personal.store import Store
from wordpilot.engine.predict.gate import Gate
from wordpilot.engine.predict.mixer import Forecast, Mixer
from wordpilot.engine.predict.phrases import PhraseSearch
from wordpilot.engine.predict.selector import Selector
from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.context import split_compound, typed_word, window_start
from wordpilot.engine.text.words import APOSTROPHES, LONGEST_WORD, fold
from wordpilot.engine.topic.topic import Topic

if TYPE_CHECKING:
    from wordpilot.engine.neural.source import NeuralSource

# These end known compounds, as in "neo-Nazi", but would insult whoever has a double name.
_NEVER_AFTER_NAMES = frozenset(
    "nazi nazis nazism fascist hitler qaeda qaida terrorist terrorism semitic semite semitism "
    "jerk fat virus violent abortion".split()
)


class Predictor:
    def __init__(self, lexicon: Lexicon, store: Store, weights: Weights) -> None:
        self._lexicon = lexicon
        self._store = store
        self._weights = weights
        self.history = History(lexicon.model, store, weights.history)
        self.history.catch_up()
        self._changes_seen = 0
        self.mixer = Mixer(lexicon, self.history, weights)
        # By the text before: the selector of the word, and those of its parts after hyphens.
        self._selectors: dict[str, Selector] = {}
        self._search: PhraseSearch | None = None

    def use_neural(self, model: NeuralModel | None, patience: float | None) -> None:
        self._set_neural(None)  # Two models at once would take too much memory.
        if model:
            from wordpilot.engine.neural.source import NeuralSource

            vocabulary = self._lexicon.model.vocabulary
            self._set_neural(NeuralSource(model, vocabulary, self._weights.neural, patience))

    def share_neural(self, owner: "Predictor") -> None:
        if neural := owner.mixer.neural:
            self._set_neural(neural.for_words(self._lexicon.model.vocabulary))

    def use_topic(self, topic: Topic | None) -> None:
        if topic is not self.mixer.topic:
            self.mixer.topic = topic
            self._forget_word()

    def catch_up(self) -> None:
        """This copy's changes count at once, even in the middle of a word."""
        if self._changes_seen != (changes := self._store.changes):
            self._changes_seen = changes
            self._forget_word()
            self.history.catch_up()

    def suggest(self, text: str, count: int, phrases: bool = False) -> list[Suggestion]:
        """Give the chips for the end of `text`: the best word, then what adds most to it."""
        if not (begun := self.begin(text)):
            return []
        selector, before, typed = begun
        chips = self._search_with(selector).chips(typed, count) if phrases else []
        words = [chip.text for chip in chips] if phrases else selector.best(typed, count)
        head, end = split_compound(typed)
        if self._lacks_possessive(typed, words):
            possessive = typed + self._lexicon.pack.possessive
            words = [possessive] if selector.gate.allows(possessive, typed) else []
        # The tables' guesses at a compound are a last resort, and need a letter.
        elif head and (len(words) < count if self.mixer.neural else end and not words):
            more = self._compounds(selector, before, head, end, count)
            words = [*{fold(word): word for word in words + more}.values()][:count]
        longer = {chip.text for chip in chips if chip.stem}
        tag = self._lexicon.pack.tag
        return [
            Suggestion(each, Kind.PHRASE if each in longer else _kind(each, typed), "", tag)
            for each in words
        ]

    def sure_words(self, text: str, chance: float, wanted: Callable[[], bool]) -> list[str]:
        """Give the grey phrase, which needs the neural model."""
        if not (self.mixer.neural and (begun := self.begin(text))):
            return []
        selector, _, typed = begun
        return self._search_with(selector).sure_words(typed, chance, wanted)

    def begin(self, text: str) -> tuple[Selector, str, str] | None:
        """Give the selector for the word at the end of `text`, the text before, and its letters."""
        self.catch_up()
        text = text[window_start(len(text)) :]
        typed = typed_word(text)
        if typed is None or len(typed) > LONGEST_WORD:
            return None
        before = text.removesuffix(typed)
        self.mixer.begin_key()
        if not (selector := self._selectors.get(before)):
            self.history.catch_up()
            self._forget_word()
            selectors = self._selectors  # Another thread may drop these meanwhile.
            selectors[before] = selector = self._select(before)
        elif not selector.is_final:
            late, selector = selector, self._select(before).after(selector, typed)
            self._selectors[before] = selector
            if (search := self._search) and search.selector is late:
                self._search_with(selector).after(search, typed)
        return selector, before, typed

    def imagine(self, before: str) -> Selector:
        """Give the selector for the word after a text that nobody is typing."""
        return self._select(before, imagined=True)

    def _set_neural(self, neural: "NeuralSource | None") -> None:
        self.mixer.neural = neural
        self._forget_word()

    def _forget_word(self) -> None:
        """What was worked out for the word at the cursor no longer holds."""
        self._selectors, self._search = {}, None

    def _select(self, before: str, *, imagined: bool = False) -> Selector:
        return self._selector(self.mixer.forecast(before, imagined=imagined))

    def _selector(self, forecast: Forecast) -> Selector:
        gate = Gate(forecast.context, self._lexicon, self.history)
        return Selector(forecast, self._lexicon, self.history.usage, gate, self._weights)

    def _search_with(self, selector: Selector) -> PhraseSearch:
        if not ((search := self._search) and search.selector is selector):
            search = PhraseSearch(selector, self.mixer, self._selector, self._weights.phrases)
            self._search = search
        return search

    def _compounds(
        self, whole: Selector, before: str, head: str, end: str, count: int
    ) -> list[str]:
        """Complete the part after the last hyphen."""
        if not (parts := self._selectors.get(before + head)) or not parts.is_final:
            parts = self._selectors[before + head] = self._select(before + head, imagined=True)
        listed = [
            parts.casing.apply(split_compound(compound)[1], end)
            for compound in self._lexicon.pack.compounds
            if end and compound.startswith(fold(head + end))
        ]
        unfit = _NEVER_AFTER_NAMES if head[0].isupper() and not end.islower() else ()
        return [
            whole.casing.apply(head, head) + part
            for part in dict.fromkeys(listed + parts.best(end, count))
            if fold(part) != fold(end)
            and " " not in part
            and fold(part) not in unfit
            # One letter joins few words, and those are also written as one: "e-mail".
            and (len(head) > 2 or self._lexicon.spelling(fold(head[0] + part)))
            and whole.gate.allows(head + part, head + end)
        ][:count]

    def _lacks_possessive(self, typed: str, words: list[str]) -> bool:
        """The tables have "Anna's", but not that form of every name."""
        is_name = typed.endswith(tuple(APOSTROPHES)) and typed[:-1].istitle() and len(typed) > 2
        ending = self._lexicon.pack.possessive
        if not (is_name and ending) or typed[:-1].endswith(ending):
            return False
        return not any(fold(word).startswith(fold(typed)) for word in words)


def _kind(word: str, typed: str) -> Kind:
    return Kind.WORD if fold(word).startswith(fold(typed)) else Kind.CORRECTION
