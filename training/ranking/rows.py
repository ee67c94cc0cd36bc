"""Runs the checker's own steps over labelled documents, and labels each candidate."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates
from meant.check.candidates.shortlist import propose, shortlist
from meant.check.candidates.wording import Wording, wordings
from meant.check.evidence.columns import Evidence, gather
from meant.check.ranking.ranking import as_table
from meant.check.ranking.verdict import Verdict, verdicts
from meant.check.store import in_batches, sentences_of
from meant.prose import Passage
from meant_lm.model import Model
from meant_lm.reader.reader import Reader
from meant_lm.table import Array
from meant_lm.tokens import fold
from training.material import Mend
from training.ranking.labelled import Labelled, Origin

FOLDS = 5
RIGHT, NEAR, UNSURE, FAR = range(4)
"""A candidate mends an error, is beside one, is on a doubtful place, or is on correct text."""
_NEARNESS = 2


class Site(NamedTuple):
    """Where a sentence stands."""

    document: Labelled
    passage: Passage
    offset: int


@dataclass(frozen=True)
class Rows:
    names: list[str]
    table: Array
    label: Array
    origin: Array
    fold: Array
    steps: list[tuple[Batch, Candidates, Evidence]]

    def column(self, name: str) -> Array:
        return self.table[:, self.names.index(name)]

    def verdicts(self, log_odds: Array) -> dict[str, Verdict]:
        """On each sentence, given the odds of each row."""
        ends = np.cumsum([len(candidates) for _, candidates, _ in self.steps])
        return {
            sentence: verdict
            for step, odds in zip(self.steps, np.split(log_odds, ends[:-1]), strict=True)
            for sentence, verdict in zip(step[0].sentences, verdicts(*step, odds), strict=True)
        }


def folds_of(documents: Sequence[Labelled]) -> dict[str, int]:
    """The few whole projects are dealt out in turn, so that every fold has some."""
    wild = sorted({document.project for document in documents if document.origin is Origin.WILD})
    folds = {each.project: zlib.crc32(each.project.encode()) % FOLDS for each in documents}
    return folds | {project: number % FOLDS for number, project in enumerate(wild)}


def rows_of(
    documents: Sequence[Labelled], model: Model, reader: Reader | None, slips: Mapping[str, int]
) -> Rows:
    sites = dict(site for document in reversed(documents) for site in _sites(document))
    folds, steps, facts = folds_of(documents), [], []
    for sentences in in_batches(sites):
        batch = Batch(model, reader, sentences)
        candidates = shortlist(batch, propose(batch))
        steps.append((batch, candidates, gather(batch, candidates, slips)))
        numbers = batch.sentence[candidates.place].tolist()
        for number, wording in zip(numbers, wordings(batch, candidates), strict=True):
            site = sites[sentences[number]]
            facts.append(
                (_label(site, wording), site.document.origin.value, folds[site.document.project])
            )
        # These are large, and no longer needed.
        batch.doubts = None
        del batch.slots
    names = list(steps[0][2])
    table = np.concatenate([as_table(evidence, names) for *_, evidence in steps])
    label, origin, fold = np.array(facts).T
    return Rows(names, table, label, origin, fold, steps)


def touches(start: int, end: int, mend: Mend, slack: int = 1) -> bool:
    return start <= mend.end + slack and mend.start <= end + slack


def _sites(document: Labelled) -> Iterator[tuple[str, Site]]:
    """Of a mended paragraph, only the sentences with an error are worth the reader's time."""
    is_whole = document.origin not in (Origin.COMMITS, Origin.PLANTED)
    for passage in document.prose.passages:
        for offset, sentence in sentences_of(passage.text):
            span = passage.span(offset, offset + len(sentence))
            if is_whole or any(touches(*span, error, 0) for error in document.errors):
                yield sentence, Site(document, passage, offset)


def _label(site: Site, wording: Wording) -> int:
    (document, passage, offset), source = site, site.document.prose.source
    low, high = offset + wording.start, offset + wording.end
    start, end = passage.span(low, high)
    near = [error for error in document.errors if touches(start, end, error, _NEARNESS)]
    for error in near:
        first, last = max(0, min(start, error.start) - 20), max(end, error.end) + 20
        ours = (
            source[first:start]
            + passage.rewrite(source, low, high, wording.text)
            + source[end:last]
        )
        theirs = source[first : error.start] + error.fix + source[error.end : last]
        if fold(ours).split() == fold(theirs).split():
            return RIGHT
    if near:
        return NEAR
    return UNSURE if any(touches(start, end, mend) for mend in document.unsure) else FAR
