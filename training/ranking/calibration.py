"""Weighs the circumstances and sets the thresholds, on errors at their natural density."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from meant.check.finding import Basis, Finding, Severity
from meant.check.placing import place
from meant.check.ranking.habits import Habits
from meant.check.ranking.ranking import CIRCUMSTANCES, Ranking
from meant.check.ranking.referee import Referee
from meant.check.ranking.verdict import Judged, Verdict
from meant.check.store import NO_VERDICT, sentences_of
from meant_lm.model import Model
from training.material import Mend
from training.ranking.labelled import Labelled, Origin
from training.ranking.rows import touches

_LEAST_LOG_ODDS = -3.0


class Entrant(NamedTuple):
    project: str
    facts: list[float]
    is_right: bool


class Squiggle(NamedTuple):
    document: Labelled
    finding: Finding
    log_odds: float
    error: Mend | None
    """The one that it touches."""


def judged(document: Labelled, verdicts: Mapping[str, Verdict]) -> list[Judged]:
    cut = (list(sentences_of(passage.text)) for passage in document.prose.passages)
    return [Judged(some, [verdicts.get(text, NO_VERDICT) for _, text in some]) for some in cut]


def entrants(
    document: Labelled, verdicts: Mapping[str, Verdict], model: Model, ranking: Ranking
) -> Iterator[Entrant]:
    """The suggestions that no neighbour outranks. Doubtful places count neither way."""
    prose, passages = document.prose, judged(document, verdicts)
    referee, habits = (
        Referee(model, ranking, ranking),
        Habits(model, prose, passages, document.preferences),
    )
    for passage, its in zip(prose.passages, passages, strict=True):
        breached = len(referee.breaches(passage, its, habits))
        for offset, contest in referee.contests(its, habits, breached, has_reader=False):
            rivals = list(contest.entrants())
            for (start, end, _, _, odds, _), facts in rivals:
                is_best = not any(
                    r.log_odds > odds and r.start < end + 2 and start - 2 < r.end for r, _ in rivals
                )
                span = passage.span(offset + start, offset + end)
                is_right = any(touches(*span, error) for error in document.errors)
                is_judged = is_right or not any(touches(*span, mend) for mend in document.unsure)
                # Each informal sentence was picked for having an error, so only further ones tell.
                is_natural = document.origin is Origin.WILD or facts["other slips"] > 0.5
                if is_best and is_judged and is_natural and odds > _LEAST_LOG_ODDS:
                    values = [facts.get(name, 0) for name in CIRCUMSTANCES]
                    yield Entrant(document.project, values, is_right)


def weigh(found: Sequence[Entrant]) -> dict[str, float]:
    facts, truth = [each.facts for each in found], [each.is_right for each in found]
    weights = LogisticRegression(C=2, fit_intercept=False, max_iter=500).fit(facts, truth).coef_[0]
    return dict(zip(CIRCUMSTANCES, weights.round(3).tolist(), strict=True))


def squiggles(
    document: Labelled, verdicts: Mapping[str, Verdict], model: Model, ranking: Ranking
) -> Iterator[Squiggle]:
    """At a very low threshold. Those at any higher one are among them."""
    lenient = replace(ranking, warning=_LEAST_LOG_ODDS, error=_LEAST_LOG_ODDS + 1)
    passages, prose = judged(document, verdicts), document.prose
    winners = Referee(model, lenient, lenient).winners(prose, passages, document.preferences, False)
    found: set[Mend] = set()
    standings = [
        (np.inf if each.basis is Basis.CONVENTION else _LEAST_LOG_ODDS + each.score - 1, each)
        for each in place(prose, winners)
        if each.severity is not Severity.HINT
    ]
    for log_odds, finding in sorted(standings, key=lambda pair: -pair[0]):
        errors = [error for error in document.errors if touches(finding.start, finding.end, error)]
        if new := [error for error in errors if error not in found]:
            found.update(new)
            yield Squiggle(document, finding, log_odds, new[0])
        elif not errors and not any(
            touches(finding.start, finding.end, m) for m in document.unsure
        ):
            yield Squiggle(document, finding, log_odds, None)


def threshold(found: Sequence[Squiggle], precision: float) -> float:
    """The lowest log odds above which so many squiggles are right."""
    ranked = sorted(found, key=lambda squiggle: -squiggle.log_odds)
    shares = np.cumsum([each.error is not None for each in ranked]) / np.arange(1, len(ranked) + 1)
    enough = [
        each.log_odds for each, share in zip(ranked, shares, strict=True) if share >= precision
    ]
    return min(enough, default=np.inf)
