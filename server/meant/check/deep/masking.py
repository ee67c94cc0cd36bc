"""Ask the deep model about candidates: with their place masked, and with each one put in."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from meant.check.candidates import Candidates
from meant.check.deep.reading import Reading, by_place
from meant.check.deep.suspicion import load_suspicion
from meant_lm.deep.model import MASK, DeepModel
from meant_lm.table import Array

UNSCORED = -40.0
_MOST_PIECES = 3
_REACH = 13
_PLACES_REREAD = 7

Wording = tuple[int, int, tuple[int, ...]]
"""A place, how many places go, and the model's tokens that stand there instead."""


def log_probabilities(reading: Reading, wordings: Sequence[Wording]) -> Array:
    """By the chain rule, so that a word of several tokens compares fairly with a word of one.

    Each token is predicted with those before it shown, and itself and the rest masked.
    """
    gaps: dict[tuple[int, int, tuple[int, ...], int], int] = {}
    asked = [
        (row, gaps.setdefault((place, removed, pieces[:at], len(pieces) - at), len(gaps)), piece)
        for row, (place, removed, pieces) in enumerate(wordings)
        if len(pieces) <= _MOST_PIECES
        for at, piece in enumerate(pieces)
    ]
    sequences, positions = [], []
    for place, removed, shown, masked in gaps:
        before, after = reading.window(place, place + removed, _REACH)
        sequences.append([*before, *shown, *[MASK] * masked, *after])
        positions.append(len(before) + len(shown))
    deep = reading.deep
    states = [state[at] for state, at in zip(deep.read(sequences), positions, strict=True)]
    expectations = deep.expectations(np.array(states, np.float32).reshape(-1, DeepModel.WIDTH))
    rows, gap, pieces = np.array(asked, int).reshape(-1, 3).T
    each = deep.logits(expectations[gap], pieces) - deep.normalisers(expectations)[gap]
    too_long = np.array([len(pieces) > _MOST_PIECES for _, _, pieces in wordings], bool)
    return np.where(too_long, UNSCORED, np.bincount(rows, each, len(wordings)))


def lingering_fault(reading: Reading, candidates: Candidates) -> Array:
    """Read again with each candidate in place: the log odds that a fault remains beside it."""
    pieces: list[tuple[int, ...]] = []
    sequences, around = [], []
    spans = zip(candidates.place.tolist(), candidates.removed.tolist(), strict=True)
    for (place, removed), words in zip(spans, reading.spell_candidates(candidates), strict=True):
        before, after = reading.places_around(place, place + removed, _PLACES_REREAD)
        at = len(pieces) + len(before)
        around.append(slice(max(at - 1, len(pieces)), at + len(words) + bool(after)))
        sequences.append(list(chain(*before, *words, *after)))
        pieces += [*before, *words, *after, ()]
    if not sequences:
        return np.empty(0)
    faults = load_suspicion().log_odds(*by_place(pieces, reading.deep.read(sequences)))
    return np.array([faults[places, 1:].max(initial=-20) for places in around])
