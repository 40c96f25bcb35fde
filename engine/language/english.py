"""The English pack."""

from wordpilot.engine.language.dictionary import Dictionary
from wordpilot.engine.language.judging import Features, Regressions
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.language.proofreading import Proofreading
from wordpilot.engine.language.sounds import Sounds
from wordpilot.engine.text.lists import MODELS, RESOURCES

TABLES = MODELS / "english.msgpack"
SPELLER_INDEX = MODELS / "speller.msgpack"
DICTIONARY = Dictionary(
    MODELS / "dictionary.txt", frequencies=(1e-7, 1e-7, 6e-8, 4e-8, 3e-8, 2e-8, 1.5e-8, 5e-9)
)

_QUESTION_OPENING = (
    r"(?:who|what|where|why|how|which)\b(?! (?:a|an|i|we|you|they|he|she) )"
    r"|(?:when )?(?:am|is|are|was|were|do|does|did|can|could|will|would|shall|should|may|have|has)"
    r"(?:n?'t)? (?:i|you|he|she|it|we|they|there|this|that|the|my|your|any\w*|some\w+)\b"
)
_ABBREVIATIONS = """
    mr mrs ms dr prof st mt jr sr vs cf approx dept gov sen rep rev gen lt sgt capt
    jan feb aug sept oct nov dec
"""
_CLOSING_ABBREVIATIONS = """
    etc al ca co corp inc ave rd ed est max min mo sec am pm gal oz ft pp pt wed
    hr hrs lb lbs yr yrs
"""
_COMPOUNDS = """
    self-harm self-harming self-harmed self-injury self-injuring self-hatred self-loathing
    self-cutting self-neglect self-medicate self-medicating
"""
_RESPELLINGS = """
    _kn:_n _ps:_s _pn:_n _wr:_r wh:w rh:r ph:f ough_:uf_ augh_:af_ ght:t dg:g j:g x:ks z:s y:i
    tion:shun qu:kw ck:k ce:se ci:si ch:k c:k
    bb:b dd:d ff:f gg:g kk:k ll:l mm:m nn:n pp:p rr:r ss:s tt:t
"""
_ENDINGS = ":s :es y:ies :'s s:'s :ed e:ed y:ied :ing e:ing s:ed ed:ing :ly"
_REPEATED = "had that very really so no bye ha blah many much far long knock there now well yes"
_NAMES = "August Bible China French Harry March Martin Matt Mike Ms Peter Roman"
_ARTICLES = {
    "a": r"[b-dfgj-np-tv-wyz]|h(?!our|on[eo][sru]|eir|erb|istori|omage)|eu|onc?e$|us[eu]|uni[^dmn]",
    "an": r"[ai]|e(?![uw])|o(?!n[ce]|ui)|hour|hon[eo][sru]|heir|u[glmpr][^aeiou]|un[^ai]",
}
_BY_EAR = r"""
    (?<=[aeiou])gh: ph:f wh:w \bkn:n \bwr:r mb\b:m t?ch:C sh|[ts]i(?=[oa]):S th:T c(?=[eiy]):s
    ck|[cq]:k x:ks z:s dg|g(?=e):j (?<=[aou])l(?=[kmd]): (?<=[^aeiouy\s])le\b:el
    (?<=\w[^aeiouytd\s])ed\b:d (?<=[aeiouy][^aeiouy\s])e(?=s?\b): (?<=[kpsfCS])d\b:t
    (?<=[aeiou])r+(?![aeiouy]): (?<=[aeiou])w: \bh: [aeiouy]+:a (\w)(?=\1):
"""
_VOWELS = str.maketrans("EIOU", "AAAA")


def _phonetic_keys(words: list[str]) -> list[str]:
    from jellyfish import metaphone

    return "_".join(map(metaphone, words)).translate(_VOWELS).split("_")


_REGRESSIONS = Regressions(
    words=Features(
        bias=0.6,
        score=0.3,
        frequency=0.03,
        letters=0.64,
        short=-0.83,
        surprise=0.0,
        edits=2.37,
        one_slip=0.82,
        common_slip=-0.01,
        rearranged=-0.71,
        same_key=0.52,
        same_sound=-0.72,
        same_start=0.74,
        extends=-2.04,
        clipped=-1.27,
        near_a_name=-0.53,
        compound=-1.78,
        ends_in_word=-0.9,
        affixed=-2.52,
        no_vowel=-1.52,
    ),
    names=Features(
        bias=-1.99,
        score=0.36,
        frequency=0.05,
        letters=0.46,
        short=0.69,
        surprise=0.19,
        edits=3.24,
        one_slip=0.95,
        common_slip=0.18,
        rearranged=1.29,
        same_key=-0.57,
        same_sound=-0.55,
        same_start=1.09,
        extends=-1.81,
        clipped=-1.49,
        near_a_name=-0.34,
        compound=-0.95,
        ends_in_word=-0.28,
        affixed=-1.37,
        no_vowel=0.87,
    ),
    vowels="aeiouy",
    prefixes="un|re|de|pre|non|sub|multi|auto|meta|inter|over|under",
    suffixes="s|able|ness|less|ish|ify|i[sz]e|ism|ist",
)

ENGLISH = LanguagePack(
    tag="en",
    name="English",
    own_name="English",
    one_letter_words=frozenset("ai"),
    possessive="s",
    compounds=tuple(_COMPOUNDS.split()),
    abbreviations=frozenset(_ABBREVIATIONS.split()),
    closing_abbreviations=frozenset(_CLOSING_ABBREVIATIONS.split()),
    question_opening=_QUESTION_OPENING,
    capital_words=frozenset("AI"),
    blocked_lists=(RESOURCES / "blocklist.txt",),
    sensitive_lists=(RESOURCES / "sensitive.txt",),
    harm_rules=RESOURCES / "harm.txt",
    dictionary=DICTIONARY,
    sounds=Sounds(_phonetic_keys, _RESPELLINGS),
    slip_costs=MODELS / "slips.tsv",
    judge_weights=_REGRESSIONS,
    proofreading=Proofreading(
        weights=MODELS / "proofreading.tsv",
        confusions=RESOURCES / "confusions.txt",
        word_forms=RESOURCES / "word-forms.txt",
        variants=MODELS / "twins.txt",
        endings=_ENDINGS.split(),
        by_ear=_BY_EAR.split(),
        repeated=_REPEATED.split(),
        names=_NAMES.split(),
        titles=("mr", "mrs", "ms", "mx", "dr", "prof"),
        everyday_titles=tuple(
            "miss sir madam doctor professor coach nurse aunt auntie uncle cousin friend brother "
            "sister grandma grandad grandpa".split()
        ),
        articles=_ARTICLES,
    ),
    is_fitted=True,
    neural_models=("135M", "360M"),
    tables=TABLES,
    speller_index=SPELLER_INDEX,
    misspellings=MODELS / "misspellings.txt",
    store="learned.sqlite",
)
