"""Run the checker's evidence over labelled documents, and label each candidate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fitting.examples import Document, Error, Example
from meant.check import document as whole_document
from meant.check.evidence import Evidence
from meant.check.rewording import Rewording
from meant.prose import Passage
from meant_lm.table import Array
from meant_lm.tokens import fold

Cut = Callable[[str], list[tuple[int, str]]]
Gather = Callable[[Sequence[str]], list[Evidence]]

FAR, NEAR = -2, -1
_NEARNESS = 12


@dataclass(frozen=True)
class Sample:
    """One piece of text."""

    origin: str
    document: str
    text: str
    evidence: Evidence
    errors: tuple[Error, ...]
    """Those of its example that begin in this piece."""
    mends: Array
    """For each candidate, the index of the error that it mends, or NEAR one, or FAR from any."""
    alone: Array
    in_document: Array
    """The document's answers, as if the paragraph stood alone, and as it is."""


def samples_of(document: Document, cut: Cut, gather: Gather) -> Iterator[Sample]:
    found = [
        (example, passage, offset, text)
        for example in document.examples
        for passage in example.read().passages
        for offset, text in cut(passage.text)
    ]
    if not found:
        return
    gathered = gather([text for *_, text in found])
    by_passage: dict[int, list[Array]] = {}
    for (_, passage, _, _), evidence in zip(found, gathered, strict=True):
        by_passage.setdefault(id(passage), []).append(evidence.contents)
    questions = np.concatenate([evidence.questions for evidence in gathered])
    answers = whole_document.answers(np.concatenate([e.contents for e in gathered]), questions)
    in_document = np.split(answers, np.cumsum([len(e.slips) for e in gathered])[:-1])
    for (example, passage, offset, text), evidence, whole in zip(
        found, gathered, in_document, strict=True
    ):
        start, end = passage.span(offset, offset + len(text))
        errors = tuple(error for error in example.errors if start <= error.start <= end)
        mends = [_mends(example, errors, passage, offset, each) for each in evidence.rewordings]
        alone = whole_document.answers(np.concatenate(by_passage[id(passage)]), evidence.questions)
        yield Sample(
            *(document.origin, document.name, text, evidence, errors),
            *(np.array(mends, int), alone, whole),
        )


def _mends(
    example: Example, errors: Sequence[Error], passage: Passage, offset: int, rewording: Rewording
) -> int:
    if not errors:
        return FAR
    low, high = offset + rewording.start, offset + rewording.end
    start, end = passage.span(low, high)
    verdict = FAR
    for number, error in enumerate(errors):
        if start < error.end + _NEARNESS and error.start - _NEARNESS < end:
            fix = passage.rewrite(example.source, low, high, rewording.text)
            ours = _applied(example.source, start, end, fix)
            if ours == _applied(example.source, error.start, error.end, error.fix):
                return number
            verdict = NEAR
    return verdict


def _applied(source: str, start: int, end: int, fix: str) -> list[str]:
    return fold(source[:start] + fix + source[end:]).split()
