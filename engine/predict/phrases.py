"""Search for what follows the likeliest words. One search feeds the chips and the grey phrase."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from wordpilot.engine.predict.mixer import Forecast, Mixer
from wordpilot.engine.predict.offers import Offer, choose
from wordpilot.engine.predict.selector import Selector
from wordpilot.engine.predict.weights import PhraseWeights
from wordpilot.engine.text.edits import needs_space
from wordpilot.engine.text.words import fold, is_ideograph

# How likely a whole grey phrase must be. docs/figures.md has the measurements behind it.
PHRASE_CHANCE = 0.5
_GREY_WORDS = 6
_CHIP_WORDS = 3
# The grey phrase assumes that the writer has seen this many chips.
_CHIPS = 3
# A key has one pass of the neural model for phrases, which so many texts share. They are fewer if
# its letter took a pass too, and none from the letter on that may take several to complete a word.
_TEXTS, _TEXTS_IN_A_SECOND_PASS = 3, 2
_COMPLETING = 3
_FOLLOWERS = 3

# By text: the chance of each mark that may follow it, and of each word with its space.
_Followers = dict[str, dict[str, float]]


@dataclass(frozen=True, slots=True)
class _Key:
    """What is on the chips after some letters, and what they have led to so far."""

    chips: list[Offer] = field(default_factory=list)
    passed: frozenset[str] = frozenset()  # folded texts that were on a chip, these included
    followers: _Followers = field(default_factory=dict)  # by the neural model


class PhraseSearch:
    """Serves one word. What it gives for some letters follows from them alone."""

    def __init__(
        self,
        selector: Selector,
        mixer: Mixer,
        select: Callable[[Forecast], Selector],
        weights: PhraseWeights,
    ) -> None:
        self.selector = selector
        self._mixer, self._select, self._weights = mixer, select, weights
        self._keys: dict[tuple[str, int], _Key] = {}
        self._by_model: dict[tuple[str, ...], _Followers] = {}
        self._by_tables: _Followers = {}

    def after(self, earlier: Self, typed: str) -> None:
        """Take over what an earlier search for the same word showed before it came to `typed`."""
        self._keys = {key: shown for key, shown in earlier._keys.items() if key[0] != typed}

    def chips(self, typed: str, count: int) -> list[Offer]:
        """Give the best word for the beginning `typed`, then the others by what they add."""
        return self._key(typed, count).chips

    def sure_words(self, typed: str, chance: float, wanted: Callable[[], bool]) -> list[str]:
        """Follow the likeliest words for as long as they together keep this `chance`."""
        if not self.selector.is_final or (not typed and needs_space(self.selector.context.text)):
            return []
        key = self._key(typed, _CHIPS)
        words: list[str] = []
        offer = next((it for it in key.chips[:1] if fold(it.text) != fold(typed)), None)
        while offer and offer.chance >= chance and self._goes_on(offer, typed) and wanted():
            words = offer.text.split()
            if len(words) == _GREY_WORDS:
                break
            self._mixer.begin_key()
            known = key.followers if offer.text in key.followers else self._ask((offer.text,))
            steps = known.get(offer.text, {})
            step = max(steps, key=steps.__getitem__, default="")
            offer = offer.then(step, steps[step], 0) if step.startswith(" ") else None
        return words if len(words) > 1 else []

    def _key(self, typed: str, count: int) -> _Key:
        if not (key := self._keys.get((typed, count))):
            earlier = self._key(typed[:-1], count) if typed else _Key()
            self._keys[typed, count] = key = self._search(typed, count, earlier)
        return key

    def _search(self, typed: str, count: int, earlier: _Key) -> _Key:
        weights, known, passed = self._weights, dict(earlier.followers), earlier.passed
        level = [Offer(*word) for word in self.selector.chances(typed, count, passed)]
        offers, room = list(level), _TEXTS
        if self.selector.took_a_pass(typed):
            room = _TEXTS_IN_A_SECOND_PASS if len(typed) < _COMPLETING else 0
        # Who types past a word that can hardly be wrong has not looked at its phrases either.
        is_unseen = any(fold(it.text) in passed and it.chance > weights.overlooked for it in level)
        declined = frozenset() if is_unseen else passed
        while count > 1 and (stems := [it for it in level if self._is_worth_a_look(it, typed)]):
            stems.sort(key=lambda stem: -stem.chance)
            if new := [stem.text for stem in stems if stem.text not in known][:room]:
                known |= self._ask(tuple(new))
                room = 0
            level = [
                stem.then(
                    step,
                    chance * (weights.passed_over if fold(stem.text + step) in declined else 1),
                    weights.word_keys if step[0] == " " else weights.mark_keys,
                )
                for stem in stems
                for step, chance in (known.get(stem.text) or self._look_up(stem.text)).items()
                if step[0] != " " or stem.text.count(" ") < _CHIP_WORDS - 1
            ]
            offers += level
        chips = choose(offers, count, 0.0 if typed else weights.sight)
        return _Key(chips, passed.union(fold(chip.text) for chip in chips), known)

    def _is_worth_a_look(self, offer: Offer, typed: str) -> bool:
        weights = self._weights
        least = weights.least_beside_neural if self._mixer.neural else weights.least_stem
        return offer.chance >= least and self._goes_on(offer, typed)

    def _goes_on(self, offer: Offer, typed: str) -> bool:
        """A correction or a guarded word stands alone, and a phrase stays in its sentence."""
        if offer.stem:
            return offer.text[-1] not in ".?!:"
        word = fold(offer.text)
        is_apart = " " in word or is_ideograph(word) or self.selector.gate.guards(word)
        return word.startswith(fold(typed)) and not is_apart

    def _ask(self, texts: tuple[str, ...]) -> _Followers:
        """Give nothing if the neural model is off or late."""
        is_new = texts not in self._by_model and self.selector.is_final
        if is_new and (forecasts := self._mixer.look_ahead(self.selector.context, texts)):
            self._by_model[texts] = dict(zip(texts, map(self._steps, forecasts), strict=True))
        return self._by_model.get(texts, {})

    def _look_up(self, text: str) -> dict[str, float]:
        if text not in self._by_tables:
            self._by_tables[text] = self._steps(self._mixer.glance(self.selector.context, text))
        return self._by_tables[text]

    def _steps(self, forecast: Forecast) -> dict[str, float]:
        return self._select(forecast).followers(_FOLLOWERS)
