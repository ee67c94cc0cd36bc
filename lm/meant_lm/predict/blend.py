"""Evidence to a score: the log of a word's chance, up to a constant for each list."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from meant_lm.model import BUILT_IN
from meant_lm.table import Array, read_table, write_table


@dataclass(frozen=True)
class Blend:
    """A weighted sum of the columns, plus two hidden layers for how they bear on each other."""

    columns: Sequence[str]
    direct: Array
    first: Array
    first_bias: Array
    second: Array
    second_bias: Array
    out: Array

    @classmethod
    def load(cls, folder: Path = BUILT_IN) -> "Blend":
        table = read_table(folder / "blend.table")
        return cls(table.about["columns"], **table.arrays)

    def save(self, folder: Path) -> None:
        arrays = dict(vars(self))
        write_table(folder / "blend.table", arrays, columns=arrays.pop("columns"))

    def score(self, rows: Array) -> Array:
        first = np.maximum(rows @ self.first + self.first_bias, 0)
        second = np.maximum(first @ self.second + self.second_bias, 0)
        return np.asarray(rows @ self.direct + second @ self.out)


def shares(scores: Array) -> Array:
    chances = np.exp(scores - scores.max())
    return np.asarray(chances / chances.sum())
