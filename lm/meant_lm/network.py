"""Which word fills a slot, judged from the four tokens on each side.

N-grams know only the phrases that they saw. This small network gives every token a vector, a soft
word class, so it also knows that "these" wants a plural before it has seen the noun. A slot may
hold nothing, so the same scores find missing and extra words.
"""

from dataclasses import dataclass

import numpy as np

from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

REACH = 4


@dataclass(frozen=True)
class Network:
    vectors: Array
    prior: Array
    left: Array
    right: Array
    first_bias: Array
    second: Array
    second_bias: Array
    out: Array

    def sides(self, before: Array, after: Array) -> tuple[Array, Array]:
        """What each row of `windows` adds to the first layer. Slots share these."""
        return self.embed(before) @ self.left + self.first_bias, self.embed(after) @ self.right

    def embed(self, windows: Array) -> Array:
        return self.vectors.take(windows, axis=0).reshape(len(windows), len(self.left))

    def slots(self, left: Array, right: Array) -> Array:
        """A vector for each slot between a left and a right side."""
        first = left + right
        second = np.maximum(first, 0, out=first) @ self.second
        second += self.second_bias
        return np.asarray(np.maximum(second, 0, out=second) @ self.out)

    def fit(self, slots: Array, tokens: Array) -> Array:
        """log P(token | its slot), up to a constant for each slot."""
        return np.asarray(np.vecdot(slots, self.vectors.take(tokens, axis=0)) + self.prior[tokens])

    def fit_all(self, slots: Array, tokens: Array | slice) -> Array:
        """As `fit`, for each of these tokens in every slot."""
        return np.asarray(slots @ self.vectors[tokens].T + self.prior[tokens])


def windows(stream: Array) -> tuple[Array, Array]:
    """The tokens before and after each gap of a stream, nearest first; gap `i` precedes token `i`.

    START pads a window beyond its sentence. On the right it also means "not written yet".
    """
    padding = np.full(REACH, START_ID, stream.dtype)
    padded = np.concatenate([padding, stream, padding])
    around = np.lib.stride_tricks.sliding_window_view(padded, 2 * REACH)
    before, after = around[:, REACH - 1 :: -1], around[:, REACH:]
    return _within_sentence(before), _within_sentence(after)


def _within_sentence(window: Array) -> Array:
    return np.where(np.logical_or.accumulate(window == START_ID, axis=1), START_ID, window)
