"""Refit the error score: python bench/fit.py DATA WORK [--deep]

DATA holds the evaluation's `tune` folder. WORK is the folder of `python -m meant_lm.train`, whose
held-out documents get the synthetic errors.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from fitting import examples
from fitting.boosting import DEPTH, Rows, flatten
from fitting.examples import Document
from fitting.outcome import Outcome, fixed, outcomes, threshold
from fitting.samples import Sample, samples_of
from fitting.synthetic import Planter
from tqdm import tqdm

from meant.check import document
from meant.check.batch import Batch
from meant.check.evidence import describe
from meant.check.gathering import gather
from meant.check.pieces import pieces
from meant.check.proposals import propose
from meant.check.scorer import WEIGHTS, Scorer
from meant_lm.model import Model
from meant_lm.table import Array, write_table

SYNTHETIC_COPIES, WORDS_PER_ERROR = 2, 18
ALARMS_PER_1000 = 0.8
ERROR_LOG_ODDS, CERTAIN_LOG_ODDS = 4.0, 5.0


def documents(model: Model, tune: Path, work: Path) -> tuple[list[Document], Counter[str]]:
    real, unseen = list(examples.real_errors(tune)), list(examples.held_out(work))
    slips = examples.count_slips(model, real)
    planter = Planter(model, slips, seed=0)
    synthetic = [planter.plant(each, WORDS_PER_ERROR) for each in unseen * SYNTHETIC_COPIES]
    return [*real, *examples.clean(tune), *unseen, *synthetic], slips


def built_in_samples(model: Model, labelled: Sequence[Document]) -> Iterator[Sample]:
    for each in tqdm(labelled, "evidence", mininterval=30):
        yield from samples_of(each, pieces, partial(gather, model))


def built_in_columns(model: Model) -> list[str]:
    batch = Batch(model, ["A tpyo."])
    return list(describe(batch, propose(batch)))


def cross_validate(model: Model, samples: list[Sample], rows: Rows, used: Array) -> list[Outcome]:
    """Real errors are judged as lone paragraphs and clean text as whole files, as they came."""
    origins = np.repeat([s.origin for s in samples], [len(s.mends) for s in samples])
    real = origins != "synthetic"
    lone = np.isin(origins, ("docs", "web"))
    alone, whole = rows.unseen_log_odds(used, np.append(real & lone, real & ~lone)).reshape(2, -1)
    return list(outcomes(model, samples, np.where(real, np.where(lone, alone, whole), -99)))


def fit(
    model: Model,
    samples: list[Sample],
    slips: Counter[str],
    columns: list[str],
    used: Array,
    alarms: float,
) -> Scorer:
    rows = Rows.of(samples, slips, columns)
    found = cross_validate(model, samples, rows, used)
    warning = threshold(samples, found, alarms)
    tune = [sample for sample in samples if sample.origin in ("docs", "web")]
    print(
        f"Warnings from log odds {warning:.2f}. Fixed, cross-validated:",
        fixed(tune, found, warning),
    )
    trees = flatten(rows.fit(used), used)
    return Scorer(trees, DEPTH, columns, dict(slips), warning, ERROR_LOG_ODDS, CERTAIN_LOG_ODDS)


def save(scorer: Scorer, path: Path) -> None:
    about = dict(vars(scorer))
    write_table(path, vars(about.pop("trees")), **about)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    model = Model.load()
    labelled, slips = documents(model, args.data / "tune", args.work)
    samples = list(built_in_samples(model, labelled))
    columns = [*built_in_columns(model), *document.COLUMNS, "channel.slips"]
    scorer = fit(model, samples, slips, columns, np.arange(len(columns)), ALARMS_PER_1000)
    save(scorer, WEIGHTS / "built-in.table")


if __name__ == "__main__":
    main()
