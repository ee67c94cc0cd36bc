"""A model that a user built from their own writing: n-grams over a vocabulary of their own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import numpy as np

from meant_lm.ngrams import Ngrams
from meant_lm.table import Array, ModelError, read_table, write_table
from meant_lm.tokens import Case, fold
from meant_lm.vocabulary import RESERVED, stand_in

FILE_NAME = "own.table"


@dataclass(frozen=True)
class OwnModel:
    spellings: Sequence[str]
    """Each token as the user writes it. The reserved ones come first."""
    ngrams: Ngrams
    checksum: int = 0
    first_word: ClassVar[int] = len(RESERVED)

    @classmethod
    def load(cls, folder: Path) -> "OwnModel":
        table = read_table(folder / FILE_NAME, verify=True)
        if "spellings" not in table.about:
            raise ModelError(f"{folder / FILE_NAME} was not made by `meant model build`.")
        return cls(table.about["spellings"], Ngrams.from_arrays(table.arrays), table.checksum)

    def save(self, folder: Path) -> None:
        arrays = self.ngrams.to_arrays()
        write_table(folder / FILE_NAME, arrays, is_private=True, spellings=self.spellings)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {fold(spelling): token for token, spelling in enumerate(self.spellings)}

    def encode(self, forms: Iterable[tuple[str, Case]]) -> Array:
        return np.array([self.ids.get(key) or stand_in(key, case) for key, case in forms], np.int64)
