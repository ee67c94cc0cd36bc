"""Fit the trees, and choose the thresholds from documents that they did not see."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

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
    "num_leaves": 64,
    "min_data_in_leaf": 20,
    "min_sum_hessian_in_leaf": 0.3,
    "lambda_l2": 5,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 2,
    "verbose": -1,
}
_STRIDE, _STRIDE_FROM_A_BASE = 20, 14
"""The learning rate, times the number of trees."""
_BASE_SHARE = 0.8
"""Of the built-in odds, where the deep trees start. The deep evidence repeats part of them."""
_RISING = ("deep.gain", "deep.fix", "deep.fault", "deep.masked_", "deep.reread_", "context.gain")
"""More of these can never make a candidate less likely."""
_NON_WORD_WEIGHT = 1.7
_WEIGHT_NEAR_AN_ERROR = {"docs": 1.0, "web": 1.5, "synthetic": 0.12}
_WEIGHT_OF_CORRECT_TEXT = {"docs": 0.7, "web": 0.7, "clean": 2.0, "held-out": 1.0, "synthetic": 0.0}


@dataclass(frozen=True)
class Rows:
    """Every candidate twice: as if its paragraph stood alone, then in its whole document.

    So the length of a document says nothing of whether it has errors.
    """

    columns: list[str]
    table: Array
    is_right: Array
    weight: Array
    fold: Array
    is_synthetic: Array
    is_far: Array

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
        weight[(mends >= 0) & (features[:, columns.index("word.known")] == 0)] *= _NON_WORD_WEIGHT
        fold = np.repeat([zlib.crc32(s.document.encode()) % _FOLDS for s in samples], sizes)
        doubled = (
            np.tile(a, 2) for a in (mends >= 0, weight, fold, origins == "synthetic", mends == FAR)
        )
        return cls(columns, np.concatenate(tables), *doubled)

    def doubting(self, forest: "Forest") -> "Rows":
        """Text that counts as correct has errors that nobody labelled. Discount the plainest."""
        suspects = self.is_far & (self.weight > 0)
        known, case = self.select(slice(None), ["word.known", "word.case"]).T
        plain = forest.unseen_log_odds(self, suspects) > np.where((known == 0) & (case < 1), -1, 1)
        return replace(self, weight=np.where(suspects & plain, 0.1, 1) * self.weight)

    def select(self, rows: Array | slice, columns: Sequence[str]) -> Array:
        return self.table[rows][:, [self.columns.index(c) for c in columns]].astype(np.float32)


@dataclass(frozen=True)
class Forest:
    """Trees on some of the columns. They may continue from another forest's log odds."""

    columns: Sequence[str]
    base: "Forest | None"
    boosters: dict[int, lightgbm.Booster]
    """By the fold that each did not see. Under `_FOLDS` is the one that saw all."""

    @classmethod
    def fit(
        cls,
        rows: Rows,
        columns: Sequence[str],
        rounds: int,
        base: "Forest | None" = None,
        cross_validate: bool = True,
    ) -> "Forest":
        # Synthetic errors are plentiful, so each takes part in only one of its two guises.
        numbers, half = np.arange(len(rows.weight)), len(rows.weight) // 2
        its_turn = (numbers % half + numbers // half) % 2 == 0
        weight = rows.weight * np.where(rows.is_synthetic, 2 * its_turn, 1)
        if base:  # The deep model is slow, so it reads fewer synthetic errors.
            weight[rows.is_synthetic] *= 3
        used = np.flatnonzero(weight)
        data = lightgbm.Dataset(
            rows.select(used, columns),
            rows.is_right[used],
            weight=weight[used],
            init_score=_BASE_SHARE * base.unseen_log_odds(rows, weight > 0)[used] if base else None,
            params=_PARAMETERS,
        ).construct()
        parameters = _PARAMETERS | {
            "learning_rate": (_STRIDE_FROM_A_BASE if base else _STRIDE) / rounds
        }
        if base:
            parameters["monotone_constraints"] = [
                int(c.startswith(_RISING) and "fault_" not in c) for c in columns
            ]
        folds = range(0 if cross_validate else _FOLDS, _FOLDS + 1)
        subsets = {fold: np.flatnonzero(rows.fold[used] != fold).tolist() for fold in folds}
        boosters = {
            f: lightgbm.train(parameters, data.subset(s), rounds) for f, s in subsets.items()
        }
        return cls(columns, base, boosters)

    def unseen_log_odds(self, rows: Rows, wanted: Array) -> Array:
        log_odds = (
            _BASE_SHARE * self.base.unseen_log_odds(rows, wanted)
            if self.base
            else np.zeros(len(wanted))
        )
        for fold in range(_FOLDS):
            some = (rows.fold == fold) & wanted
            table = rows.select(some, self.columns)
            log_odds[some] += self.boosters[fold].predict(table, raw_score=True)
        return log_odds

    def trees(self, columns: Sequence[str]) -> Trees:
        """For a table with these columns."""
        nodes = list(self._roots())
        roots, rows = np.arange(len(nodes), dtype=np.int32), []
        for number, (node, names, scale) in enumerate(nodes):  # Children are appended as it goes.
            if "leaf_value" in node:
                rows.append((0, np.inf, number, scale * node["leaf_value"]))
            else:
                column = columns.index(names[node["split_feature"]])
                rows.append((column, node["threshold"], len(nodes), 0))
                nodes += [(node["left_child"], names, scale), (node["right_child"], names, scale)]
        types = (np.int32, np.float32, np.int32, np.float32)
        return Trees(roots, *map(np.array, zip(*rows, strict=True), types))

    def _roots(self, scale: float = 1) -> Iterator[tuple[dict[str, Any], Sequence[str], float]]:
        if self.base:
            yield from self.base._roots(_BASE_SHARE)
        for tree in self.boosters[_FOLDS].dump_model()["tree_info"]:
            yield tree["tree_structure"], self.columns, scale


def _slip_counts(sample: Sample, slips: Counter[str]) -> Iterator[int]:
    """An error must not vouch for itself."""
    for slip, mends in zip(sample.evidence.slips, sample.mends.tolist(), strict=True):
        yield max(0, slips[slip] - (mends >= 0 and sample.errors[mends].is_counted_slip))
