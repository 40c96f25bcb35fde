"""Learn texts a part at a time, and the lines of files only once."""

import json
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from hashlib import blake2s
from itertools import chain, compress, islice, starmap, zip_longest
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from wordpilot.engine.base.heap import seldom_collecting
from wordpilot.engine.corpus.withheld import learnable
from wordpilot.engine.personal import sentences
from wordpilot.engine.personal.counts import MISSPELLED
from wordpilot.engine.personal.errands import Errands
from wordpilot.engine.personal.exclusions import Exclusions
from wordpilot.engine.personal.lessons import Paragraph, Reader
from wordpilot.engine.personal.store import Store
from wordpilot.engine.personal.teaching import teach
from wordpilot.engine.personal.verdicts import Verdicts
from wordpilot.engine.personal.word_rows import pack_if_due
from wordpilot.engine.spelling.lexicon import Lexicon
from wordpilot.engine.text.parts import PART, in_parts
from wordpilot.engine.text.words import SENTENCE_START, UNKNOWN, is_word

_FEW_LINES = 5
# In characters. Less is learned before a second process has started.
_WORTH_HELP = 400_000

_Item = TypeVar("_Item")
_Part = tuple[Path, str]
_Batch = list[tuple[Path, Iterator[Paragraph]]]


class Teacher:
    def __init__(self, store: Store, exclusions: Exclusions) -> None:
        self._store = store
        self._added, self._errands = exclusions.choices.added, Errands(exclusions.lexicon)
        self._verdicts = Verdicts(self._errands)
        self._reader = Reader(exclusions, self._verdicts)

    def learn(self, text: str, instead_of: str, uncut: str = "") -> None:
        """`uncut` is the text with a last word that may be half typed. Only its sentences count."""
        earlier = in_parts([instead_of])
        with closing(self._read_ahead((Path(), part) for part in in_parts([text]))) as batches:
            for batch, part in zip_longest(batches, earlier):
                new = [line for _, lines in batch or () for line in lines]
                if uncut:
                    new = [Paragraph(each.tokens, []) for each in new]
                    new += map(_only_sentences, self._read(uncut))
                self._teach(new, [*self._read(part or "")], [])

    def learn_once(self, parts: Iterable[_Part]) -> Counter[Path]:
        """Learn the lines that were not learned this way before. Count each file's new words."""
        words: Counter[Path] = Counter()
        of_this_run: set[int] = set()
        with closing(self._read_ahead(parts)) as batches:
            for batch in batches:
                words += self._teach_once(batch, of_this_run)
        self._store.read(pack_if_due)
        return words

    def _teach_once(self, batch: _Batch, of_this_run: set[int]) -> Counter[Path]:
        words: Counter[Path] = Counter()
        texts = [(path, [(_digest(line), line) for line in lines]) for path, lines in batch]
        digests = [digest for _, lines in texts for digest, _ in lines]
        known = self._store.read(partial(_known, digests)) or set()
        new: list[Paragraph] = []
        for path, lines in texts:
            fresh = [line for digest, line in lines if digest not in known]
            # Two days' notes may share a line. Two copies of a letter share most.
            if len(lines) - len(fresh) <= max(len(fresh), _FEW_LINES):
                new += [_only_sentences(n) for digest, n in lines if digest in of_this_run]
            of_this_run.update(digest for digest, _ in lines if digest not in known)
            known.update(digest for digest, _ in lines)
            tokens = Counter(chain.from_iterable(line.tokens for line in fresh))
            words[path] += sum(compress(tokens.values(), map(is_word, tokens)))
            new += fresh
        self._teach(new, [], digests)
        return words

    def _read(self, text: str) -> Iterator[Paragraph]:
        return self._reader.paragraphs(text, learnable(text, self._errands.lexicon))

    def _read_ahead(self, parts: Iterable[_Part]) -> Generator[_Batch]:
        """While a batch is stored, the next is judged, and the third searched for secrets."""

        def search(batch: list[_Part]) -> tuple[list[_Part], Callable[[], list[str]]]:
            texts = [part for _, part in batch]
            if sum(map(len, texts)) >= _WORTH_HELP:
                self._errands.call_helper()
            return batch, self._errands.add(partial(_learnable, texts))

        def read(batch: list[_Part], safe_texts: Callable[[], list[str]]) -> _Batch:
            texts = zip(batch, safe_texts(), strict=True)
            return [(path, self._reader.paragraphs(part, safe)) for (path, part), safe in texts]

        try:
            with seldom_collecting():
                yield from _one_ahead(starmap(read, _one_ahead(map(search, _batches(parts)))))
        finally:
            self._errands.dismiss_helper()

    def merge_sentences(self, repeated: Mapping[str, int]) -> None:
        """Take in an export's sentences, except those that would not be learned here."""
        read = ((self._read(text), uses) for text, uses in repeated.items())
        safe = {text: uses for lines, uses in read for line in lines for text in line.sentences}
        self._store.change(lambda database: sentences.merge(database, safe))

    def unlearn_misread(self, misread: Iterable[str], right: Iterable[str]) -> None:
        """Take back what `learn_once` learned of a text's parts, where they differ from `right`."""
        kept = {_digest(line) for part in right for line in self._read(part)}
        for part in misread:
            lines = {_digest(line): line for line in self._read(part)}
            if known := self._store.read(partial(_known, list(lines.keys() - kept))):
                self._teach([], [lines[each] for each in known], [], known)

    def _teach(
        self,
        new: list[Paragraph],
        old: list[Paragraph],
        digests: list[int],
        withdrawn_digests: Iterable[int] = (),
    ) -> None:
        lines, withdrawn = ([each.tokens for each in side] for side in (new, old))
        said, unsaid = ([text for each in side for text in each.sentences] for side in (new, old))

        def change(database: Connection) -> bool:
            database.executemany("INSERT OR IGNORE INTO lines VALUES (?)", zip(digests))
            database.executemany("DELETE FROM lines WHERE digest = ?", zip(withdrawn_digests))
            # Files are packed after the last of them.
            is_gone = teach(
                database, self._verdicts, self._added, lines, withdrawn, pack=not digests
            )
            return sentences.count(database, said, unsaid) or is_gone

        has_words = said or any(
            is_word(token) or token == MISSPELLED for token in chain(*lines, *withdrawn)
        )
        if has_words and new != old and self._store.change(change):
            self._store.scrub()


def _only_sentences(line: Paragraph) -> Paragraph:
    return Paragraph([SENTENCE_START], line.sentences)


def _digest(line: Paragraph) -> int:
    """A hash of the raw line could give its password away."""
    text = " ".join(line.tokens).replace(MISSPELLED, UNKNOWN)
    return int.from_bytes(blake2s(text.encode(), digest_size=7).digest())


def _known(digests: list[int], database: Connection) -> set[int]:
    query = "SELECT digest FROM lines WHERE digest IN (SELECT value FROM json_each(?))"
    return {digest for (digest,) in database.execute(query, (json.dumps(digests),))}


def _learnable(texts: list[str], lexicon: Lexicon) -> list[str]:
    return [learnable(text, lexicon) for text in texts]


def _one_ahead(items: Iterator[_Item]) -> Iterator[_Item]:
    held = [*islice(items, 1)]
    while held:
        held += islice(items, 1)
        yield held.pop(0)


def _batches(parts: Iterable[_Part]) -> Iterator[list[_Part]]:
    """Put short texts together: each change rewrites the rows of all the common words."""
    batch: list[_Part] = []
    size = 0
    for path, part in parts:
        if batch and size + len(part) > PART:
            yield batch
            batch, size = [], 0
        batch.append((path, part))
        size += len(part)
    yield batch
