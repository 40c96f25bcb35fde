"""Which slips are so sure that they may be corrected unasked."""

from dataclasses import dataclass

from wordpilot.engine.personal.choices import Choices
from wordpilot.engine.personal.pair import ProfilePair
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.spelling.verdict import WRONG
from wordpilot.engine.text.case import with_capital
from wordpilot.engine.text.words import fold


@dataclass(frozen=True, slots=True)
class SlipWeights:
    # Two swapped letters or a missing apostrophe: the word's least frequency, and its least share
    # of all that the letters may stand for.
    plain_frequency: float = 3e-5
    plain_share: float = 0.5
    # Any other slip, with the judge's least doubt: lower if the slip sounds like the word.
    frequency: float = 3e-7
    name_frequency: float = 2e-5  # letters near a rarer name are as often another name
    share: float = 0.9
    doubt: float = 2.0
    doubt_if_alike: float = 1.0
    letters_for_two_slips: int = 7


_WEIGHTS = SlipWeights()


def sure_correction(
    written: str, before: str, profile: Profile, *, may_be_name: bool
) -> str | None:
    """Give the word that is surely meant. It never waits, and any thread may ask."""
    word, lexicon = fold(written), profile.lexicon_at(before)
    if rules := lexicon.pack.proofreading:
        cue = "".join(before.rpartition("\n")[2].split()[-1:]).lower()
        if cue.removesuffix(".") in rules.titles and lexicon.spelling(word) is None:
            return None
        may_be_name = may_be_name or cue in rules.everyday_titles
    meant = _with_own_capital(word, lexicon) or _meant(word, lexicon, may_be_name)
    if not meant or _is_chosen(word, fold(meant), profile) or _is_in_secret(written, before):
        return None
    if "’" in written or before.rfind("’") > before.rfind("'"):
        meant = meant.replace("'", "’")
    meant = with_capital(meant) if written[0].isupper() else meant
    return None if meant == written else meant


def _with_own_capital(word: str, lexicon: Lexicon) -> str | None:
    """Give "I" and "I'm"."""
    first = word.partition("'")[0].upper()
    spelling = first in lexicon.pack.capital_words and lexicon.spelling(word)
    return spelling if spelling and spelling.startswith(first) else None


def _meant(word: str, lexicon: Lexicon, may_be_name: bool) -> str | None:
    pack = lexicon.pack
    # Without a dictionary and a judge, too many right words look like slips.
    if not (pack.dictionary and pack.judge_weights) or "-" in word or lexicon.knows(word):
        return None
    verdict = lexicon.verdict(word, False)
    if verdict == WRONG:
        # "alot"; but "init" and "goto" are terms, and "sooo" is meant.
        pair = lexicon.split(word)
        is_sure = pair and pair[0] in (pack.one_letter_words or ()) and lexicon.is_common(pair[1])
        return " ".join(lexicon.spelling(w) or w for w in pair) if pair and is_sure else None
    if not verdict.is_misspelled:
        return None
    matches = lexicon.speller.matches(word, lexicon.model.frequencies, {}, finished=True)
    if not matches:
        return None
    from rapidfuzz.distance import OSA  # It loads with the speller, after the first chips.

    best, weights = max(matches, key=matches.__getitem__), _WEIGHTS
    share, slips = matches[best] / sum(matches.values()), OSA.distance(word, best)
    frequency, is_name = lexicon.frequency(best), lexicon.spelling(best) != best
    is_plain = (
        slips == 1
        and (sorted(word) == sorted(best) or best.replace("'", "") == word)
        and frequency > weights.plain_frequency
        and share > weights.plain_share
    )
    is_sure = is_plain or (
        not may_be_name
        and slips <= 1 + (len(word) >= weights.letters_for_two_slips)
        and frequency > (weights.name_frequency if is_name else weights.frequency)
        and share > weights.share
        and verdict.doubt > (weights.doubt_if_alike if verdict.sounds_alike else weights.doubt)
        # A new word is often an old one with another start, a shorter end, or no hyphen.
        and word[0] == best[0]
        and not best.startswith(word)
        and "-" not in best
    )
    is_safe = not (pack.blocklist.blocks(best) or pack.harm.is_sensitive(best))
    return lexicon.spelling(best) if is_sure and is_safe else None


def _is_chosen(word: str, meant: str, profile: Profile) -> bool:
    """Tell whether the writer has added the word, or does not want its correction."""
    profiles = profile.halves if isinstance(profile, ProfilePair) else [profile]
    return any(
        word in choices.added or word in choices.snippets or meant in choices.never
        for each in profiles
        if (choices := each.store.peek(Choices.read))
    )


def _is_in_secret(written: str, before: str) -> bool:
    # Its patterns are slow to compile.
    from wordpilot.engine.text.secrets import secret_passages

    sentence = before.rpartition("\n")[2].rpartition(". ")[2]
    return any(end > len(sentence) for _, end in secret_passages(sentence + written))
