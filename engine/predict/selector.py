"""Choose the chips from the candidates, as the letters of one word are typed."""

import unicodedata
from collections.abc import Iterable, Set
from functools import partial
from heapq import heappush, heappushpop, nlargest
from itertools import islice
from typing import Self

from wordpilot.engine.personal.usage import Usage
from wordpilot.engine.predict.candidates import Candidate, Candidates, cached_bare
from wordpilot.engine.predict.casing import Casing
from wordpilot.engine.predict.gate import Gate
from wordpilot.engine.predict.mixer import Forecast, total_of
from wordpilot.engine.predict.weights import Weights
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.words import bare, fold, is_word, standard

# The marks that a phrase may hold.
_MARKS = ",.?!:"
# A guarded correction leads only if it is so many times as likely as an ordinary one. A guarded
# word that is that far behind the best waits for one more letter than it needs.
_CLEAR_LEAD = 20
_JUST_BEGUN = 3
# Where the gate bars nearly everything, so many more than are wanted are looked at.
_MOST_BARRED = 200

_Chip = tuple[float, str, str]  # a score, a folded word, and its text


class Selector:
    """What it gives for some letters follows from them alone, whatever it was asked before."""

    def __init__(
        self, forecast: Forecast, lexicon: Lexicon, usage: Usage, gate: Gate, weights: Weights
    ) -> None:
        self.is_final = forecast.is_final
        self.context = forecast.context
        self.gate = gate
        self.casing = casing = Casing(forecast.context, lexicon)
        self._lexicon, self._weights = lexicon, weights
        previous = forecast.context.tokens[-1]
        self._find = partial(Candidates, previous, lexicon, usage, casing, gate, weights)
        self._candidates = {"": self._find(forecast.odds)}
        self._chosen: dict[tuple[str, int], dict[str, str]] = {}

    def after(self, earlier: Self, typed: str) -> Self:
        """Take over what an earlier selector for the same word showed before it came to `typed`."""
        self._chosen = {key: shown for key, shown in earlier._chosen.items() if key[0] != typed}
        return self

    def best(self, typed: str, count: int) -> list[str]:
        """Give the `count` best words for the beginning `typed`."""
        passed: set[str] = set()
        chosen: dict[str, str] = {}
        for length in range(len(typed) + 1):
            passed.update(chosen)
            key = typed[:length], count
            if key not in self._chosen:
                demotions = dict.fromkeys(passed, self._weights.passed_over)
                self._chosen[key] = {word: text for _, word, text in self._choose(*key, demotions)}
            chosen = self._chosen[key]
        return list(chosen.values())

    def chances(self, typed: str, count: int, passed: Set[str]) -> list[tuple[str, float]]:
        """Give the `count` best words with their chances, once the `passed` ones were not taken."""
        found = self._candidates_for(typed)
        weights = self._weights
        is_fitted = self._lexicon.pack.is_fitted
        factor = weights.phrases.word_passed_over if is_fitted else weights.passed_over
        chips = self._choose(typed, count, demotions := found.demotions(typed, passed, factor))
        chances = found.chances(typed, [(score, word) for score, word, _ in chips], demotions)
        return [(text, chance) for (_, _, text), chance in zip(chips, chances, strict=True)]

    def followers(self, count: int) -> dict[str, float]:
        """Give the chances of the likeliest marks, and of words, each with a space before it."""
        odds, ids = self._candidates[""].odds, self._lexicon.model.vocabulary.ids
        steps = {f" {text}": score for score, _, text in self._choose("", count, {})}
        if is_word(self.context.tokens[-1]):
            marks = (ids.keys() & _MARKS) - self._lexicon.pack.spaced_marks
            steps |= {mark: odds.listed.item(ids[mark]) for mark in sorted(marks)}
        total = total_of(odds.listed) + sum(odds.unlisted.values())
        total += 0.0 if odds.learned is None else total_of(odds.learned)
        return {step: steps[step] / total for step in nlargest(count, steps, steps.__getitem__)}

    def took_a_pass(self, typed: str) -> bool:
        """Tell whether the last of these letters brought new odds, which takes time."""
        return not typed or self._candidates_for(typed) is not self._candidates_for(typed[:-1])

    def _candidates_for(self, typed: str) -> Candidates:
        if not (found := self._candidates.get(typed)):
            found = self._candidates_for(typed[:-1])
            if (narrow := found.odds.narrow) and (odds := narrow(typed)):
                found = self._find(odds)
            self._candidates[typed] = found
        return found

    def _choose(self, typed: str, count: int, demotions: dict[str, float]) -> list[_Chip]:
        found = self._candidates_for(typed)
        chips = self._top(found, typed, count, found.for_beginning(typed, count), demotions)
        if chips and self.gate.guards(chips[0][1]):
            return self._ordinary_first(
                found, typed, count, found.for_beginning(typed, count), chips
            )
        return chips

    def _ordinary_first(
        self,
        found: Candidates,
        typed: str,
        count: int,
        candidates: Iterable[Candidate],
        chips: list[_Chip],
    ) -> list[_Chip]:
        """Put an ordinary word that fits before a guarded one."""
        if chips and self.gate.guards(chips[0][1]):
            letters, (score, first, _) = bare(typed), chips[0]
            least = 1.0 if bare(first).startswith(letters) else score / _CLEAR_LEAD
            fitting = (
                (score, word)
                for score, word in candidates
                if (score > least or bare(word).startswith(letters)) and not self.gate.guards(word)
            )
            chips = self._top(found, typed, 1, fitting, {}) + chips
        return [*{chip[1]: chip for chip in chips}.values()][:count]

    def _top(
        self,
        found: Candidates,
        typed: str,
        count: int,
        candidates: Iterable[Candidate],
        demotions: dict[str, float],
    ) -> list[_Chip]:
        folded, letters, weights = fold(typed), bare(typed), self._weights
        best: list[_Chip] = []  # a heap
        seen, least, lead = {standard(typed)}, -1.0, 0.0
        for score, word in islice(candidates, 2 * count + _MOST_BARRED):
            # Scores only fall from here on, so nothing later can win.
            if score <= least:
                break
            completes = word.startswith(folded)
            if not completes and cached_bare(word).startswith(letters):
                completes = _only_lacks_marks(folded, word)
                is_whole = cached_bare(word) == letters
                left_out = weights.only_marks if is_whole else weights.mark_left_out
                score *= left_out if completes else weights.wrong_mark
            if word == folded:
                score *= weights.only_case
            elif completes and word in demotions and cached_bare(word) != letters:
                # Not a correction: someone who slips may well have missed its chip too.
                score *= demotions[word]
            if score <= least or (score < lead / _CLEAR_LEAD and self.gate.guards(word)):
                continue
            spelling = found.spelling(word)
            text = self.casing.apply(spelling, typed)
            if (plain := standard(text)) not in seen and self.gate.allows(spelling, typed):
                seen.add(plain)
                lead = max(lead, score) if len(letters) == _JUST_BEGUN else 0.0
                (heappush if len(best) < count else heappushpop)(best, (score, word, text))
                least = best[0][0] if len(best) == count else least
        return sorted(best, reverse=True)


def _only_lacks_marks(typed: str, word: str) -> bool:
    """Given the same bare letters, tell whether `word` has each apostrophe and accent typed."""
    typed, word = (unicodedata.normalize("NFD", text.replace("ς", "σ")) for text in (typed, word))
    letters = iter(word)
    return all(letter in letters for letter in typed)
