"""What a set of log odds would mark, under the checker's own ranking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fitting.samples import Sample
from meant.check.accepted import Accepted
from meant.check.finding import Kind
from meant.check.marks import Ranking
from meant.check.scorer import Scorer
from meant_lm.model import Model
from meant_lm.table import Array

_FLOOR = -4.0


@dataclass(frozen=True)
class Outcome:
    sample: Sample
    row: int
    log_odds: float

    @property
    def mends(self) -> int:
        return int(self.sample.mends[self.row])


def outcomes(model: Model, samples: Sequence[Sample], log_odds: Array) -> Iterator[Outcome]:
    """The squiggles at a very low threshold; those at any higher one are among them."""
    lenient = Scorer(None, 0, [], {}, _FLOOR, _FLOOR + 1, np.inf)
    ends = np.cumsum([len(sample.mends) for sample in samples])
    for sample, odds in zip(samples, np.split(log_odds, ends[:-1]), strict=True):
        if odds.max(initial=-99) > 2 * _FLOOR:
            ranking = Ranking(sample.text, sample.evidence, lenient, Accepted(model, {}, {}), 0)
            spans = np.array([rewording[:2] for rewording in sample.evidence.rewordings])
            for mark in ranking.marks(odds.tolist()):
                if mark.kind != Kind.UNKNOWN_WORD:
                    row = np.where((spans == (mark.start, mark.end)).all(1), odds, -99).argmax()
                    yield Outcome(sample, row, _FLOOR + mark.score - 1)


def threshold(samples: Sequence[Sample], found: Sequence[Outcome], alarms_per_1000: float) -> float:
    words = sum(len(sample.text.split()) for sample in samples if sample.origin == "clean")
    alarms = sorted((o.log_odds for o in found if o.sample.origin == "clean"), reverse=True)
    return float(np.interp(alarms_per_1000 * words / 1000, range(len(alarms)), alarms))


def fixed(samples: Sequence[Sample], found: Sequence[Outcome], least: float) -> dict[str, float]:
    """Per cent of each kind of error."""
    errors, mended = Counter[str](), Counter[str]()
    for sample in samples:
        errors.update(f"{sample.origin}.{kind}" for e in sample.errors for kind in (e.kind, "all"))
    for outcome in found:
        if outcome.log_odds >= least and outcome.mends >= 0:
            kind = outcome.sample.errors[outcome.mends].kind
            mended.update([f"{outcome.sample.origin}.{kind}", f"{outcome.sample.origin}.all"])
    return {kind: round(100 * mended[kind] / count, 1) for kind, count in sorted(errors.items())}
