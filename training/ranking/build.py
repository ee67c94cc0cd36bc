"""From labelled documents to the two rankings: one for the fast pass and one for deep reading."""

import json
import os
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from meant.check.ranking.ranking import CIRCUMSTANCES, Ranking
from meant_lm.model import Model
from meant_lm.reader.reader import Reader
from training.material import corrections
from training.ranking import labelled
from training.ranking.boosting import DEPTH, as_trees, boosters, unseen_log_odds
from training.ranking.calibration import entrants, squiggles, threshold, weigh
from training.ranking.labelled import Labelled, Origin
from training.ranking.planting import non_words, wrong_words
from training.ranking.rows import FOLDS, Rows, folds_of, rows_of
from training.scale import Scale

_PRECISION_IF_KNOWN, _PRECISION_IF_UNKNOWN = 0.905, 0.86
"""A false squiggle on an unknown word costs less, since that word would get a Hint anyway."""
_STEADY_MARGIN = 2.5
"""Within this of the threshold, the reader withdraws one in twelve marks on known words."""
_ERROR_LOG_ODDS, _CERTAIN_LOG_ODDS = 4.0, 4.5


def documents_of(model: Model, material: Path, evaluation: Path, work: Path) -> list[Labelled]:
    chance = random.Random(0)
    clean = list(labelled.held_out_prose(material, chance))
    return [
        *labelled.wild(evaluation / "wild", work),
        *labelled.tune(evaluation / "tune"),
        *labelled.held_out_corrections(material),
        *clean,
        *non_words(clean, model, chance),
        *wrong_words(clean, corrections(material, held_out=True), chance),
    ]


def fit(
    model: Model, documents: Sequence[Labelled], rows: Rows, slips: dict[str, int], rounds: int
) -> list[Ranking]:
    """By the fold that each did not see, in its trees, weights or thresholds. The last saw all."""
    fitted, folds = boosters(rows, rows.names, rounds), folds_of(documents)
    verdicts = rows.verdicts(unseen_log_odds(rows, fitted))
    blank = Ranking(
        as_trees(fitted[-1], rows.names),
        DEPTH,
        rows.names,
        slips,
        circumstances=dict.fromkeys(CIRCUMSTANCES, 0),
        warning=0,
        steady=0,
        error=_ERROR_LOG_ODDS,
        certain=_CERTAIN_LOG_ODDS,
    )
    natural = [each for each in documents if each.origin in (Origin.WILD, Origin.WEB)]
    everyone = [entrant for each in natural for entrant in entrants(each, verdicts, model, blank)]
    rankings = []
    for fold, booster in enumerate(fitted):
        weights = weigh([each for each in everyone if folds[each.project] != fold])
        ranking = replace(blank, trees=as_trees(booster, rows.names), circumstances=weights)
        seen = [
            each for each in natural if each.origin is Origin.WILD and folds[each.project] != fold
        ]
        found = [
            squiggle for each in seen for squiggle in squiggles(each, verdicts, model, ranking)
        ]
        warning = threshold([s for s in found if not s.finding.unknown_word], _PRECISION_IF_KNOWN)
        if_unknown = threshold([s for s in found if s.finding.unknown_word], _PRECISION_IF_UNKNOWN)
        weights["unknown"] += warning - if_unknown
        rankings.append(replace(ranking, warning=warning, steady=warning + _STEADY_MARGIN))
    return rankings


def build_ranking(
    material: Path, evaluation: Path, work: Path, models: Path, out: Path, scale: Scale
) -> None:
    """Each fold's rankings are left in `work`, to be measured on the projects that they missed."""
    model = Model.load(folder=models)
    documents = documents_of(model, material, evaluation, work)
    slips = labelled.count_slips(corrections(material))
    for name, reader in (("fast", None), ("deep", Reader.load(os.cpu_count() or 1, models))):
        rows = rows_of(documents, model, reader, slips)
        save(name, fit(model, documents, rows, slips, scale.trees), documents, work, out)


def save(
    name: str, rankings: list[Ranking], documents: Sequence[Labelled], work: Path, out: Path
) -> None:
    folders = [*(work / "folds" / str(fold) for fold in range(FOLDS)), out]
    for ranking, folder in zip(rankings, folders, strict=True):
        folder.mkdir(parents=True, exist_ok=True)
        ranking.save(folder / f"{name}.table")
    wild = [each for each in documents if each.origin is Origin.WILD]
    (work / "folds" / "projects.json").write_text(json.dumps(folds_of(wild)))
