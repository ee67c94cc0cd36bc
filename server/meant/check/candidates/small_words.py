"""Candidates among the small words: one swapped, missing, extra or doubled."""

from collections.abc import Iterator

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, Edit
from meant_lm.lexicon import UNLISTED
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import NOTHING_ID

FUNCTION_WORDS = (
    *("a", "an", "the", "to", "of", "be", "is", "are", "it", "in", "on", "for", "as", "with"),
    *("by", "at", "from", "than", "that", "we", "you", "have", "has", "been", "do", "will"),
    *("and", "or", "if", "this", "was", "were", "they", "there", "can", "not", "no", "then"),
    *("its", "what", "which", "when", "i", "your", "their", "our", "us", "so", "up", "out"),
)
"""Kept in rough groups, since the ranking sees each by its position."""
_INSERTABLE = FUNCTION_WORDS.index("and")
_LEAST_GAIN_TO_DROP, _LEAST_GAIN_TO_SWAP, _LEAST_GAIN_TO_INSERT = -1.0, 4.0, 1.0
_LONGEST_DOUBLED = 3
_RIGHTLY_DOUBLED = ("that", "had")
"""Grammar doubles these, and no model tells that from a slip often enough."""


def small_words(batch: Batch) -> Candidates:
    """The network's favourite in each slot and gap, if it prefers that to what is there."""
    lexicon, network = batch.model.lexicon, batch.model.network
    entries = lexicon.find(FUNCTION_WORDS)
    ids = lexicon.token[entries].astype(int)
    slots, gaps = batch.slots

    small = np.flatnonzero(batch.is_suspect & _stands_alone(batch) & np.isin(batch.entry, entries))
    typed = network.fit(slots[small], batch.ids[small])
    gains = network.fit_all(slots[small], np.append(ids, NOTHING_ID)) - typed[:, None]
    dropped = small[(gains[:, -1] > _LEAST_GAIN_TO_DROP) & may_be_extra(batch)[small]]
    swapped = gains[:, :-1].max(1) > _LEAST_GAIN_TO_SWAP
    favourites = entries[gains[swapped, :-1].argmax(1)]

    spaced = np.flatnonzero(batch.is_suspect & batch.follows_space & may_lack_a_word(batch))
    filled = network.fit_all(gaps[spaced], np.append(ids[:_INSERTABLE], NOTHING_ID))
    filled = filled[:, :-1] - filled[:, -1:]
    least = np.maximum(filled.max(1, keepdims=True) - 1.5, _LEAST_GAIN_TO_INSERT)
    rows, words = np.nonzero(filled > least)
    return Candidates.joined(
        [
            Candidates.of_one_word(Edit.DROP, dropped, UNLISTED),
            Candidates.of_one_word(Edit.SWAP, small[swapped], favourites),
            Candidates.of_one_word(Edit.INSERT, spaced[rows], entries[words]),
        ]
    )


def doubled(batch: Batch) -> Candidates:
    return Candidates.of_rows(Edit.UNDOUBLE, _repeats(batch))


def may_be_extra(batch: Batch) -> Array:
    """It has a word beside it to carry the fix, and is not simply doubled."""
    beside_word = np.roll(batch.is_word, 1) | np.roll(batch.is_word, -1)
    repeats = batch.form == np.roll(batch.form, 1)
    return np.asarray(_stands_alone(batch) & beside_word & ~repeats & ~np.roll(repeats, -1))


def may_lack_a_word(batch: Batch) -> Array:
    """After a space and beside a word, or before a sentence's first word."""
    beside_word = batch.is_checked | np.roll(batch.is_checked, 1)
    return np.asarray(beside_word & (batch.follows_space | batch.opens_sentence))


def _stands_alone(batch: Batch) -> Array:
    spaced = (batch.follows_space | batch.opens_sentence) & np.roll(batch.follows_space, -1)
    return np.asarray(spaced & batch.is_checked)


def _repeats(batch: Batch) -> Iterator[tuple[int, int, list[int]]]:
    plain = batch.is_checked & (batch.case != Case.MIXED)
    for length in range(1, _LONGEST_DOUBLED + 1):
        echoed = plain & np.roll(plain & batch.follows_space, -length)
        echoed &= batch.ids == np.roll(batch.ids, -length)
        echoed &= ~batch.is_one_of(_RIGHTLY_DOUBLED) | (length > 1)
        for place in np.flatnonzero(echoed).tolist():
            first, second = (batch.keys[at : at + length] for at in (place, place + length))
            if first == second and echoed[place : place + length].all():
                yield place, length, []
