"""All that the models say about one piece of text. It depends on nothing else, so it is kept."""

import json
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from meant.check import document
from meant.check.batch import Batch
from meant.check.candidates import Candidates
from meant.check.features import Columns, features, keys_of
from meant.check.rewording import Rewording, rewordings
from meant_lm.table import Array
from meant_lm.tokens import Case


@dataclass(frozen=True, slots=True)
class Evidence:
    rewordings: list[Rewording]
    slips: list[str]
    """For each, "typed>meant"."""
    unknown: list[tuple[int, int, bool]]
    """The range of each word outside the lexicon, and whether it deserves a Hint."""
    features: Array
    """A row for each rewording."""
    questions: Array
    contents: Array
    """Hashes, for the evidence from the whole document."""

    def to_bytes(self) -> bytes:
        head = json.dumps([self.rewordings, self.slips, self.unknown, self.features.shape])
        arrays = (self.features, self.questions, self.contents)
        return b"".join([head.encode(), b"\n", *(array.tobytes() for array in arrays)])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Evidence":
        head, _, body = data.partition(b"\n")
        reworded, slips, unknown, (rows, width) = json.loads(head)
        table = np.frombuffer(body, np.float16, rows * width).reshape(rows, width)
        hashes = np.frombuffer(body, np.uint32, offset=table.nbytes)
        asked = rows * len(document.COLUMNS)
        questions = hashes[:asked].reshape(rows, len(document.COLUMNS))
        reworded, unknown = list(map(Rewording._make, reworded)), list(map(tuple, unknown))
        return cls(reworded, slips, unknown, table, questions, hashes[asked:])


_NO_HASHES = np.empty((0, len(document.COLUMNS)), np.uint32)
NO_EVIDENCE = Evidence([], [], [], np.empty((0, 0), np.float16), _NO_HASHES, _NO_HASHES.ravel())


def describe(batch: Batch, candidates: Candidates) -> Columns:
    return features(batch, candidates, *keys_of(batch, candidates))


def by_piece(batch: Batch, candidates: Candidates, columns: Columns) -> list[Evidence]:
    """The candidates must be in order of place."""
    typed, fixes = keys_of(batch, candidates)
    slips = list(map("{}>{}".format, typed, fixes))
    reworded = rewordings(batch, candidates)
    table = np.column_stack(list(columns.values())).astype(np.float16)
    hashes = document.contents(batch)
    questions = document.questions(batch, candidates, hashes, fixes)

    unknown: list[list[tuple[int, int, bool]]] = [[] for _ in batch.texts]
    for place in np.flatnonzero(batch.is_checked & ~batch.is_known).tolist():
        start, end, _, case = batch.tokens[place]
        unknown[batch.piece[place]].append((start, end, case <= Case.TITLE and end - start > 2))

    first_places = batch.piece.searchsorted(np.arange(len(batch.texts) + 1))
    places = pairwise(first_places.tolist())
    rows = (slice(*bounds) for bounds in pairwise(candidates.place.searchsorted(first_places)))
    return [
        Evidence(
            reworded[some],
            slips[some],
            words,
            table[some].copy(),
            questions[some].copy(),
            hashes[low:high].flatten(),
        )
        for some, (low, high), words in zip(rows, places, unknown, strict=True)
    ]
