"""The fitted model: shallow trees that turn evidence into the odds that a candidate was meant."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from meant_lm.table import Array, ModelError, read_table, write_table

WEIGHTS = Path(__file__).with_name("weights")
CIRCUMSTANCES = (
    *("odds", "known", "unknown", "rivals beside it", "missing from a comment"),
    *("other slips", "carelessness", "unknown and used again", "the project's word", "a name"),
)
"""The facts that a suggestion's standing is a weighted sum of."""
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


@dataclass(frozen=True, eq=False)
class Ranking:
    trees: Trees
    depth: int
    evidence: list[str]
    """The name of each column that the trees were fitted to."""
    slips: dict[str, int]
    circumstances: dict[str, float]
    """What each fact about the document and the project adds to the log odds."""
    warning: float
    steady: float
    """A finding this sure is almost never withdrawn by the reader."""
    error: float
    certain: float
    """The log odds at which a finding gets each standing."""
    checksum: int = 0

    @classmethod
    def load(cls, name: str) -> "Ranking":
        table = read_table(WEIGHTS / f"{name}.table")
        _refuse_others(table.about["circumstances"], CIRCUMSTANCES)
        return cls(Trees(**table.arrays), **table.about, checksum=table.checksum)

    def save(self, path: Path) -> None:
        about = {name: value for name, value in vars(self).items() if name != "checksum"}
        write_table(path, vars(about.pop("trees")), **about)

    def log_odds(self, evidence: Mapping[str, Array]) -> Array:
        _refuse_others(self.evidence, evidence)
        return self.trees.log_odds(as_table(evidence, self.evidence), self.depth)

    def error_score(self, log_odds: float) -> float:
        """1 at the warning threshold, 2 at the error threshold, and towards 0 below them."""
        above = (log_odds - self.warning) / (self.error - self.warning)
        return 1 + above if above >= 0 else 1 / (1 - 3 * above)


def _refuse_others(fitted: Iterable[str], given: Iterable[str]) -> None:
    if differing := sorted({*fitted} ^ {*given}):
        raise ModelError(f"The ranking was fitted to other evidence: {', '.join(differing)}.")


def as_table(evidence: Mapping[str, Array], names: list[str]) -> Array:
    """Rounded, so that the last bits of a sum, which vary with the batch, decide nothing."""
    return np.column_stack([evidence[name] for name in names]).astype(np.float16).astype(np.float32)
