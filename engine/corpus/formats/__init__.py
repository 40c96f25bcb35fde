"""A reader for each kind of document. Each gives the prose that a reader of it would see."""

# Stands for code and formulas, so that the words on each side are not taken for a phrase.
LEFT_OUT = " <> "
