"""Forward and backward character models: does this look like English, and where do words end?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from meant_lm.ngrams import Ngrams
from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

_ALPHABET = b"\n abcdefghijklmnopqrstuvwxyz'"
SIZE = len(_ALPHABET) + 1
_IDS = np.full(256, len(_ALPHABET))
_IDS[list(_ALPHABET)] = range(len(_ALPHABET))
_SPACE = _ALPHABET.index(b" ")


def spell_out(texts: Sequence[str]) -> Array:
    """One stream, with each text between spaces and between STARTs; so it also reads backwards."""
    lines = "".join(f"\n {text} " for text in texts) + "\n"
    return np.asarray(_IDS[np.frombuffer(lines.encode("ascii", "replace"), np.uint8)])


@dataclass(frozen=True)
class Reading:
    """Log probabilities, one for each text."""

    total: Array
    worst_letter: Array
    worst_space: Array


@dataclass(frozen=True)
class Characters:
    forward: Ngrams
    backward: Ngrams

    def read(self, texts: Sequence[str]) -> tuple[Reading, Reading]:
        stream = spell_out(texts)
        starts = np.flatnonzero(stream == START_ID)[:-1]
        edge = stream == START_ID
        inner_space = (stream == _SPACE) & ~np.roll(edge, 1) & ~np.roll(edge, -1)

        def summarise(log_probability: Array) -> Reading:
            return Reading(
                np.add.reduceat(log_probability, starts),
                np.minimum.reduceat(log_probability, starts),
                np.minimum.reduceat(log_probability * inner_space, starts),
            )

        forward, backward = self.forward.read(stream)[1], self.backward.read(stream[::-1])[1]
        return summarise(forward), summarise(backward[::-1])
