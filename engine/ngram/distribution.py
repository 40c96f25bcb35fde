"""What every source of predictions gives: odds for the next word, over the tables' vocabulary."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from wordpilot.engine.base.arrays import Floats, Integers
from wordpilot.engine.text.context import Context


@dataclass(frozen=True, slots=True)
class Distribution:
    listed: Floats  # by vocabulary id, or one for each of `ids`
    ids: Integers | None = None  # where only a few tokens have odds; one may come twice
    unlisted: Mapping[str, float] = field(default_factory=dict)  # by folded word
    learned: Floats | None = None  # the writer's unlisted words, by position: they are too many
    spellings: Mapping[str, str] = field(default_factory=dict)  # of folded words that have capitals
    capital_shares: Floats | None = None  # by word id, where case is predicted too
    # Gives a sharper distribution for the words that begin with some letters, if there is one.
    narrow: "Callable[[str], Distribution | None] | None" = None

    def __post_init__(self) -> None:
        for odds in (self.listed, self.learned, self.capital_shares):
            if odds is not None:
                odds.setflags(write=False)


# Is given a context and a prior, which it must not keep. Gives None if it has nothing to say.
Source = Callable[[Context, Distribution], Distribution | None]
