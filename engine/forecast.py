"""What the sources of predictions have in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from wordpilot.engine.ngram.table import Floats
from wordpilot.engine.text.context import Context


@dataclass(slots=True)
class Forecast:
    """How likely each word is to come next. Only the proportions matter."""

    listed: Floats  # by vocabulary id
    unlisted: dict[str, float] = field(default_factory=dict)  # by folded word
    spellings: dict[str, str] = field(default_factory=dict)  # by folded word, where it has capitals
    capital_shares: Floats | None = None  # by word id, from a source that predicts case here
    # Lets a source look closer once some letters are typed. It is handed the forecast: to hold
    # it would make a cycle, and keep megabytes alive for each word.
    narrow: "Callable[[Forecast, str], None] | None" = None
    is_final: bool = True  # false if a source was late: the next key asks again


class Source(Protocol):
    def refine(self, context: Context, forecast: Forecast) -> None:
        """Mix this source's probabilities into the forecast of those before it."""
