"""Evidence to a score: the log of a word's chance, up to a constant for each list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from meant_lm.model import BUILT_IN
from meant_lm.table import Array, read_table, write_table

FILE = BUILT_IN / "blend.table"


@dataclass(frozen=True)
class Blend:
    """A weighted sum of the columns, plus one hidden layer for how they bear on each other."""

    columns: Sequence[str]
    direct: Array
    hidden: Array
    bias: Array
    out: Array

    @classmethod
    def load(cls, path: Path = FILE) -> "Blend":
        table = read_table(path)
        return cls(table.about["columns"], **table.arrays)

    def save(self, path: Path = FILE) -> None:
        arrays = dict(vars(self))
        write_table(path, arrays, columns=arrays.pop("columns"))

    def score(self, evidence: Mapping[str, Array]) -> Array:
        rows = np.array([evidence[name] for name in self.columns], np.float32).T
        hidden = np.maximum(rows @ self.hidden + self.bias, 0)
        return np.asarray(rows @ self.direct + hidden @ self.out)


def shares(scores: Array) -> Array:
    chances = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True))
