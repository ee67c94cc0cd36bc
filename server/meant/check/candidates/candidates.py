"""Things that a writer may have meant, as columns: each puts some words in place of others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from meant_lm.lexicon import UNLISTED
from meant_lm.table import Array

MOST_WORDS = 4


class Edit(IntEnum):
    RESPELL = 0
    SWAP = 1
    """A word for one that need not be like it."""
    INSERT = 2
    DROP = 3
    UNDOUBLE = 4
    SPLIT = 5
    JOIN = 6
    MOVE_SPACE = 7
    HYPHENATE = 8


@dataclass(frozen=True)
class Candidates:
    edit: Array
    place: Array
    removed: Array
    """How many tokens go, from `place` on."""
    words: Array
    """The lexicon entries that come instead: a row each, padded with UNLISTED."""
    cost: Array
    """The channel's."""
    relation: Array

    @classmethod
    def of_one_word(
        cls,
        edit: Edit,
        place: Array,
        entry: Array | int,
        cost: Array | float = 0,
        relation: Array | int = 0,
    ) -> "Candidates":
        words = np.full((len(place), MOST_WORDS), UNLISTED)
        words[:, 0] = entry
        return cls(
            np.full(len(place), edit),
            place,
            np.full(len(place), int(edit not in (Edit.INSERT, Edit.HYPHENATE))),
            words,
            np.zeros(len(place)) + cost,
            np.full(len(place), relation, np.uint8),
        )

    @classmethod
    def of_rows(cls, edit: Edit, rows: Iterable[tuple[int, int, Sequence[int]]]) -> "Candidates":
        """Each row is a place, the number removed, and the words."""
        padding = [UNLISTED] * MOST_WORDS
        table = np.array(
            [[at, gone, *[*new, *padding][:MOST_WORDS]] for at, gone, new in rows], int
        )
        table = table.reshape(-1, MOST_WORDS + 2)
        nothing = np.zeros(len(table), np.uint8)
        return cls(nothing + edit, table[:, 0], table[:, 1], table[:, 2:], nothing * 0.0, nothing)

    @classmethod
    def joined(cls, parts: Iterable["Candidates"]) -> "Candidates":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def __len__(self) -> int:
        return len(self.place)

    def __getitem__(self, chosen: Array) -> "Candidates":
        return Candidates(*(column[chosen] for column in vars(self).values()))

    @property
    def added(self) -> Array:
        return np.asarray((self.words != UNLISTED).sum(1))


def rank_within(groups: Array, merit: Array) -> Array:
    """0 for the best of each group, 1 for the next, and so on."""
    order = np.lexsort((-merit, groups))
    ranks = np.empty(len(order), int)
    ranks[order] = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    return ranks
