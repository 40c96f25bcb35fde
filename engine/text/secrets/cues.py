"""Find the sentences that say that a secret is near.

The patterns read a sentence as `plainly` writes it: one space round each word, on its own line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from wordpilot.engine.text.secrets.addresses import STREETS
from wordpilot.engine.text.secrets.other_languages import PASSWORD
from wordpilot.engine.text.secrets.wording import GRAMMAR, plainly

_SENTENCE = re.compile(
    r"""(?=\S)(?>(?:
        \S++(?:(?<![.!?])|(?<=\.\.)|(?<=\b[A-Z\d]\.)|(?<=\b(?i:[dm]r|ms|st|no)\.)|(?<=Mrs\.))
        [^\S\n]++
    ){0,80})\S*+""",
    re.VERBOSE,
)


def _pattern(source: str) -> re.Pattern[str]:
    """White space lays a pattern out, and _ stands for the space between two words."""
    return re.compile("".join(re.sub("#.*", "", source).split()).replace("_", " "))


_LOCKED = """(?:
    door|gate|garage|safe|alarm|lock|padlock|locker|lockbox|vault|entry|phone|iphone|ipad|tablet
    |laptop|computer|router|wifi|wi_fi|wlan|wireless|network|voicemail|card|bank|account|wallet
)"""
# These mean a secret wherever they stand.
_IN_ENGLISH = r"""(?:
    pas+_?(?:words?|w(?:[aoeu]?r|ro|o)?d|(?:ph|f)rases?|codes?|keys?)|p_a_s_s_w(?:_o_r)?_d|keyphrase
    |p_?(?:/_)?w(?:or)?d?s?|ps+w(?:or|r)?d?|psk|otp|totp|cv[vc]
    |(?:root|admin|user|db|wifi|my|new)p(?:w|wd|ass)
    |credentials|creds|mnemonic|maiden_name|pin_?(?:number|no|code)s?|(?:my|your|sim|card)_pins?
    |(?:secret|priv|private|encryption|decryption|recovery|api|ssh|access|auth|master
       |licen[cs]e|product|activation|backup|back_up|unlock|security|verification|signing
       |wpa|wep|0_fa|wifi|wi_fi)
      _?(?:0_)?(?:keys?|codes?|tokens?|phrases?|words?|sentence|pins?|seed)
    |(?:security|secret|recovery|challenge|bank)_(?:answers?|questions?|qs?)|security_check
    |memorable_(?:words?|phrase|place|name|date|information|info|answer|address)
    |seed_?(?:phrases?|words)|wallet_(?:seed|words|phrase|backup|keys?)|(?:safe|code)_?word
    |(?:client|shared|app|api|jwt)_secret|bearer_token|(?:log|sign)_?[io]n_(?:details|info\w*)
    |(?:door|gate|garage|safe|alarm|lock|entry|sort)_(?:codes?|combination|combo)
    |first_(?:pet|school)|(?:name_of|what_was)_(?:my|your)_(?:first|childhood|primary|elementary)
    |(?:street|road)_did_you_grow|(?:city|town)_were_you_born|name_before_(?:she_)?(?:\w+_)?marri\w+
)"""
_SURE = f"(?:{_IN_ENGLISH}|{PASSWORD})"
# These are everyday words too, so they count only where the sentence gives their value.
_LIKELY = "(?:pin|pass|login|logon|log_in|username|user_name|token|wifi|wi_fi|combo)s?"
_POSSIBLE = f"(?:{_LIKELY}|(?:key|secret|code|combination|seed|phrase|magic_word)s?)"
_ANY = r"(?:\S++_)"
_CONTENT = rf"(?:(?!(?:{GRAMMAR})_)\w++_)"
# "The key to the safe" is a secret, and "the key to success" is not.
_PURPOSE = f"""(?:
    (?:for|on|at|i|we)_{_ANY}{{1,6}}?|,_{_ANY}{{1,8}}?,_|(?:to|of)_{_ANY}{{0,3}}?{_LOCKED}_
)?"""
_IS = """(?:
    (?:is|s|are|was|(?:will|would|should|ll)_be
      |(?:(?:has|have)_been_|is_|was_)?(?:set|reset|changed)_to)
    _(?:(?:now|still|just|always|simply)_)?
)"""
_VALUE = rf"(?:{_CONTENT}(?:{_ANY}{{0,3}}?(?:[,/]|and_|if_|but_|so_|\n)|{_CONTENT}{{4}})|:_|\n)"
_DIGIT = "(?:zero|oh|nought|one|two|three|four|five|six|seven|eight|nine|double|triple)"
_NUMBER = (
    rf"(?:{_DIGIT}|ten|eleven|twelve|(?:thir|four|for|fif|six|seven|eigh|nine|twen)t(?:een|y))"
)
_COUNTING = "|".join(
    f"{a}_(?:,_)?{b}_" for a, b in pairwise("one two three four five six seven eight nine".split())
)
_GIVEN = rf"""(?:
    {_POSSIBLE}_{_PURPOSE}(?:(?::_|{_IS}){_VALUE}|:_{_ANY}{{1,10}}\n)
    |(?:set|reset|changed?)_(?:the|my|our|your)_{_ANY}?{_POSSIBLE}_to_{_VALUE}
    |(?:is|s|are|as)_(?:the|my|our|your)_{_CONTENT}?{_POSSIBLE}_
      (?:\n|(?:for|to)_{_ANY}{{0,3}}?{_LOCKED}_)
    |(?:(?:log|sign)_?[io]n|unlock|get_in(?!_touch))_{_ANY}{{0,4}}?
      (?:with|using|as|type|enter|use)_{_VALUE}
    |(?:type|enter|use)_{_ANY}{{1,4}}?to_(?:(?:log|sign|get)_?[io]n|unlock)_
    |{_LOCKED}_(?:opens_with|unlocks_with|{_POSSIBLE})_{_VALUE}
    |for_(?:the|my|our|your)_{_CONTENT}?{_LOCKED}_(?:(?:,_)?(?:use|type|enter)_|{_IS}){_VALUE}
    |@_{_ANY}{{2,4}}?[:/]_{_CONTENT}{{1,2}}\n|at_(?:gmail|hotmail|yahoo|icloud)_
    |(?:0|twelve|twenty_four)_words_(?::_|are_)|authori[sz]ation_:_
    |(?:account|card|insurance|security|passport|licen[cs]e)_(?:number|no)_{_PURPOSE}(?::_|{_IS})
    # Addresses that have no shape of their own.
    |(?:lives?|living|resides?)_at_(?!home_|a_|all_|least_)
    |(?:(?:lives?|living|house_is|home_is)_(?:on|in)|moved_to|address)_
      {_ANY}{{1,3}}?(?!house|home)(?:{STREETS})_
    |(?:address|addr|postcode|post_code|zip_code)_(?::_|{_IS}(?:{_CONTENT}|the_|\n))
    |(?:deliver|ship)_to_:_
    # Numbers in words.
    |(?={_NUMBER}_)(?!{_COUNTING})
      (?:{_NUMBER}_(?:(?:[,:]_)?{_NUMBER}_){{3}}|{_DIGIT}_(?:(?:[,:]_)?{_DIGIT}_){{2}})
    |(?!one_){_NUMBER}_{_CONTENT}{{1,2}}(?:street|road|avenue|lane|crescent|terrace)_
)"""
# A heading, a note with no grammar, or a row of column names.
_LABEL = rf"""(?:
    (?:(?:my|our|the)_)?{_CONTENT}{{0,2}}(?:{_POSSIBLE}_\n|{_LIKELY}_(?:for_)?{_CONTENT}{{1,3}}\n)
    |(?:,_)?(?:{_CONTENT}{{1,3}},_){{1,12}}{_POSSIBLE}_(?:,_|\n)
    |(?:,_)?{_POSSIBLE}_,_{_CONTENT}{{1,3}}[,\n]
    |address_\n|(?:u|un|user|username)_(?::_)?{_ANY}(?:,_|/_)?p(?:ass)?_|p_:_{_ANY}\n
)"""
# These begin no cue, and it saves time to pass over them.
_COMMON = "(?:the|an?|and|of|to|in|i|it|that|this|with|on|but|you|we|they|have|be|not|was|or|so)"
_CUE = _pattern(rf"_(?:(?!{_COMMON}_)(?:{_SURE}_|{_GIVEN})|(?<=\n_){_LABEL})")
_SURE_CUE = _pattern(f"_{_SURE}_")
_ENDS_OPEN = _pattern(rf"_(?::|\?|is|are|address|words|{_SURE}|{_POSSIBLE})_(?:txt_|,_)?\n")
_POINTS_ON = _pattern("_(?:below|follows?|following|here_(?:is|s|are)|passwords|logins)_")
_POINTS_BACK = _pattern(r"^_(?:that|this|those|these|it|they)_(?:is|s|are|was|were)_|_above_")
_SEVERAL = _pattern("_(?:passwords|logins|codes|keys|pins|answers|credentials)_")
_CELLS = re.compile(r"\t|\||\S[,;]\S")


@dataclass(frozen=True, slots=True)
class Cue:
    """A sentence, and where it suggests that the secret lies."""

    start: int
    end: int
    is_wide: bool  # it may lie outside the sentence
    points_on: bool  # as a heading or a question does
    points_back: bool  # "That is my password."
    names_several: bool


def cues_in(text: str) -> Iterator[Cue]:
    """Yield them in order."""
    for sentence in _SENTENCE.finditer(text):
        chunks = sentence[0].replace("\t", " , ").split()
        if _CUE.search(plain := f"\n {plainly(chunks)}\n"):
            yield _cue(sentence, plain[1:])


def _cue(sentence: re.Match[str], plain: str) -> Cue:
    is_finished = sentence[0].endswith((".", "!")) and not sentence[0].endswith("..")
    points_back = bool(_POINTS_BACK.search(plain))
    is_sure = bool(_SURE_CUE.search(plain))
    is_heading = not is_finished and (_ENDS_OPEN.search(plain) or _CELLS.search(sentence[0]))
    points_on = bool(is_heading or _POINTS_ON.search(plain))
    is_wide = is_sure or points_back or not is_finished
    return Cue(*sentence.span(), is_wide, points_on, points_back, bool(_SEVERAL.search(plain)))
