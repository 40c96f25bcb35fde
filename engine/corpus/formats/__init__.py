"""A reader for each kind of document. Each gives the prose that a reader of it would see."""

import re

# Stands for code and formulas, so that the words on each side are not taken for a phrase.
LEFT_OUT = " <> "
# What may point to a footnote: a number, a sign or a letter.
NOTE_MARK = re.compile(r"(?=\S)(?:[\W\d]{1,8}|\W{0,2}(?:[ivx]{1,5}|[a-zA-Z])\W{0,2})")
