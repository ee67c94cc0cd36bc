"""One ranking for a piece: its candidates compete, and the winners become marks."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from meant.check.accepted import Accepted
from meant.check.evidence import Evidence
from meant.check.finding import Kind
from meant.check.rewording import Rewording, with_capitals_of
from meant.check.scorer import Scorer
from meant_lm.tokens import fold

_MOST_FIXES = 5
_LEAST_SHARE_IF_KNOWN = 0.03
_CERTAIN_SHARE = 0.97
_LISTED_FIX_SHARE = 0.8


@dataclass(frozen=True, slots=True)
class Mark:
    """A finding that is not yet placed in a document."""

    start: int
    end: int
    kind: Kind
    score: float
    fixes: tuple[tuple[str, float], ...] = ()
    """Each with its share."""
    unknown_word: str | None = None
    certain: bool = False

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


@dataclass(frozen=True)
class Ranking:
    text: str
    evidence: Evidence
    scorer: Scorer
    accepted: Accepted
    eagerness: float
    """Added to the log odds of every candidate."""

    def marks(self, log_odds: Sequence[float]) -> list[Mark]:
        unknown = {(start, end): hint for start, end, hint in self.evidence.unknown}
        vouched = {span for span in unknown if self.accepted.is_word(self._key(*span))}
        ranked = [
            (odds, rewording)
            for odds, rewording in zip(log_odds, self.evidence.rewordings, strict=True)
            if not self._changes_their_word(rewording, vouched)
        ]
        ranked.sort(key=lambda pair: -pair[0])
        marks: list[Mark] = []
        for odds, best in ranked:
            if odds + self.eagerness < self.scorer.warning:
                break
            span = best.start, best.end
            # One slip makes its neighbours look odd too.
            margin = 0 if span in unknown or best.kind == Kind.DOUBLED_WORD else 2
            if not any(mark.overlaps(best.start - margin, best.end + margin) for mark in marks):
                marks.append(self._mark(Kind(best.kind), *span, ranked, span in unknown))
        for (start, end), hint in unknown.items():
            if hint and (start, end) not in vouched and not _overlaps(marks, start, end):
                marks.append(self._mark(Kind.UNKNOWN_WORD, start, end, ranked, is_unknown=True))
        return list(map(self._with_their_fix, marks))

    def _key(self, start: int, end: int) -> str:
        return fold(self.text[start:end])

    def _changes_their_word(self, rewording: Rewording, vouched: set[tuple[int, int]]) -> bool:
        if rewording.kind == Kind.DOUBLED_WORD or not (vouched or self.accepted.listed):
            return False
        gone = set(self._key(*rewording[:2]).split()) - set(fold(rewording.text).split())
        theirs = {self._key(*span) for span in vouched}
        return any(key in theirs or self.accepted.is_listed(key) for key in gone)

    def _mark(
        self,
        kind: Kind,
        start: int,
        end: int,
        ranked: list[tuple[float, Rewording]],
        is_unknown: bool,
    ) -> Mark:
        inside = [pair for pair in ranked if start <= pair[1].start and pair[1].end <= end]
        odds = inside[0][0] if inside else -20
        fixes = list(self._fixes(start, end, inside, is_unknown))[:_MOST_FIXES]
        score = self.scorer.error_score(odds + self.eagerness)
        if kind == Kind.UNKNOWN_WORD:
            score = min(score, 0.99)
        typed = self.text[start:end]
        certain = is_unknown and odds >= self.scorer.certain and fixes[0][1] >= _CERTAIN_SHARE
        word = typed.replace("’", "'") if is_unknown else None
        return Mark(
            start, end, kind, math.floor(score * 100) / 100 or 0.01, tuple(fixes), word, certain
        )

    def _fixes(
        self, start: int, end: int, inside: list[tuple[float, Rewording]], is_unknown: bool
    ) -> Iterator[tuple[str, float]]:
        chances: dict[str, float] = {}
        for odds, (low, high, text, _) in inside:
            fix = self.text[start:low] + text + self.text[high:end]
            chances.setdefault(fix, 1 / (1 + math.exp(-odds)))
        whole = max(1, sum(chances.values()))
        for rank, (fix, chance) in enumerate(chances.items()):
            if not rank or is_unknown or chance / whole >= _LEAST_SHARE_IF_KNOWN:
                yield fix, round(chance / whole, 3)

    def _with_their_fix(self, mark: Mark) -> Mark:
        if mark.unknown_word is None:
            return mark
        rival = mark.fixes[0][0] if mark.fixes else None
        theirs = self.accepted.fix_for(fold(mark.unknown_word), rival)
        if theirs is None or (rival and fold(rival) == fold(theirs)):
            return mark
        first = with_capitals_of(mark.unknown_word, theirs), _LISTED_FIX_SHARE
        others = ((fix, share * (1 - first[1])) for fix, share in mark.fixes if fix != first[0])
        fixes = (first, *others)[:_MOST_FIXES]
        return replace(
            mark, kind=Kind.SPELLING, score=max(mark.score, 1), fixes=fixes, certain=False
        )


def _overlaps(marks: Iterable[Mark], start: int, end: int) -> bool:
    return any(mark.overlaps(start, end) for mark in marks)
