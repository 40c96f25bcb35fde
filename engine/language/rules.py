"""How the bundled languages are written, where CLDR does not say. These are model-labelled."""

from wordpilot.engine.text.case import CaseRules

# Turkish is from Unicode's SpecialCasing.txt, and Dutch from CLDR's nl-Title transform.
CASE = {"tr": CaseRules((("i", "İ"), ("ı", "I"))), "nl": CaseRules((("ij", "IJ"),))}
CAPITAL_NOUNS = frozenset({"de"})
ELIDING = frozenset({"ca", "fr", "it"})
# What people type for letters that their keyboard lacks, and that are no accent.
_NORDIC = (("ae", "æ"), ("oe", "ø"), ("aa", "å"))
DIGRAPHS = {
    "da": _NORDIC,
    "de": (("ss", "ß"), ("ae", "ä"), ("oe", "ö"), ("ue", "ü")),
    "fr": (("oe", "œ"),),
    "is": (("ae", "æ"), ("th", "þ")),
    "nb": _NORDIC,
}
SPACED_MARKS = {"fr": frozenset("?!;:»")}
# A number and a full stop is an ordinal in these: "am 3. Mai".
DOTTED_ORDINALS = frozenset("bs cs da de fi hr hu is lv nb sk sl sr sr-Latn tr".split())
# The neural model's share of the odds, where benchmarks/packs.py shows that it saves keys.
NEURAL_SHARES = {"de": 0.2, "es": 0.35, "fr": 0.25, "it": 0.5, "nl": 0.3, "pt": 0.5}
# Everyday compounds that the tables lack.
COMPOUNDS = {"fr": ("week-end", "week-ends")}
# Their tables also hold words without their accents, which resources/unaccented-*.txt lists.
UNACCENTED = frozenset({"es"})
