"""Evidence from the rest of the document: a word or phrase that recurs was probably meant."""

import zlib
from collections.abc import Sequence

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates import Candidates
from meant_lm.table import Array

COLUMNS = tuple(
    f"document.{side}_{what}" for side in ("typed", "fix") for what in ("word", "left", "right")
)
_STEPS = np.array([1, 2, 4, 8])
"""Counts go in coarse steps, so that an edit seldom changes a verdict elsewhere."""


def contents(batch: Batch) -> Array:
    """For each place, the hash of its token and of the pair that ends with it."""
    words = _hashes([key for key, _ in batch.forms])[batch.form]
    return np.column_stack([words, _pair(np.roll(words, 1), words)])


def questions(batch: Batch, candidates: Candidates, hashes: Array, fixes: Sequence[str]) -> Array:
    """The hash to count for each of COLUMNS."""
    words, pairs = hashes.T
    place, after = candidates.place, candidates.place + candidates.removed
    first = _hashes([fix.partition(" ")[0] for fix in fixes])
    last = _hashes([fix.rpartition(" ")[2] for fix in fixes])
    added = candidates.added
    fix = np.where(added > 1, _pair(first, last), first)
    left = _pair(words[place - 1], np.where(added, first, words[after]))
    right = _pair(np.where(added, last, words[place - 1]), words[after])
    return np.column_stack([words[place], pairs[place], pairs[after], fix, left, right])


def answers(document: Array, asked: Array) -> Array:
    """How often each occurs among the document's hashes, apart from the typed instance itself."""
    document, order = np.sort(document), asked.argsort(axis=None)  # Sorted queries are faster.
    counts = np.empty(asked.shape, int)
    wanted = asked.take(order)
    counts.put(order, document.searchsorted(wanted, "right") - document.searchsorted(wanted))
    counts[:, : len(COLUMNS) // 2] -= 1
    return _STEPS.searchsorted(counts, "right").astype(np.uint8)


def _hashes(keys: Sequence[str]) -> Array:
    encoded = (key.encode() for key in keys)
    return np.fromiter(map(zlib.crc32, encoded), np.uint32, len(keys))


def _pair(first: Array, second: Array) -> Array:
    return np.asarray(first * np.uint32(0x9E3779B1) + second)
