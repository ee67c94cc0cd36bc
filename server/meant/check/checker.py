"""Passages in, findings out. The editor and the command line both come here.

Evidence is gathered piece by piece and kept. What depends on the whole document, on word lists or
on settings is applied afterwards, so an edit rechecks one piece and still equals a fresh check.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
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
from meant.check.house_style import has_house_style, house_style_marks
from meant.check.marks import Mark, Ranking
from meant.check.memory import Memory
from meant.check.pieces import pieces, sentences
from meant.check.placing import Placer
from meant.check.preferences import Preferences
from meant.check.scorer import Scorer, load_scorer
from meant.prose import Passage, Prose
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.reader.reader import Reader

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


_Question = tuple[_Piece, bytes, Hashable]
"""A piece, the document's answers for it, and the key of its verdict."""


class Checker:
    def __init__(
        self,
        model: Model,
        cache: QueryCache,
        deep: "DeepModel | None" = None,
        on_fault: Callable[[Exception], object] | None = None,
    ) -> None:
        self.reader: Reader | None = None
        self.model, self.cache = model, cache
        self._built_in = Gatherer(partial(gather, model), model.fingerprint, cache)
        self._verdicts: Memory[Hashable, Sequence[Mark]] = Memory()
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
            if self._deeply and (some := self._read_deeply(passage)):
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
        self._verdicts.make_room(len(found))
        choices, is_strict = hash((preferences, prose.words)), has_house_style(preferences)
        fresh: defaultdict[str, list[_Question]] = defaultdict(list)
        for piece, answers in zip(found, _answers(found), strict=True):
            if answers or piece.evidence.unknown or is_strict:
                # Identifiers change with most edits of a source file, and matter to few pieces.
                identifiers = prose.identifiers if piece.evidence.unknown else None
                key = piece.text, piece.scorer, answers, choices, identifiers
                if (marks := self._verdicts.get(key)) is None:
                    fresh[piece.scorer].append((piece, answers, key))
                else:
                    piece.marks = marks
        listed = folded(preferences.accepted | prose.words if prose.words else preferences.accepted)
        accepted = Accepted(self.model, listed, folded(prose.identifiers))
        for name, questions in fresh.items():
            self._rank(load_scorer(name), questions, preferences, accepted)

    def _rank(
        self,
        scorer: Scorer,
        questions: list[_Question],
        preferences: Preferences,
        accepted: Accepted,
    ) -> None:
        asked = [
            (piece.evidence, np.frombuffer(answers, np.uint8).reshape(-1, len(document.COLUMNS)))
            for piece, answers, _ in questions
            if answers
        ]
        odds = iter(scorer.log_odds(asked).tolist() if asked else ())
        eagerness = _EAGERNESS[preferences.sensitivity]
        for piece, _, key in questions:
            ranking = Ranking(piece.text, piece.evidence, scorer, accepted, eagerness)
            chosen = list(house_style_marks(piece.text, preferences, accepted))
            piece.marks = self._verdicts[key] = chosen + [
                mark
                for mark in ranking.marks([next(odds) for _ in piece.evidence.slips])
                if not any(mark.overlaps(other.start, other.end) for other in chosen)
            ]


def _answers(found: Sequence[_Piece]) -> Iterator[bytes]:
    contents = np.concatenate([piece.evidence.contents for piece in found])
    questions = [piece.evidence.questions for piece in found]
    answers = document.answers(contents, np.concatenate(questions)).tobytes()
    ends = accumulate((some.size for some in questions), initial=0)
    return (answers[low:high] for low, high in pairwise(ends))
