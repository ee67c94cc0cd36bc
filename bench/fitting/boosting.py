"""Fit the trees, and choose the thresholds from documents that they did not see."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np

from fitting.samples import FAR, Sample
from meant.check.scorer import Trees
from meant_lm.table import Array

DEPTH = 7
_FOLDS = 3
_PARAMETERS = {
    "objective": "binary",
    "max_depth": DEPTH,
    "num_leaves": 40,
    "learning_rate": 0.07,
    "min_data_in_leaf": 40,
    "min_sum_hessian_in_leaf": 1.0,
    "lambda_l2": 20,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 2,
    "verbose": -1,
}
_ROUNDS = 350
_WEIGHT_NEAR_AN_ERROR = {"docs": 1.0, "web": 1.5, "synthetic": 0.12}
_WEIGHT_OF_CORRECT_TEXT = {"docs": 0.7, "web": 0.7, "clean": 2.0, "held-out": 1.0, "synthetic": 0.0}


@dataclass(frozen=True)
class Rows:
    """Every candidate twice: as if its paragraph stood alone, then in its whole document.

    So the length of a document says nothing of whether it has errors.
    """

    table: Array
    is_right: Array
    weight: Array
    fold: Array

    @classmethod
    def of(cls, samples: Sequence[Sample], slips: Counter[str], columns: list[str]) -> "Rows":
        samples = [sample for sample in samples if len(sample.mends)]
        sizes = [len(sample.mends) for sample in samples]
        mends = np.concatenate([sample.mends for sample in samples])
        features = np.concatenate([sample.evidence.features for sample in samples])
        counts = [count for sample in samples for count in _slip_counts(sample, slips)]
        tables = [
            np.column_stack([features, np.concatenate(answers), np.array(counts, np.float16)])
            for answers in zip(
                *((sample.alone, sample.in_document) for sample in samples), strict=True
            )
        ]
        origins = np.repeat([sample.origin for sample in samples], sizes)
        weight = np.zeros(len(mends))
        for origin, correct in _WEIGHT_OF_CORRECT_TEXT.items():
            near = _WEIGHT_NEAR_AN_ERROR.get(origin, 0)
            weight[origins == origin] = np.where(mends[origins == origin] == FAR, correct, near)
        # Text that counts as correct still has some typos that nobody labelled.
        is_typo = features[:, columns.index("word.misspelling")] > 0
        weight[is_typo & (mends == FAR) & (features[:, columns.index("word.case")] < 1)] *= 0.1
        fold = np.repeat([zlib.crc32(s.document.encode()) % _FOLDS for s in samples], sizes)
        return cls(np.concatenate(tables), *(np.tile(a, 2) for a in (mends >= 0, weight, fold)))

    def fit(self, columns: Array, chosen: Array | bool = True) -> lightgbm.Booster:
        # Synthetic errors are plentiful, so each takes part in only one of its two guises.
        half = len(self.weight) // 2
        plentiful = self.weight < 0.2
        its_turn = (np.arange(2 * half) % half + (np.arange(2 * half) >= half)) % 2 == 0
        weight = np.where(plentiful, 2 * its_turn, 1) * self.weight
        rows = np.flatnonzero(chosen & (weight > 0))
        table = self.table[rows][:, columns].astype(np.float32)
        data = lightgbm.Dataset(table, self.is_right[rows], weight=weight[rows])
        return lightgbm.train(_PARAMETERS, data, _ROUNDS)

    def unseen_log_odds(self, columns: Array, wanted: Array) -> Array:
        log_odds = np.zeros(len(self.fold))
        for fold in range(_FOLDS):
            rows = (self.fold == fold) & wanted
            table = self.table[rows][:, columns].astype(np.float32)
            log_odds[rows] = self.fit(columns, self.fold != fold).predict(table, raw_score=True)
        return log_odds


def _slip_counts(sample: Sample, slips: Counter[str]) -> Iterator[int]:
    """An error must not vouch for itself."""
    for slip, mends in zip(sample.evidence.slips, sample.mends.tolist(), strict=True):
        yield max(0, slips[slip] - (mends >= 0 and sample.errors[mends].is_counted_slip))


def flatten(booster: lightgbm.Booster, columns: Array) -> Trees:
    nodes = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    roots, rows = np.arange(len(nodes), dtype=np.int32), []
    for number, node in enumerate(nodes):  # Children are appended as it goes.
        if "leaf_value" in node:
            rows.append((0, np.inf, number, node["leaf_value"]))
        else:
            rows.append((columns[node["split_feature"]], node["threshold"], len(nodes), 0))
            nodes += [node["left_child"], node["right_child"]]
    types = (np.int32, np.float32, np.int32, np.float32)
    return Trees(roots, *map(np.array, zip(*rows, strict=True), types))
