"""Passages in, findings out. The editor and the command line both come here.

A sentence's verdict depends on nothing but the sentence, and is kept. What depends on the document,
on word lists or on settings comes afterwards, so an edit costs one sentence and still equals a
fresh check.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import not_

from meant.check.batch import Batch
from meant.check.candidates.shortlist import propose, shortlist
from meant.check.evidence.columns import gather
from meant.check.finding import Finding
from meant.check.identifiers import misspelled_names
from meant.check.placing import place
from meant.check.preferences import Preferences
from meant.check.ranking.ranking import Ranking
from meant.check.ranking.referee import Referee
from meant.check.ranking.verdict import Judged, Verdict, verdicts
from meant.check.store import Store
from meant.prose import Passage, Prose
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.reader.reader import Reader


def judge(
    model: Model, reader: Reader | None, ranking: Ranking, sentences: Sequence[str]
) -> list[Verdict]:
    batch = Batch(model, reader, sentences)
    candidates = shortlist(batch, propose(batch))
    evidence = gather(batch, candidates, ranking.slips)
    log_odds = ranking.log_odds(evidence)
    return verdicts(batch, candidates, evidence, log_odds)


def _reraise(fault: Exception) -> None:
    raise fault


class Checker:
    def __init__(
        self, model: Model, cache: QueryCache, on_fault: Callable[[Exception], object] | None = None
    ) -> None:
        """`on_fault` is told of a sentence that had to be passed over. Its fault may quote it."""
        self.model, self.cache, self._on_fault = model, cache, on_fault or _reraise
        self._referee = Referee(model, Ranking.load("fast"), Ranking.load("deep"))
        self._fast = self._store(None, self._referee.fast)
        self.reader = None

    def check(self, prose: Prose, preferences: Preferences) -> list[Finding]:
        """Never runs the reader, but uses whatever it has read."""
        prose = replace(prose, passages=self._unhyphenated(prose.passages))
        judged = self._judged(prose.passages)
        winners = self._referee.winners(prose, judged, preferences, bool(self.reader))
        findings = [*place(prose, winners), *misspelled_names(self.model, prose, preferences)]
        return sorted(findings, key=lambda finding: finding.start)

    @property
    def reader(self) -> Reader | None:
        return self._reader

    @reader.setter
    def reader(self, reader: Reader | None) -> None:
        self._reader, self._deep = reader, reader and self._store(reader, self._referee.deep)

    def prepare(self, passages: Iterable[Passage]) -> None:
        """Optional. One large batch is much faster than many small ones."""
        self._judged(self._unhyphenated(passages))

    def read_deeply(self, passages: Iterable[Passage]) -> None:
        if deep := self._deep:
            deep.get([passage.text for passage in self._unhyphenated(passages)])

    def unread(self, prose: Prose) -> list[Passage]:
        if not (deep := self._deep):
            return []
        deep.make_room(len(prose.passages))
        pairs = zip(prose.passages, self._unhyphenated(prose.passages), strict=True)
        return [passage for passage, whole in pairs if not deep.passages.get(whole.text)]

    def _unhyphenated(self, passages: Iterable[Passage]) -> tuple[Passage, ...]:
        is_word = self.model.lexicon.accepts
        return tuple([p.unhyphenated(is_word) if p.layout.breaks_a_word else p for p in passages])

    def _store(self, reader: Reader | None, ranking: Ranking) -> Store:
        fingerprint = f"{self.model.fingerprint} {reader and reader.fingerprint} {ranking.checksum}"
        ask = partial(judge, self.model, reader, ranking)
        return Store(ask, fingerprint, self.cache, self._on_fault)

    def _judged(self, passages: Sequence[Passage]) -> list[Judged]:
        """The reader's verdict on each sentence that it has read, and the fast one on the rest."""
        texts = [passage.text for passage in passages]
        if not (deep := self._deep):
            return self._fast.get(texts)
        deep.make_room(len(texts))
        read = deep.passages.get_many(texts)
        partly_read = iter(deep.laid_over(self._fast.get(list(compress(texts, map(not_, read))))))
        return [done or next(partly_read) for done in read]
