"""Learn from a corpus how each word is written in mid-sentence."""

from collections.abc import Mapping

import numpy as np

from wordpilot.engine.corpus.encoding import Corpus
from wordpilot.engine.ngram.table import Integers, Mask
from wordpilot.engine.ngram.vocabulary import Vocabulary

# A pair changes a word's case when it is seen so often, and this sure.
_PAIR_COUNT = 3
_PAIR_AGREEMENT = 0.6


def learn_case(
    tokens: list[str], corpus: Corpus, id_of_form: Integers, dictionary: Mapping[str, str]
) -> Vocabulary:
    """`dictionary` gives a folded word's spelling: lower case wherever that is a word too."""
    size = len(tokens)
    # "doesnt" is counted as "doesn't", but says nothing about how that is written.
    exact = np.array([form.lower() == tokens[id_of_form[n]] for n, form in enumerate(corpus.forms)])
    has_capital = np.array([form != form.lower() for form in corpus.forms])
    inside = np.flatnonzero((corpus.stream[:-1] != 0) & exact[corpus.stream[1:]])
    forms = corpus.stream[inside + 1]
    form_counts = np.bincount(forms, minlength=len(corpus.forms))
    uses = np.bincount(id_of_form, form_counts, size)
    capitals = np.bincount(id_of_form, form_counts * has_capital, size)
    shares = (capitals + 0.25) / (uses + 1)

    with_capital = [
        token.capitalize() if token.capitalize().lower() == token else token for token in tokens
    ]
    for form in np.argsort(form_counts, kind="stable").tolist():
        if exact[form] and has_capital[form]:
            with_capital[id_of_form[form]] = corpus.forms[form]

    spellings = []
    for number, token in enumerate(tokens):
        listed = dictionary.get(token)
        if listed not in (None, token) and shares[number] > 0.2:
            # Chat writes "monday" and "i"; the dictionary knows better.
            shares[number] = max(shares[number], 0.9)
            spellings.append(with_capital[number] if capitals[number] > 2 else dictionary[token])
        else:
            sure = shares[number] > 0.5 and (listed is None or capitals[number] > 2)
            spellings.append(with_capital[number] if sure else token)

    is_capital = np.array([spelling != spelling.lower() for spelling in spellings])
    # Only a word that is right in lower case too may lose its capital.
    may_change = ~is_capital | np.array([dictionary.get(token, token) == token for token in tokens])
    words = id_of_form[forms]
    keys = id_of_form[corpus.stream[inside]].astype(np.int64) * size + words
    pair_keys = _mostly(keys, (has_capital[forms] != is_capital[words]) & may_change[words])
    pair_spellings = [
        tokens[word] if is_capital[word] else with_capital[word] for word in pair_keys % size
    ]
    return Vocabulary(spellings, shares.astype(np.float32), pair_keys, pair_spellings)


def _mostly(keys: Integers, chosen: Mask) -> Integers:
    """Give the keys whose occurrences are mostly among the chosen ones."""
    candidates, counts = np.unique(keys[chosen], return_counts=True)
    keys = np.sort(keys)
    totals = keys.searchsorted(candidates, "right") - keys.searchsorted(candidates)
    mostly: Integers = candidates[(counts >= _PAIR_COUNT) & (counts > _PAIR_AGREEMENT * totals)]
    return mostly
