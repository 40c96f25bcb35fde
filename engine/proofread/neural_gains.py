"""How much better each rival fits its neighbours than what is written, by the neural model.

One reading of the draft gives every rival's first token. Those that are then still in the running
branch off from that reading, each with the next few tokens.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.neural.rereader import LONGEST_BRANCH, LONGEST_TEXT, Branch, Rereader, Steps
from wordpilot.engine.neural.session import Tokens
from wordpilot.engine.proofread.draft import Draft, Rival, Site
from wordpilot.engine.proofread.evidence import COLUMN, set_gains
from wordpilot.engine.text.words import standard

_AFTER = 4  # tokens
_LONGEST_GAP = 40  # characters between two words
_START_OF_TEXT = 0
_MOST_SURPRISE = 20


class NeuralGains:
    def __init__(
        self,
        text: str,
        draft: Draft,
        written: Callable[[Rival], str],
        rereader: Rereader,
    ) -> None:
        """`written` gives a rival as it would stand in the text."""
        self._text, self._draft, self._written = text, draft, written
        self._rereader = rereader
        encode = self._encode
        self._logs: dict[tuple[int, int], float] = {}
        # By slot: the space before its word, and the tokens of what precedes that and of the word.
        self._spaces = [""] * len(draft.slots)
        parts: list[Tokens] = [(_START_OF_TEXT,)]
        taken = {rival.first: rival for rival in draft.taken.values()}
        done = draft.slots[0].start
        for place, (start, end, _, _) in enumerate(draft.slots):
            if start == end or not draft.words[place]:
                parts += (), ()
                continue
            gap = self._gap(done, start)
            self._spaces[place] = " " if gap.endswith(" ") else ""
            rival = taken.get(place)
            word = written(rival) if rival else text[start:end]
            parts += encode(gap.removesuffix(" ")), encode(self._spaces[place] + word)
            done = draft.slots[rival.last - 1].end if rival else end
        parts.append(encode(self._gap(done, draft.slots[-1].end).rstrip()))
        ends = list(accumulate(map(len, parts)))
        self._starts, self._ends = ends[1::2], ends[2::2]
        self._tokens = tuple(chain.from_iterable(parts))
        self.fits = len(self._tokens) <= LONGEST_TEXT

    def _encode(self, text: str) -> Tokens:
        # The tokenizer refuses half a surrogate pair.
        return self._rereader.encode(standard(text.encode(errors="ignore").decode()))

    def _gap(self, start: int, end: int) -> str:
        gap = self._text[max(start, end - _LONGEST_GAP) : end]
        is_wrapped = gap.isspace() and self._text[end : end + 1].islower()
        return " " if is_wrapped else " ".join(filter(None, f"|{gap}|".split(" ")))[1:-1]

    def skim(self, sites: Sequence[Site]) -> Steps[None]:
        tokens = self._tokens
        firsts = {
            site: [
                [(depth, own[0]) for depth, own in self._readings(site, rival)]
                for rival in site.rivals
            ]
            for site in sites
        }
        asked = {pair for pairs in firsts.values() for pair in chain.from_iterable(pairs)}
        yield
        logs = self._logs = yield from self._rereader.read(tokens, asked | {*enumerate(tokens)})
        for site, pairs in firsts.items():
            site.evidence[:, COLUMN["first_token"]] = [logs[a] - logs[b] for a, b in pairs]
            end = self._ends[site.place]
            surprise = -sum(logs[pair] for pair in enumerate(tokens[end : end + 2], end))
            site.evidence[:, COLUMN["surprise_after"]] = min(surprise, _MOST_SURPRISE)

    def weigh(self, sites: Sequence[Site]) -> Steps[None]:
        """The sites have been skimmed, and hold only the rivals that are worth a pass."""
        cases = {
            site: [
                [self._branch(site, r, each) for each in self._readings(site, r)]
                for r in site.rivals
            ]
            for site in sites
        }
        branches = {branch for rows in cases.values() for row in rows for branch, _ in row}
        new = [(d, own) for d, own in branches if self._tokens[d : d + len(own)] != own]
        followed = yield from self._rereader.follow(self._tokens, new)

        def fit(branch: Branch, size: int) -> Floats:
            depth, own = branch
            known = own[:1] if branch in followed else own
            logs = [
                *map(self._logs.__getitem__, enumerate(known, depth)),
                *followed.get(branch, ()),
            ]
            return np.array([sum(logs[:size]), sum(logs[size : size + 1]), sum(logs[size + 1 :])])

        for site, rows in cases.items():
            gains = [fit(*rival) - fit(*baseline) for rival, baseline in rows]
            set_gains(site.evidence, "neural", np.array(gains))

    def _readings(self, site: Site, rival: Rival) -> list[Branch]:
        """Give the rival's tokens, and those that it is set against.

        A misspelling is wrong in any case, so the draft's own tokens serve, which cost nothing.
        """
        first, last = self._extent(site, rival)
        slots, space, depth = self._draft.slots, self._spaces[first], self._starts[first]
        before = self._text[slots[first].start : slots[rival.first].start]
        after = self._text[slots[rival.last - 1].end : slots[last - 1].end]
        own = self._encode(space + before + self._written(rival) + after)
        other = self._tokens[depth : self._ends[last - 1]]
        if site in self._draft.taken and not site.is_misspelled:
            other = self._encode(space + self._text[slots[first].start : slots[last - 1].end])
        return [(depth, own), (depth, other or own)]

    def _extent(self, site: Site, rival: Rival) -> tuple[int, int]:
        """Give the slots of the rival and of the site's correction in the draft, together."""
        taken = self._draft.taken.get(site, rival)
        return min(rival.first, taken.first), max(rival.last, taken.last)

    def _branch(self, site: Site, rival: Rival, reading: Branch) -> tuple[Branch, int]:
        """Let a reading go on as the draft does. Give also how many tokens are its own."""
        (depth, own), end = reading, self._ends[self._extent(site, rival)[1] - 1]
        return (depth, (own + self._tokens[end : end + _AFTER])[:LONGEST_BRANCH]), len(own)
