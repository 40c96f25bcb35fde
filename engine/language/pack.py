"""What a language pack holds. Code asks for the part that it needs, never for the language."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from wordpilot.engine.base.errors import NeuralError
from wordpilot.engine.language.blocklist import Blocklist
from wordpilot.engine.language.dictionary import Dictionary
from wordpilot.engine.language.harm import Harm
from wordpilot.engine.language.judging import Regressions
from wordpilot.engine.language.proofreading import Proofreading
from wordpilot.engine.language.sounds import Sounds
from wordpilot.engine.text.case import CaseRules
from wordpilot.engine.text.lists import read_list


@dataclass(frozen=True)
class LanguagePack:
    tag: str  # BCP 47
    name: str = ""  # in English
    own_name: str = ""
    right_to_left: bool = False
    is_fitted: bool = False  # the weights were fitted to it; other languages take cautious ones

    # Words. Without `one_letter_words`, any letter may be one.
    one_letter_words: frozenset[str] | None = None
    possessive: str = ""  # what may follow any name and an apostrophe
    elides: bool = False  # short words lean on the next, as in "l'école"
    commonest: tuple[str, ...] = ()  # folded; they tell which language a text is in
    compounds: tuple[str, ...] = ()  # that tables may lack, and that their parts do not suggest
    digraphs: tuple[tuple[str, str], ...] = ()  # two letters that are typed for one: "oe" for "œ"
    # Sentences. A full stop seldom ends one after the first kind, and may after the second.
    abbreviations: frozenset[str] = frozenset()
    closing_abbreviations: frozenset[str] = frozenset()
    question_opening: str = ""  # a pattern for the first words, in lower case
    # Case: words in capitals that are no sign of shouting.
    capital_words: frozenset[str] = frozenset()
    capital_nouns: bool = False  # so a capital is no sign of a name
    case: CaseRules = field(default_factory=CaseRules)
    # Spacing: closing marks that take a space before them too, as "?" does in French.
    spaced_marks: frozenset[str] = frozenset()

    # What is never offered, what waits until it is begun, and what does so after certain words.
    blocked_lists: tuple[Path, ...] = ()
    blocked_as_written: bool = False  # accents tell words apart, and English endings do not apply
    sensitive_lists: tuple[Path, ...] = ()
    harm_rules: Path | None = None

    # Spelling.
    dictionary: Dictionary | None = None
    sounds: Sounds | None = None
    slip_costs: Path | None = None
    judge_weights: Regressions | None = None  # only with `sounds`
    proofreading: Proofreading | None = None  # without it, only misspellings are found

    neural_models: tuple[str, ...] = ()  # names in the catalog
    neural_share: float | None = None  # of the odds, where it is less than for English

    # Tables that come with WordPilot, the speller's index of them, and the misspellings in them.
    tables: Path | None = None
    speller_index: Path | None = None
    misspellings: Path | None = None
    # The file of learned words that all tables in the language share. Otherwise each has its own.
    store: str = ""

    @cached_property
    def blocklist(self) -> Blocklist:
        return Blocklist(read_list(*self.blocked_lists), as_written=self.blocked_as_written)

    @cached_property
    def harm(self) -> Harm:
        rules = self.harm_rules.read_text(encoding="utf-8") if self.harm_rules else ""
        return Harm(read_list(*self.sensitive_lists), rules)

    def other_readings(self, folded: str) -> list[str]:
        """Give what letters with digraphs may stand for: "soe" may be "sœ"."""
        readings = [folded]
        for pair, letter in self.digraphs:
            readings += [each.replace(pair, letter) for each in readings if pair in each]
        return readings[1:]

    def require_neural_model(self) -> None:
        if not self.neural_models:
            raise NeuralError("The neural model does not know the language of these tables.")
