"""Choose the one short meaning to show for a word, and keep from a child what is not fit."""

import re
from functools import cache

from wordpilot.engine.language.blocklist import Blocklist
from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.meanings import wordnet
from wordpilot.engine.meanings.hints import Meaning, hints
from wordpilot.engine.meanings.wordnet import Sense, Synset
from wordpilot.engine.text.lists import RESOURCES, read_list
from wordpilot.engine.text.words import fold

# WordNet's synsets for disparagement, ethnic slurs, obscenity and slang.
_UNFIT_USAGES = {"06717170", "06718862", "07124340", "07157273"}
_LONGEST_TEXT = 110
# WordNet takes a lone letter for a symbol or a unit.
_FEWEST_LETTERS = 2
# A form's own sense, as "building" has, counts so many times more than its stem's.
_OWN_WEIGHT = 4
_ASIDE = re.compile(r"\s*\([^()]*\)")
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")


def look_up(word: str, pack: LanguagePack, *, is_name: bool = False) -> Meaning | None:
    """A name, such as "John", does not get the meaning of the word that it looks like."""
    folded = fold(word)
    if hint := hints().get(folded):
        return hint
    folded = folded.removesuffix("'s").replace(" ", "_")
    if len(folded) < _FEWEST_LETTERS or not _is_fit(folded, pack, "unfit-meanings.txt"):
        return None

    def likelihood(sense: Sense) -> tuple[int, bool, int]:
        is_own = sense.lemma == folded
        return sense.uses * (_OWN_WEIGHT if is_own else 1), is_own, -sense.rank

    for sense in sorted(wordnet.senses(folded), key=likelihood, reverse=True):
        synset = wordnet.synset(sense)
        lemma = next((each for each in synset.words if each.lower() == sense.lemma), "")
        if is_name and synset.is_person and sense.uses == 0:
            return None
        if lemma and lemma.islower() != is_name and not synset.usages & _UNFIT_USAGES:
            # If the usual sense is unfit, a rare one in its place would only mislead.
            return _meaning(lemma.replace("_", " "), folded, synset, pack)
    return None


def _meaning(lemma: str, form: str, synset: Synset, pack: LanguagePack) -> Meaning | None:
    text = _ASIDE.sub("", synset.definition).partition(";")[0].strip(" ,:").replace("`", "'")
    if not text or not _is_fit(f"{lemma} {text}", pack, "unfit-meanings.txt"):
        return None
    if any(map(pack.blocklist.blocks, synset.words)):
        return None
    if len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT].rpartition(" ")[0] + "…"
    # Many examples show another word of the synset.
    shows_word = re.compile(rf"(?i)\b({re.escape(form)}|{re.escape(lemma.removesuffix('e'))})")
    examples = (
        example.replace("`", "'")
        for example in synset.examples
        if len(example) <= _LONGEST_TEXT
        and shows_word.search(example)
        and _is_fit(example, pack, "unfit-meanings.txt", "unfit-examples.txt")
    )
    return Meaning(lemma, text, next(examples, ""))


def _is_fit(text: str, pack: LanguagePack, *lists: str) -> bool:
    words, unfit = ["<s>", *_WORD.findall(text.lower())], _unfit(*lists)
    return not any(
        pack.blocklist.blocks(word, words[place - 1])
        or unfit.blocks(word, words[place - 1])
        or pack.harm.is_sensitive(word)
        or word in pack.harm.after(words[:place])
        for place, word in enumerate(words[1:], 1)
    )


@cache
def _unfit(*lists: str) -> Blocklist:
    return Blocklist(read_list(*(RESOURCES / name for name in lists)))
