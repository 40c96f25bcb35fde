"""Find names, acronyms and the starts of sentences that were written in small letters.

Many write so on purpose, so this is only for a writer who asks to have the text gone through.
"""

import re
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import OSA

from wordpilot.engine.language.dictionary import Dictionary
from wordpilot.engine.personal.choices import fingerprint
from wordpilot.engine.personal.profile import Profile
from wordpilot.engine.proofread.finding import Fault, Finding
from wordpilot.engine.proofread.passage import Span, slots_in
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.case import with_capital
from wordpilot.engine.text.secrets import secret_passages
from wordpilot.engine.text.words import LONGEST_WORD

_ACRONYM_LETTERS = range(3, 6)
_ONSET = 3  # If no word begins with so many of its letters, it is not said as a word.
_MOST_CORRECTIONS = 5
_VOWELS = frozenset("aeiouy")
# A word that is so short and rare is taken for an abbreviation.
_SHORT, _RARE = 5, 1e-6
_PLAIN_STOP = re.compile(r"(?<![\w.])([^\W\d_]{2,})[.!?]\Z")
_WORD_FOLLOWS = re.compile(r" +[^\W\d_]")


def with_capitals(
    findings: list[Finding], text: str, span: Span, profile: Profile
) -> list[Finding]:
    """Add to what was found in a sentence of `text`."""
    lexicon = profile.lexicon_at(text[: span[1]])
    if not lexicon.pack.proofreading:
        return findings
    choices = profile.choices()
    found = [_as_name(finding, text, lexicon) for finding in findings]
    opening = span[0] if _needs_capital(text, span, lexicon) else None
    found = [_as_opening(each) if each.start == opening else each for each in found]
    slots = slots_in(text, span, list(secret_passages(text)), lexicon.pack.abbreviations)
    for start, end, word, is_word in slots:
        written = text[start:end]
        if lexicon.spelling(word):
            plain = with_capital(word) if start == opening else None
        else:
            plain = choices.added.get(word)
        if (
            is_word
            and (written.islower() or (start == span[0] and written.istitle()))  # "Dna"
            and (len(word) > 1 or _WORD_FOLLOWS.match(text, end))  # not "i)" or "(i)"
            and (usual := _capitalised(word, lexicon) or plain)
            and usual != written.replace("’", "'")
            and choices.added.get(word) != word
            and fingerprint(word) not in choices.kept
            and not any(each.start < end and start < each.end for each in findings)
        ):
            usual = usual.replace("'", "’") if "’" in written else usual
            found.append(Finding(start, end, [usual], Fault.CAPITAL, word))
    return sorted(found, key=lambda finding: finding.start)


def _capitalised(word: str, lexicon: Lexicon) -> str | None:
    """The tables have "Park" and "March", so the dictionary must agree. It lacks many acronyms."""
    stem = word.removesuffix("'s")
    usual, dictionary = lexicon.spelling(stem), lexicon.pack.dictionary
    if not (usual and dictionary) or any(each.spelling(stem) == stem for each in lexicon.alone):
        return None
    if len(stem) == 1 and usual not in lexicon.pack.capital_words:
        return None
    is_sure = f" {usual} " in _names(dictionary) or (
        usual.isupper() and len(stem) in _ACRONYM_LETTERS and not dictionary.count_known([stem])
    )
    return usual + word[len(stem) :] if is_sure else None


def _needs_capital(text: str, span: Span, lexicon: Lexicon) -> bool:
    """Only a whole sentence does, and it may go on after "incl." or '"Why?"'."""
    sentence, before = text[slice(*span)].rstrip(), text[: span[0]].rstrip()
    if " " not in sentence or not sentence.endswith((".", "!", "?")):
        return False
    if not (stop := _PLAIN_STOP.search(before[-LONGEST_WORD:])):
        return not before
    last, pack = stop[1].lower(), lexicon.pack
    is_rare = len(last) <= _SHORT and lexicon.frequency(last) < _RARE
    return not (is_rare or last in pack.closing_abbreviations or last in pack.abbreviations)


def _as_opening(finding: Finding) -> Finding:
    words = (with_capital(each) if each.islower() else each for each in finding.corrections)
    return replace(finding, corrections=[*dict.fromkeys(words)])


def _as_name(finding: Finding, text: str, lexicon: Lexicon) -> Finding:
    """A marked word may lack nothing but capitals: "mr okafor", "gcse", "raf"."""
    word, others = text[finding.start : finding.end], finding.corrections
    rules, (title, _, name) = lexicon.pack.proofreading, word.partition(" ")
    if rules and title.lower() in rules.titles and name.isalpha() and name.islower():
        # Its best correction has taken in the title: "dinosaur" for "dr nwosu".
        return replace(finding, corrections=[word.title(), *others][:_MOST_CORRECTIONS])
    if not (word.isalpha() and word.islower()):
        return finding
    cue = "".join(text[: finding.start].rpartition("\n")[2].split()[-1:])
    # "mr smiht" is likelier a slip than a new name.
    slips = [w.capitalize() for w in others[:1] if OSA.distance(w.lower(), word) <= 1]
    if finding.kind is not Fault.MISSPELLING:
        usual = _capitalised(word, lexicon)
        place = 0 if rules and word in rules.titles else 1  # "mrs" is no slip for "Mr"
        offered = [*others[:place], usual, *others[place:]] if usual else others
    elif rules and cue.lower().removesuffix(".") in rules.titles:
        offered = [*slips, word.capitalize(), *others[len(slips) :]]
    elif rules and cue.lower() in rules.everyday_titles and not slips:
        place = 0 if cue.istitle() else 1
        offered = [*others[:place], word.capitalize(), *others[place:]]
    elif len(word) in _ACRONYM_LETTERS and not _begins_a_word(word[:_ONSET], lexicon):
        # What can be said, such as "wun", is far oftener a word spelled by ear.
        place = _MOST_CORRECTIONS - 1 if _VOWELS.intersection(word[:_ONSET]) else 1
        offered = [*others[:place], word.upper(), *others[place:]]
    else:
        return finding
    return replace(finding, corrections=[*dict.fromkeys(offered)][:_MOST_CORRECTIONS])


def _begins_a_word(letters: str, lexicon: Lexicon) -> bool:
    words = lexicon.model.vocabulary.spellings[lexicon.beginning_with(letters)]
    return any(len(word) > len(letters) and not word.isupper() for word in words)


@cache
def _names(dictionary: Dictionary) -> str:
    """One string takes a tenth of the memory of a set."""
    names = (word for band in dictionary.bands() for word in band if not word.islower())
    return f" {' '.join(names)} "
