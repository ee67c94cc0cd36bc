"""The fitted model: shallow trees that turn evidence into the odds that a candidate was meant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from meant.check.evidence import Evidence
from meant_lm.table import Array, read_table

WEIGHTS = Path(__file__).with_name("weights")
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Trees:
    """Nodes of all the trees. A leaf's threshold is infinite and it is its own child."""

    root: Array
    column: Array
    threshold: Array
    child: Array
    """The child for values up to the threshold. The other one follows it."""
    value: Array

    def log_odds(self, table: Array, depth: int) -> Array:
        result = np.empty(len(table))
        for low in range(0, len(table), _ROWS_AT_ONCE):
            rows = table[low : low + _ROWS_AT_ONCE]
            row_starts = np.arange(0, rows.size, rows.shape[1], dtype=np.int32)[:, None]
            nodes = self.root[None]
            for _ in range(depth):
                values = rows.take(row_starts + self.column.take(nodes))
                nodes = self.child.take(nodes) + (values > self.threshold.take(nodes))
            result[low : low + _ROWS_AT_ONCE] = self.value.take(nodes).sum(1, dtype=float)
        return result


@dataclass(frozen=True)
class Scorer:
    trees: Trees
    depth: int
    columns: Sequence[str]
    slips: dict[str, int]
    """How often real writers made each slip between known words."""
    warning: float
    error: float
    certain: float
    """The log odds at which a finding gets each standing."""

    def log_odds(self, asked: Sequence[tuple[Evidence, Array]]) -> Array:
        """For the rewordings of all the pieces, given the answers to each one's questions."""
        features = np.concatenate([piece.features for piece, _ in asked])
        answers = np.concatenate([answers for _, answers in asked])
        slips = [self.slips.get(slip, 0) for piece, _ in asked for slip in piece.slips]
        table = np.concatenate([features, answers, np.c_[slips]], axis=1, dtype=np.float32)
        return self.trees.log_odds(table, self.depth)

    def error_score(self, log_odds: float) -> float:
        """1 at the warning threshold, 2 at the error threshold, and towards 0 below them."""
        above = (log_odds - self.warning) / (self.error - self.warning)
        return 1 + above if above >= 0 else 1 / (1 - 3 * above)


@cache
def load_scorer(name: str) -> Scorer:
    table = read_table(WEIGHTS / f"{name}.table")
    return Scorer(Trees(**table.arrays), **table.about)
