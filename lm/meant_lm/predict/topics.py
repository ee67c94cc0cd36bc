"""Which words a text's subject makes likelier, and how often each word has a capital."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from meant_lm.model import BUILT_IN
from meant_lm.table import Array, read_table, write_table

STEPS = 32
BENEFIT_OF_DOUBT = 5
"""A text is read as if it had this many more words, which say nothing."""


@dataclass(frozen=True)
class Topics:
    row: Array
    """Of each token. Row 0 is all zeros, for the tokens that have no vector."""
    steps: Array
    """The vectors, in steps."""
    turn: Array
    """From the mean vector of a text to the direction of the words that will follow."""
    capitals: Array
    """Of each token: in how many of 255 uses inside a sentence it has a capital."""

    @classmethod
    def load(cls, folder: Path = BUILT_IN) -> "Topics":
        return cls(**read_table(folder / "topics.table").arrays)

    def save(self, folder: Path) -> None:
        write_table(folder / "topics.table", asdict(self))

    def direction(self, text: Array) -> Array:
        rows = self.row[text]
        mean = self.steps[rows].sum(axis=0) / (np.count_nonzero(rows) + BENEFIT_OF_DOUBT)
        return np.asarray(mean @ self.turn / STEPS**2, np.float32)

    def lift(self, direction: Array, tokens: Array) -> Array:
        """The log of how much likelier each token is, up to a constant."""
        return np.asarray(self.steps[self.row[tokens]] @ direction)

    def lifts(self, direction: Array) -> Array:
        """As `lift`, for every token."""
        return np.asarray((self.steps.astype(np.float32) @ direction).take(self.row))
