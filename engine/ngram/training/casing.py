"""Learn from a corpus how each word is written in mid-sentence."""

from collections.abc import Mapping

import numpy as np

from wordpilot.engine.base.arrays import Integers, Mask
from wordpilot.engine.corpus.encoding import Corpus
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.words import lower

# A pair changes a word's case when it is seen so often, and this sure.
_PAIR_COUNT = 3
_PAIR_AGREEMENT = 0.6
# These mostly begin a sentence, so the case of the next word tells nothing.
_OPENERS = frozenset("¿¡")


def learn_case(
    tokens: list[str], corpus: Corpus, id_of_form: Integers, dictionary: Mapping[str, str]
) -> Vocabulary:
    """`dictionary` gives a folded word's spelling: lower case wherever that is a word too."""
    size = len(tokens)
    # "doesnt" is counted as "doesn't", but says nothing about how that is written.
    exact = np.array(corpus.folded, object) == np.array(tokens, object)[id_of_form]
    if corpus.pack.case.pairs:
        # A token is its spelling's usual lower case, which Turkish "ışık" is not of "Işık".
        exact &= np.array([*map(lower, corpus.forms)], object) == np.array(corpus.folded, object)
    has_capital = corpus.has_capital
    is_opener = np.fromiter(map(_OPENERS.__contains__, corpus.forms), np.bool_)
    form_counts = (corpus.counts - corpus.openings - _after(corpus, is_opener)) * exact
    uses = np.bincount(id_of_form, form_counts, size)
    capitals = np.bincount(id_of_form, form_counts * has_capital, size)
    small = np.bincount(id_of_form, corpus.counts * ~has_capital, size)
    shares = (capitals + 0.25) / (uses + 1)

    capitalised = map(corpus.pack.case.with_capital, tokens)
    with_capital = [
        form if lower(form) == token else token
        for form, token in zip(capitalised, tokens, strict=True)
    ]
    # Forms are sorted with capitals first, so in a tie "Paris" comes after "PARIS", and wins.
    forms = np.flatnonzero(exact & has_capital)
    forms = forms[np.argsort(form_counts[forms], kind="stable")]
    for form, number in zip(forms.tolist(), id_of_form[forms].tolist(), strict=True):
        with_capital[number] = corpus.forms[form]

    spellings = []
    for number, token in enumerate(tokens):
        listed = dictionary.get(token)
        if listed not in (None, token) and shares[number] > 0.2:
            # Chat writes "monday" and "i"; the dictionary knows better.
            shares[number] = max(shares[number], 0.9)
            spellings.append(with_capital[number] if capitals[number] > 2 else dictionary[token])
        else:
            sure = shares[number] > 0.5 and (listed is None or capitals[number] > 2)
            # Without its language's rules, "İ" could not be got back from "i".
            is_lost = with_capital[number][0] == "İ" and not corpus.pack.case.pairs
            sure |= is_lost and not small[number]
            spellings.append(with_capital[number] if sure else token)

    is_capital = np.array([spelling != spelling.lower() for spelling in spellings])
    # Only a word that is right in lower case too may lose its capital.
    may_change = ~is_capital | np.array([dictionary.get(token, token) == token for token in tokens])
    changes = exact & (has_capital != is_capital[id_of_form]) & may_change[id_of_form]
    pair_keys = _changing_pairs(corpus, id_of_form.astype(np.uint32), size, exact, changes)
    pair_keys = pair_keys[~np.isin(pair_keys // size, id_of_form[is_opener])]
    pair_spellings = [
        tokens[word] if is_capital[word] else with_capital[word]
        for word in (pair_keys % size).tolist()
    ]
    return Vocabulary(spellings, shares.astype(np.float32), pair_keys, pair_spellings)


def _after(corpus: Corpus, is_mark: Mask) -> Integers:
    """Count how often each form follows one of some marks."""
    counts = np.zeros(len(is_mark), np.int64)
    for forms in corpus.map(lambda batch: batch[1:][is_mark[batch[:-1]]]) if is_mark.any() else ():
        np.add.at(counts, forms, 1)
    return counts


def _changing_pairs(
    corpus: Corpus, id_of_form: Integers, size: int, exact: Mask, changes: Mask
) -> Integers:
    """Give the keys of the pairs whose second word is mostly in one of the forms that change."""

    as_first = id_of_form * size
    as_second = np.where(exact, id_of_form, id_of_form[0])

    def changed_pairs(batch: Integers) -> Integers:
        inside = np.flatnonzero(changes.take(batch[1:]) & (batch[:-1] != 0))
        keys: Integers = as_first.take(batch.take(inside)) + as_second.take(batch[1:].take(inside))
        return keys

    def all_pairs(batch: Integers) -> Integers:
        keys: Integers = as_first.take(batch[:-1]) + as_second.take(batch[1:])
        return keys

    found = np.concatenate(list(corpus.map(changed_pairs)))
    keys, counts = np.unique(found, return_counts=True)
    keys, counts = keys[counts >= _PAIR_COUNT], counts[counts >= _PAIR_COUNT]
    totals = corpus.pair_counts(all_pairs, keys)
    changing: Integers = keys[counts > _PAIR_AGREEMENT * totals].astype(np.int64)
    return changing
