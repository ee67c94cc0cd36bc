"""Build a model from a user's own writing, in one pass and in bounded memory.

The vocabulary is not known until the end, so each spelling gets a provisional number, and the
numbers wait on disk to be counted.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import IO

import numpy as np

from meant_lm.building.counting import count_ngrams
from meant_lm.building.usage import Usage
from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.own import OwnModel
from meant_lm.predict.slips import meant_by
from meant_lm.table import Array
from meant_lm.tokens import START, Case, tokenize
from meant_lm.vocabulary import LARGEST, RESERVED, stand_in

BUDGETS = (1_500_000, 1_500_000, 700_000, 300_000)
_TOKENS_PER_BATCH = 1_000_000
_LEAST_USES, _USES_OF_A_HABIT = 2, 4
_DWARFED = 50

Form = tuple[str, Case, str | None]
"""A token's key and case, and how it is written if it is a word inside a sentence."""


class Writing:
    """A user's text, as far as it has been read."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.words = 0
        self._spool = spool
        self._forms: defaultdict[Form, int] = defaultdict(lambda: len(self._forms))
        self._pending = array("I")
        self._batches: list[int] = []
        self._seen: set[int] = set()

    def add(self, passages: Iterable[str]) -> None:
        """A passage counts once, however often it was copied."""
        for passage in passages:
            if hash(passage) not in self._seen:
                self._seen.add(hash(passage))
                self._add(passage)

    def build(self, built_in: Model, progress: Callable[[float], object]) -> OwnModel:
        """`progress` is told what share of the work is done."""
        self._spill()
        self._seen.clear()
        usage = self._usage()
        keys = [*RESERVED, *_vocabulary(usage, built_in)]
        ids = {key: token for token, key in enumerate(keys)}
        tokens = np.array([ids.get(key) or stand_in(key, case) for key, case, _ in self._forms])
        streams = (tokens[batch] for batch in self._read_back())
        ngrams = count_ngrams(streams, len(keys), BUDGETS, progress)
        is_common = built_in.lexicon.has(built_in.lexicon.find(keys), Trait.SUGGESTED).tolist()
        return OwnModel(list(map(usage.usual_spelling, keys, is_common)), ngrams)

    def _add(self, passage: str) -> None:
        forms, append, opens = self._forms, self._pending.append, True
        for start, end, key, case in tokenize(passage):
            is_word = case != Case.NOT_A_WORD
            append(forms[key, case, passage[start:end] if is_word and not opens else None])
            self.words += is_word
            opens = key == START or (opens and not is_word)
        if len(self._pending) >= _TOKENS_PER_BATCH:
            self._spill()

    def _spill(self) -> None:
        if self._pending:
            self._spool.write(self._pending)
            self._batches.append(len(self._pending))
            del self._pending[:]

    def _read_back(self) -> Iterator[Array]:
        self._spool.seek(0)
        for length in self._batches:
            yield np.frombuffer(self._spool.read(length * self._pending.itemsize), np.uintc)

    def _usage(self) -> Usage:
        usage = Usage()
        uses = np.zeros(len(self._forms), np.int64)
        for batch in self._read_back():
            uses += np.bincount(batch, minlength=len(uses))
        for (key, case, spelling), count in zip(self._forms, uses.tolist(), strict=True):
            usage.counts[key] += count
            if case != Case.NOT_A_WORD:
                usage.spellings[key][(spelling or key).replace("’", "'")] += count * bool(spelling)
        return usage


def _vocabulary(usage: Usage, built_in: Model) -> list[str]:
    """Commonest first. The checker accepts all of these, so the writer's slips must stay out."""
    lexicon, counts = built_in.lexicon, usage.counts
    keys = [key for key, _ in counts.most_common(2 * LARGEST) if key not in RESERVED]
    entries = lexicon.find(keys)
    known = lexicon.has(entries, Trait.ACCEPTED).tolist()
    misspelled = lexicon.has(entries, Trait.MISSPELLING).tolist()
    new = [
        key
        for key, is_known, is_misspelled in zip(keys, known, misspelled, strict=True)
        if key in usage.spellings and not (is_known or is_misspelled) and counts[key] >= _LEAST_USES
    ]
    meant = {key: meant_by(built_in, usage.usual_spelling(key, False)) for key in new}
    terms = {key for key in new if _is_term(key, meant[key], counts)}
    return [
        key
        for key, is_known in zip(keys, known, strict=True)
        if is_known or key in terms or key not in usage.spellings
    ][: LARGEST - 1 - len(RESERVED)]


def _is_term(key: str, meant: str | None, counts: Counter[str]) -> bool:
    """A slip is scarce beside the word that was meant. A term of the field need not be."""
    if meant is None:
        return True
    uses_of_meant = min(counts[word] for word in meant.split())
    return counts[key] >= max(_USES_OF_A_HABIT, uses_of_meant / _DWARFED)
