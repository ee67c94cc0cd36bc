"""One ranking for a piece: its candidates compete, and the winners become marks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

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
_UNKNOWN_WORD_BONUS = 1.5
"""An unknown word in lower case would get a Hint anyway, so a false squiggle on it costs less."""

Ranked = list[tuple[float, Rewording]]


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
        pairs = zip(log_odds, self.evidence.rewordings, strict=True)
        ranked = [pair for pair in pairs if not self._changes_their_word(pair[1])]
        ranked.sort(key=lambda pair: -pair[0])
        marks: list[Mark] = []
        for odds, (start, end, _, kind) in ranked:
            if self._standing(odds, start, end) < self.scorer.warning:
                continue
            # One slip makes its neighbours look odd too.
            margin = 0 if (start, end) in self._unknown or kind == Kind.DOUBLED_WORD else 2
            if not any(mark.overlaps(start - margin, end + margin) for mark in marks):
                marks.append(self._mark(Kind(kind), start, end, ranked))
        for (start, end), deserves_hint in self._unknown.items():
            is_new = deserves_hint and self._key(start, end) not in self._vouched_for
            if is_new and not any(mark.overlaps(start, end) for mark in marks):
                marks.append(self._mark(Kind.UNKNOWN_WORD, start, end, ranked))
        return list(map(self._with_their_fix, marks))

    @cached_property
    def _unknown(self) -> dict[tuple[int, int], bool]:
        return {(start, end): hint for start, end, hint in self.evidence.unknown}

    @cached_property
    def _vouched_for(self) -> set[str]:
        return set(filter(self.accepted.is_word, (self._key(*span) for span in self._unknown)))

    def _key(self, start: int, end: int) -> str:
        return fold(self.text[start:end])

    def _standing(self, odds: float, start: int, end: int) -> float:
        is_plain_unknown = (start, end) in self._unknown and self.text[start:end].islower()
        return odds + self.eagerness + _UNKNOWN_WORD_BONUS * is_plain_unknown

    def _changes_their_word(self, rewording: Rewording) -> bool:
        if not (self._vouched_for or self.accepted.listed):
            return False
        gone = set(self._key(*rewording[:2]).split()) - set(fold(rewording.text).split())
        return any(key in self._vouched_for or self.accepted.is_listed(key) for key in gone)

    def _mark(self, kind: Kind, start: int, end: int, ranked: Ranked) -> Mark:
        inside = [pair for pair in ranked if start <= pair[1].start and pair[1].end <= end]
        odds = inside[0][0] if inside else -math.inf
        fixes = tuple(self._fixes(start, end, inside))[:_MOST_FIXES]
        hundredths = math.floor(100 * self.scorer.error_score(self._standing(odds, start, end)))
        if kind == Kind.UNKNOWN_WORD:
            hundredths = min(max(hundredths, 1), 99)
        if (start, end) not in self._unknown:
            return Mark(start, end, kind, hundredths / 100, fixes)
        word = self.text[start:end].replace("’", "'")
        certain = odds >= self.scorer.certain and fixes[0][1] >= _CERTAIN_SHARE
        return Mark(start, end, kind, hundredths / 100, fixes, word, certain)

    def _fixes(self, start: int, end: int, inside: Ranked) -> Iterator[tuple[str, float]]:
        chances: dict[str, float] = {}
        for odds, (low, high, text, _) in inside:
            fix = self.text[start:low] + text + self.text[high:end]
            chances.setdefault(fix, 1 / (1 + math.exp(-odds)))
        whole = max(1, sum(chances.values()))
        least = 0 if (start, end) in self._unknown else _LEAST_SHARE_IF_KNOWN
        for rank, (fix, chance) in enumerate(chances.items()):
            if not rank or chance / whole >= least:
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
        score = max(mark.score, 1)
        return replace(mark, kind=Kind.SPELLING, score=score, fixes=fixes, certain=False)
