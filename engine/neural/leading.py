"""Give only the likeliest next words and marks, at a tenth of the cost of all of them."""

import numpy as np

from wordpilot.engine.base.arrays import Floats
from wordpilot.engine.neural.tokens import Translator
from wordpilot.engine.ngram.distribution import Distribution
from wordpilot.engine.ngram.vocabulary import Vocabulary
from wordpilot.engine.text.case import with_capital

_LEAST = 0.04  # A token that is less likely is of no use to a phrase.


def leading_words(
    by_token: Floats, vocabulary: Vocabulary, translator: Translator, prior: Distribution
) -> Distribution:
    """The last word is whole. Each token goes to the word that the prior expects it to begin."""
    by_token = by_token * translator.ends_word
    by_token /= by_token.sum() + 1e-30
    odds: dict[str, float] = {}
    spellings: dict[str, str] = {}
    for token in np.flatnonzero(by_token > _LEAST).tolist():
        text = translator.texts[token]
        if not (text[:1] == " " and text[1:].isalpha()):
            claims = {text[:1]: 1.0} if text[:1] in vocabulary.ids else {}
        else:
            claims = _claims(token, vocabulary, translator, prior)
        if claims:
            word = max(claims, key=claims.__getitem__)
            share = claims[word] / (sum(claims.values()) + 1e-30)
            odds[word] = odds.get(word, 0.0) + by_token.item(token) * share
            number = vocabulary.ids.get(word)
            if number is not None and text[1:2].isupper() and odds[word] <= by_token.item(token):
                spellings[word] = with_capital(vocabulary.spellings[number])
    listed = {vocabulary.ids[word]: each for word, each in odds.items() if word in vocabulary.ids}
    # What is left must count in the total, so it goes to a token that is never offered.
    listed[vocabulary.sentence_start] = 1 - sum(odds.values())
    unlisted = {word: each for word, each in odds.items() if word not in vocabulary.ids}
    gains = np.array([*listed.values()], np.float32)
    return Distribution(gains, np.array([*listed]), unlisted, spellings=spellings)


def _claims(
    token: int, vocabulary: Vocabulary, translator: Translator, prior: Distribution
) -> dict[str, float]:
    """Give the prior's odds of the words that begin with `token`."""
    letters = translator.texts[token][1:]
    span = vocabulary.beginning_with(letters)
    first_tokens = translator.openings[" "][0][:, span]
    numbers = span.start + np.flatnonzero((first_tokens == token).any(axis=0))
    claims = {vocabulary.tokens[number]: prior.listed.item(number) for number in numbers.tolist()}
    for word, odds in prior.unlisted.items():
        if translator.opening(" " + prior.spellings.get(word, word))[0] == token:
            claims[word] = odds
    return claims
