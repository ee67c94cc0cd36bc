"""Passages in, findings out. The editor and the command line both come here.

Evidence is gathered piece by piece and kept. What depends on the whole document, on word lists or
on settings is applied afterwards, so an edit rechecks one piece and still equals a fresh check.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np

from meant.check import document
from meant.check.accepted import Accepted, folded
from meant.check.evidence import Evidence
from meant.check.finding import Finding
from meant.check.gathering import Gatherer, gather
from meant.check.house_style import house_style_marks
from meant.check.marks import Mark, Ranking
from meant.check.memory import Memory
from meant.check.pieces import pieces, sentences
from meant.check.placing import Placer
from meant.check.preferences import Preferences
from meant.check.scorer import load_scorer
from meant.prose import Passage, Prose
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.table import Array

if TYPE_CHECKING:
    from meant_lm.deep.model import DeepModel

_EAGERNESS = {"low": -1.2, "normal": 0.0, "high": 1.2}


@dataclass(slots=True)
class _Piece:
    passage: Passage
    offset: int
    text: str
    evidence: Evidence
    scorer: str
    marks: Sequence[Mark] = ()


class Checker:
    def __init__(self, model: Model, cache: QueryCache, deep: "DeepModel | None" = None) -> None:
        self.model, self.cache = model, cache
        self._built_in = Gatherer(partial(gather, model), model.fingerprint, cache)
        self._verdicts: Memory[tuple[object, ...], Sequence[Mark]] = Memory()
        self.deep = deep

    @property
    def deep(self) -> "DeepModel | None":
        return self._deep

    @deep.setter
    def deep(self, deep: "DeepModel | None") -> None:
        self._deep, self._deeply = deep, None
        if deep:
            from meant.check.deep.gathering import gather_deeply

            ask = partial(gather_deeply, self.model, deep)
            self._deeply = Gatherer(ask, self.model.fingerprint + deep.fingerprint, self.cache)

    def prepare(self, passages: Iterable[Passage]) -> None:
        """Optional. One large batch is much faster than many small ones."""
        self._built_in.get([text for passage in passages for _, text in pieces(passage.text)])

    def read_deeply(self, passages: Iterable[Passage]) -> None:
        if deeply := self._deeply:
            deeply.get([text for passage in passages for _, text in sentences(passage.text)])

    def unread(self, prose: Prose) -> list[Passage]:
        """The passages that the deep model has yet to read."""
        if not (deeply := self._deeply):
            return []
        cut = [(passage, sentences(passage.text)) for passage in prose.passages]
        deeply.make_room(sum(len(some) for _, some in cut))
        return [passage for passage, some in cut if not all(deeply.recall(s) for _, s in some)]

    def check(self, prose: Prose, preferences: Preferences) -> list[Finding]:
        """Runs no deep inference, but uses whatever has been read deeply."""
        found = self._pieces(prose.passages)
        if found:
            self._judge(found, prose, preferences)
        placer = Placer(prose)
        findings = (
            placer.place(piece.passage, piece.offset, mark)
            for piece in found
            for mark in piece.marks
        )
        return sorted(filter(None, findings), key=lambda finding: finding.start)

    def _pieces(self, passages: Sequence[Passage]) -> list[_Piece]:
        read, unread = [], []
        for passage in passages:
            if some := self._read_deeply(passage):
                read += some
            else:
                unread += [(passage, *piece) for piece in pieces(passage.text)]
        gathered = zip(unread, self._built_in.get([text for _, _, text in unread]), strict=True)
        return read + [_Piece(*piece, evidence, "built-in") for piece, evidence in gathered]

    def _read_deeply(self, passage: Passage) -> list[_Piece]:
        if not (deeply := self._deeply):
            return []
        read = []
        for offset, text in sentences(passage.text):
            if (evidence := deeply.recall(text)) is None:
                return []
            read.append(_Piece(passage, offset, text, evidence, "deep"))
        return read

    def _judge(self, found: list[_Piece], prose: Prose, preferences: Preferences) -> None:
        """Give each piece its marks. Only new evidence or new answers need the trees."""
        listed = folded(preferences.accepted)
        if prose.words:
            listed = listed | folded(prose.words)
        accepted = Accepted(self.model, listed, folded(prose.identifiers))
        self._verdicts.make_room(len(found))
        # Identifiers change with most edits of a source file, and matter only to unknown words.
        choices = preferences, prose.words
        fresh: dict[str, list[tuple[_Piece, Array, tuple[object, ...]]]] = {}
        for piece, answers in zip(found, _answers(found), strict=True):
            identifiers = prose.identifiers if piece.evidence.unknown else None
            key: tuple[object, ...] = (
                piece.text,
                piece.scorer,
                answers.tobytes(),
                choices,
                identifiers,
            )
            if (marks := self._verdicts.get(key)) is None:
                fresh.setdefault(piece.scorer, []).append((piece, answers, key))
            else:
                piece.marks = marks
        for name, rows in fresh.items():
            scorer = load_scorer(name)
            asked = [(piece.evidence, answers) for piece, answers, _ in rows if len(answers)]
            odds = iter(scorer.log_odds(asked).tolist() if asked else ())
            for piece, answers, key in rows:
                eagerness = _EAGERNESS[preferences.sensitivity]
                ranking = Ranking(piece.text, piece.evidence, scorer, accepted, eagerness)
                chosen = list(house_style_marks(piece.text, preferences, accepted))
                piece.marks = self._verdicts[key] = chosen + [
                    mark
                    for mark in ranking.marks([next(odds) for _ in range(len(answers))])
                    if not any(mark.overlaps(other.start, other.end) for other in chosen)
                ]


def _answers(found: Sequence[_Piece]) -> Iterator[Array]:
    answers = document.answers(
        np.concatenate([piece.evidence.contents for piece in found]),
        np.concatenate([piece.evidence.questions for piece in found]),
    )
    ends = accumulate((len(piece.evidence.slips) for piece in found), initial=0)
    return (answers[low:high] for low, high in pairwise(ends))
