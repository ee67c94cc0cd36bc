"""Fits the trees: once without each fold, and once on everything."""

from collections.abc import Sequence

import lightgbm
import numpy as np

from meant.check.ranking.ranking import Trees
from meant_lm.table import Array
from training.ranking.labelled import Origin
from training.ranking.rows import FAR, FOLDS, NEAR, RIGHT, UNSURE, Rows

DEPTH = 6
_STRIDE = 16
"""The learning rate, times the number of trees."""
_PARAMETERS = {
    "objective": "binary",
    "max_depth": DEPTH,
    "num_leaves": 28,
    "min_data_in_leaf": 20,
    "min_sum_hessian_in_leaf": 1.0,
    "lambda_l2": 10,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_RISING = ("gain", "gain_after", "gain_before", "merit", "lead", "lead_nearby", "change", "doubt")
"""More of these can never make a candidate less likely."""
_WEIGHTS = {
    Origin.WILD: {RIGHT: 2.0, NEAR: 1.0, UNSURE: 0, FAR: 2.5},
    Origin.COMMITS: {RIGHT: 1.0, NEAR: 0.7, UNSURE: 0, FAR: 0.6},
    Origin.WEB: {RIGHT: 2.0, NEAR: 1.5, UNSURE: 0, FAR: 0.5},
    Origin.CLEAN: {RIGHT: 0, NEAR: 0, UNSURE: 0, FAR: 2.0},
    Origin.PLANTED: {RIGHT: 0.3, NEAR: 0.3, UNSURE: 0, FAR: 0},
}
_PLAINLY_AN_ERROR = 0.3


def boosters(rows: Rows, names: Sequence[str], rounds: int) -> list[lightgbm.Booster]:
    """By the fold that each did not see. The last saw all."""
    weight = np.zeros(len(rows.label))
    for origin, by_label in _WEIGHTS.items():
        its = rows.origin == origin.value
        weight[its] = np.array([by_label[label] for label in sorted(by_label)])[rows.label[its]]
    table = rows.table[:, [rows.names.index(name) for name in names]]
    # Text that nobody proofread has errors with no label. A draft finds the plainest of them.
    (draft,) = _fitted(rows, table, names, weight, rounds // 5, [FOLDS])
    is_unlabelled = (rows.label == FAR) & (rows.origin != Origin.WILD.value)
    is_plain = np.asarray(draft.predict(table, raw_score=True)) > _PLAINLY_AN_ERROR
    weight[is_unlabelled & is_plain] *= 0.1
    return _fitted(rows, table, names, weight, rounds, range(FOLDS + 1))


def unseen_log_odds(rows: Rows, fitted: Sequence[lightgbm.Booster]) -> Array:
    log_odds = np.zeros(len(rows.label))
    for fold, booster in enumerate(fitted[:FOLDS]):
        table = rows.table[rows.fold == fold][
            :, list(map(rows.names.index, booster.feature_name()))
        ]
        log_odds[rows.fold == fold] = booster.predict(table, raw_score=True) if len(table) else 0
    return log_odds


def as_trees(booster: lightgbm.Booster, names: Sequence[str]) -> Trees:
    """For a table with these columns."""
    nodes = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    roots, rows = np.arange(len(nodes), dtype=np.int32), []
    columns = [names.index(name) for name in booster.feature_name()]
    for number, node in enumerate(nodes):  # Children are appended as it goes.
        if "leaf_value" in node:
            rows.append((0, np.inf, number, node["leaf_value"]))
        else:
            rows.append((columns[node["split_feature"]], node["threshold"], len(nodes), 0))
            nodes += [node["left_child"], node["right_child"]]
    types = (np.int32, np.float32, np.int32, np.float32)
    return Trees(roots, *map(np.array, zip(*rows, strict=True), types))


def _fitted(
    rows: Rows, table: Array, names: Sequence[str], weight: Array, rounds: int, folds: Sequence[int]
) -> list[lightgbm.Booster]:
    used = np.flatnonzero(weight)
    data = lightgbm.Dataset(
        table[used],
        rows.label[used] == RIGHT,
        weight=weight[used],
        feature_name=list(names),
        params=_PARAMETERS,
    ).construct()
    parameters = _PARAMETERS | {
        "learning_rate": min(0.3, _STRIDE / rounds),
        "monotone_constraints": [int(name.rpartition(".")[2] in _RISING) for name in names],
    }
    subsets = (np.flatnonzero(rows.fold[used] != fold).tolist() for fold in folds)
    return [lightgbm.train(parameters, data.subset(subset), rounds) for subset in subsets]
