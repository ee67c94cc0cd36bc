"""Where something is amiss, read off the deep model's states by a small fitted layer."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from meant.check.scorer import WEIGHTS
from meant_lm.table import Array, read_table


class Fault(IntEnum):
    NONE = 0
    WRONG_WORD = 1
    NON_WORD = 2
    EXTRA = 3
    MISSING_BEFORE = 4


@dataclass(frozen=True)
class Suspicion:
    hidden: Array
    hidden_bias: Array
    out: Array
    out_bias: Array

    def log_odds(self, first: Array, mean: Array) -> Array:
        """Of each fault against none, for each place."""
        hidden = np.maximum(surroundings(first, mean) @ self.hidden + self.hidden_bias, 0)
        logits = hidden @ self.out + self.out_bias
        return np.asarray(logits - logits[:, [Fault.NONE]])


def surroundings(first: Array, mean: Array) -> Array:
    return np.hstack([np.roll(mean, 1, axis=0), mean, np.roll(first, -1, axis=0)])


@cache
def load_suspicion() -> Suspicion:
    arrays = read_table(WEIGHTS / "suspicion.table").arrays
    return Suspicion(**{name: array.astype(np.float32) for name, array in arrays.items()})
