"""Measures what each part's evidence earns: python bench/ablation.py DATA WORK"""

import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

from accuracy import publish
from meant_lm.model import Model
from meant_lm.reader.reader import Reader
from training.material import corrections
from training.ranking.boosting import boosters, unseen_log_odds
from training.ranking.build import documents_of
from training.ranking.labelled import Origin, count_slips
from training.ranking.rows import RIGHT, UNSURE, Rows, rows_of

_ROUNDS = 100
PARTS = {
    "the reader": ("reader",),
    "the noisy channel": ("channel", "rivals"),
    "both n-gram models": ("ngrams", "general", "both", "neighbours", "rivals"),
    "the slot network": ("network", "rivals"),
    "rarity, and the rest of the lexicon": ("word", "prior"),
    "the neighbour test": ("neighbours",),
    "the character models": ("characters",),
    "the shape of the sentence": ("around", "sentence"),
}


def loss(rows: Rows, without: tuple[str, ...]) -> float:
    names = [name for name in rows.names if name.partition(".")[0] not in without]
    log_odds = unseen_log_odds(rows, boosters(rows, names, _ROUNDS))
    losses = np.logaddexp(0, np.where(rows.label == RIGHT, -log_odds, log_odds))
    return losses[(rows.label != UNSURE) & (rows.origin != Origin.PLANTED.value)].sum()


def report(fast: Rows, deep: Rows) -> None:
    whole = [(rows, loss(rows, ())) for rows in (deep, fast)]
    table = [
        [part, *(f"{100 * (loss(rows, without) / least - 1):.1f}" for rows, least in whole)]
        for part, without in PARTS.items()
    ]
    publish("parts", ["without", "by default", "with `--deep off`"], table)


def main() -> None:
    data, work = map(Path, sys.argv[1:])
    model, material = Model.load(), data.parent / "train"
    documents = documents_of(model, material, data, work)
    slips = count_slips(corrections(material))
    report(*(rows_of(documents, model, reader, slips) for reader in (None, Reader.load(2))))


if __name__ == "__main__":
    main()
