"""The tuned numbers of prediction. Pass others to `Assistant` to try or refit them."""

from dataclasses import dataclass, field

from wordpilot.engine.neural.weights import NeuralWeights
from wordpilot.engine.personal.document import DocumentWeights
from wordpilot.engine.personal.history import HistoryWeights
from wordpilot.engine.personal.routes import RecallWeights
from wordpilot.engine.topic.weights import TopicWeights


@dataclass(frozen=True, slots=True)
class PhraseWeights:
    # The keys that a further word or a mark saves. Its own chip might have held a phrase too.
    word_keys: float = 0.95
    mark_keys: float = 1.0
    # Before a letter is typed, it is worth so many keys more to see the wanted word at all.
    sight: float = 1.7
    # What is less likely than this is not carried on. The neural model leaves less time.
    least_stem: float = 0.05
    least_beside_neural: float = 0.1
    # A word that was typed past makes way sooner than it does among single words.
    word_passed_over: float = 0.06
    # For a phrase that was on a chip, unless its word was there too and is still this likely.
    passed_over: float = 0.08
    overlooked: float = 0.9


@dataclass(frozen=True, slots=True)
class Weights:
    document: DocumentWeights = field(default_factory=DocumentWeights)
    history: HistoryWeights = field(default_factory=HistoryWeights)
    neural: NeuralWeights = field(default_factory=NeuralWeights)
    recall: RecallWeights = field(default_factory=RecallWeights)
    phrases: PhraseWeights = field(default_factory=PhraseWeights)
    topic: TopicWeights = field(default_factory=TopicWeights)

    # The mixer: each source's weight beside the prior.
    neural_share: float = 0.9
    phrases_beside_neural: float = 0.4
    compound_endings: float = 4.0
    question_mark: float = 0.85  # the share of the full stop's odds that it takes

    # Candidates. A word's score grows by this power of the keys that it would save.
    length_bonus: float = 0.2
    # People often type a name without its capital, and now and then give one to any word.
    name_in_lower_case: float = 0.25
    stray_capital: float = 0.03
    # Corrections are sought if the words that begin as typed are this unlikely.
    surprising: float = 1e-4
    least_correction: float = 0.006  # beside those words
    missed_space: float = 0.01
    digraph: float = 0.5  # for a word with "œ" where "oe" was typed, and the like
    new_elision: float = 0.1  # for a word after "l'", where the tables lack the two together
    likeliest_new_elision: float = 1e-6  # they would have any that is commoner
    unforeseen: float = 5e-5  # the odds that some letters begin a word which no source has

    # The selector. People overlook chips, so a word that they typed past is demoted and not
    # banned. One that holds over three quarters of the probability stays among the three best.
    passed_over: float = 0.12
    # For a word that needs an apostrophe or accent which was not typed, or lacks one that was.
    mark_left_out: float = 0.2
    wrong_mark: float = 0.003
    # For a word that is typed in full, and would only gain a capital, or such a mark.
    only_case: float = 0.5
    only_marks: float = 0.6

    # Casing: how often a word has a capital, given how the writer last wrote it.
    written_with_capital: float = 0.8
    written_without_capital: float = 0.1
    name: float = 0.8  # a word that has a capital this often is a name
