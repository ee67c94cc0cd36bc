"""Gets the verdicts on passages: from memory, from the cache, or from the models."""

import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from operator import not_
from pathlib import Path

import meant_lm
from meant.check.memory import Memory
from meant.check.ranking.verdict import Judged, Sentence, Verdict
from meant_lm.cache import QueryCache
from meant_lm.table import ModelError
from meant_lm.tokens import sentence_spans

LONGEST_SENTENCE = 1200
_RUN = re.compile(rf"(?<!\S)\S.{{0,{LONGEST_SENTENCE}}}(?!\S)")
"""Passes over a longer stretch with no space, which is not language."""
_CHARACTERS_PER_BATCH = 100_000
_SENTENCES_PER_PASSAGE = 3
NO_VERDICT = Verdict([], [], False, False, False)

Judge = Callable[[Sequence[str]], list[Verdict]]


def sentences_of(text: str) -> Iterator[Sentence]:
    for start, end in sentence_spans(text):
        if end - start <= LONGEST_SENTENCE:
            yield start, text[start:end]
        else:
            yield from ((run.start(), run[0]) for run in _RUN.finditer(text, start, end))


class Store:
    """Memory goes by sentence too, so that an edit costs one. The cache goes by passage."""

    def __init__(
        self,
        judge: Judge,
        fingerprint: str,
        cache: QueryCache,
        on_fault: Callable[[Exception], object],
    ) -> None:
        self._judge, self._cache, self._on_fault = judge, cache, on_fault
        self._prefix = f"verdicts {_code_checksum()} {fingerprint} "
        self.passages: Memory[str, Judged] = Memory()
        self.sentences: Memory[str, Verdict] = Memory()
        self._overlaid: Memory[Judged, Judged] = Memory()

    def make_room(self, passages: int) -> None:
        self.passages.make_room(passages)
        self._overlaid.make_room(passages)
        self.sentences.make_room(passages * _SENTENCES_PER_PASSAGE)

    def get(self, texts: Sequence[str]) -> list[Judged]:
        self.make_room(len(texts))
        known = self.passages.get_many(texts)
        new = self._fetch(list(compress(texts, map(not_, known))))
        return [judged or new[text] for text, judged in zip(texts, known, strict=True)]

    def _fetch(self, texts: Sequence[str]) -> dict[str, Judged]:
        found = {}
        cut = {text: list(sentences_of(text)) for text in texts}
        for text, stored in zip(
            cut, self._cache.get_many(list(map(self._query, cut))), strict=True
        ):
            if stored:
                verdicts = list(map(Verdict.from_json, json.loads(stored)))
                found[text] = self._keep(text, Judged(cut[text], verdicts))
        new = {text: sentences for text, sentences in cut.items() if text not in found}
        verdict_on = self._verdicts({s for sentences in new.values() for _, s in sentences})
        for text, sentences in new.items():
            verdicts = [verdict_on[sentence] for _, sentence in sentences]
            found[text] = self._keep(text, Judged(sentences, verdicts))
            if not any(verdict is NO_VERDICT for verdict in verdicts):
                self._cache.put(self._query(text), json.dumps(verdicts).encode())
        return found

    def laid_over(self, others: Sequence[Judged]) -> list[Judged]:
        """The same, but for the sentences on which this store already had a verdict of its own.

        The answers are kept, since the referee knows a passage that it has seen by its identity.
        """
        pairs = zip(others, self._overlaid.get_many(others), strict=True)
        return [overlaid or self._lay_over(judged) for judged, overlaid in pairs]

    def _lay_over(self, judged: Judged) -> Judged:
        own = (self.sentences.get(sentence) for _, sentence in judged.sentences)
        verdicts = [ours or theirs for ours, theirs in zip(own, judged.verdicts, strict=True)]
        overlaid = self._overlaid[judged] = Judged(judged.sentences, verdicts)
        return overlaid

    def _keep(self, text: str, judged: Judged) -> Judged:
        for (_, sentence), verdict in zip(judged.sentences, judged.verdicts, strict=True):
            self.sentences[sentence] = verdict
        self.passages[text] = judged
        return judged

    def _query(self, text: str) -> bytes:
        return (self._prefix + text).encode(errors="surrogatepass")

    def _verdicts(self, sentences: set[str]) -> dict[str, Verdict]:
        found = {s: verdict for s in sentences if (verdict := self.sentences.get(s))}
        for batch in in_batches(sentences - found.keys()):
            found.update(zip(batch, self._judge_forgivingly(batch), strict=True))
        return found

    def _judge_forgivingly(self, sentences: list[str]) -> list[Verdict]:
        """A fault costs only the sentence that causes it."""
        try:
            return self._judge(sentences)
        except ModelError:
            raise
        except Exception as fault:
            if len(sentences) > 1:
                return [verdict for s in sentences for verdict in self._judge_forgivingly([s])]
            self._on_fault(fault)
            return [NO_VERDICT]


def in_batches(sentences: Iterable[str]) -> Iterator[list[str]]:
    """Of like length, on which the reader is fastest."""
    batch: list[str] = []
    size = 0
    for sentence in sorted(sentences, key=lambda sentence: (len(sentence), sentence)):
        batch.append(sentence)
        if (size := size + len(sentence)) >= _CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@cache
def _code_checksum() -> int:
    """Part of every query, so that an upgrade never meets an old answer."""
    packages = Path(__file__).parent, Path(meant_lm.__file__).parent
    files = sorted(path for folder in packages for path in folder.rglob("*.py"))
    return zlib.crc32(b"".join(map(Path.read_bytes, files)))
