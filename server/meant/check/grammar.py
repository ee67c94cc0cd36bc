"""Candidates among the small words: one swapped, missing, extra or doubled."""

from collections.abc import Iterator

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates import Candidates, Edit
from meant_lm.lexicon import UNLISTED, Trait
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import CODE_ID, NOTHING_ID

FUNCTION_WORDS = (
    *("a", "an", "the", "to", "of", "be", "is", "are", "it", "in", "on", "for", "as", "with"),
    *("by", "at", "from", "than", "that", "we", "you", "have", "has", "been", "do", "will"),
    *("and", "or", "if", "this", "was", "were", "they", "there", "can", "not", "no", "then"),
    *("its", "what", "which", "when", "i", "your", "their", "our", "us", "so", "up", "out"),
)
"""Kept in rough groups, since the error score sees each by its position."""
_INSERTABLE = FUNCTION_WORDS.index("and")
_LEAST_GAIN_TO_DROP, _LEAST_GAIN_TO_SWAP, _LEAST_GAIN_TO_INSERT = -2.0, 4.0, 0.0
_LONGEST_DOUBLED = 3
_VOWEL_NAMED_LETTERS = "aefhilmnorsx"


def small_word_candidates(batch: Batch) -> Candidates:
    """The network's favourite in each slot and gap, if it prefers that to what is there."""
    lexicon, network = batch.model.lexicon, batch.model.network
    entries = lexicon.find(FUNCTION_WORDS)
    ids = lexicon.token[entries].astype(int)
    slots, gaps = batch.slots

    small = np.flatnonzero(_is_small_word(batch))
    typed = network.fit(slots[small], batch.ids[small])
    gains = network.fit_all(slots[small], np.append(ids, NOTHING_ID)) - typed[:, None]
    dropped = small[(gains[:, -1] > _LEAST_GAIN_TO_DROP) & _may_be_extra(batch)[small]]
    swapped = gains[:, :-1].max(1) > _LEAST_GAIN_TO_SWAP
    favourites = entries[gains[swapped, :-1].argmax(1)]

    spaced = np.flatnonzero(_may_lack_a_word(batch))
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


def every_small_word_candidate(batch: Batch, suspects: Array) -> Candidates:
    entries = batch.model.lexicon.find(FUNCTION_WORDS)

    def each(edit: Edit, where: Array, words: Array) -> Candidates:
        places = np.flatnonzero(suspects & where)
        return Candidates.of_one_word(edit, places.repeat(len(words)), np.tile(words, len(places)))

    small = _is_small_word(batch)
    swaps = each(Edit.SWAP, small, entries)
    return Candidates.joined(
        [
            each(Edit.DROP, small & _may_be_extra(batch), np.array([UNLISTED])),
            swaps[swaps.words[:, 0] != batch.entry[swaps.place]],
            each(Edit.INSERT, _may_lack_a_word(batch), entries[:_INSERTABLE]),
        ]
    )


def doubled(batch: Batch) -> Candidates:
    return Candidates.of_rows(Edit.UNDOUBLE, _repeats(batch))


def article_fit(batch: Batch, candidates: Candidates) -> Array:
    """1 if a candidate puts "a" or "an" before the sound that wants it, -1 if not, else 0."""
    a, an = batch.model.lexicon.find(["a", "an"])
    fit = np.zeros(len(candidates))
    first = candidates.words[:, 0]
    for row in np.flatnonzero(((first == a) | (first == an)) & (candidates.added == 1)):
        following = candidates.place[row] + candidates.removed[row]
        following += batch.keys[following] in "\"'("
        fit[row] = _vowel_sound(batch, following) * (1 if first[row] == an else -1)
    return fit


def _vowel_sound(batch: Batch, place: int) -> int:
    """1 for a vowel, -1 for a consonant, and 0 where readers differ or we cannot tell."""
    key, traits = batch.keys[place], int(batch.model.lexicon.traits[batch.entry[place]])
    if not batch.is_word[place]:
        return 0
    as_word = bool(traits & Trait.VOWEL_SOUND) - bool(traits & Trait.CONSONANT_SOUND)
    if not traits & (Trait.VOWEL_SOUND | Trait.CONSONANT_SOUND):
        unsure = key.startswith(("h", "x", "eu", "one", "uni", "us", "ut", "ur"))
        as_word = 0 if unsure else 1 if key[0] in "aeiou" else -1
    as_letters = 1 if key[0] in _VOWEL_NAMED_LETTERS else -1
    if len(key) == 1 or (
        not set(key[:3]) & set("aeiouy") and batch.model.lexicon.level[batch.entry[place]] > 50
    ):
        return 0 if key.startswith("s") and len(key) > 2 else as_letters
    if batch.written(place, place)[:2].isupper():
        return as_word if as_word == as_letters else 0
    return as_word


def _is_small_word(batch: Batch) -> Array:
    spaced = (batch.follows_space | batch.opens_sentence) & np.roll(batch.follows_space, -1)
    listed = np.isin(batch.entry, batch.model.lexicon.find(FUNCTION_WORDS))
    return np.asarray(listed & spaced & batch.is_checked)


def _may_be_extra(batch: Batch) -> Array:
    """It has a word beside it to carry the fix, and is not simply doubled."""
    beside_word = np.roll(batch.is_word, 1) | np.roll(batch.is_word, -1)
    repeats = batch.ids == np.roll(batch.ids, 1)
    return np.asarray(beside_word & ~repeats & ~np.roll(repeats, -1))


def _may_lack_a_word(batch: Batch) -> Array:
    """Before a word, or between a word and a piece of code."""
    code = (batch.ids == CODE_ID) & np.roll(batch.is_checked, 1)
    return np.asarray((batch.is_checked | code) & batch.follows_space)


def _repeats(batch: Batch) -> Iterator[tuple[int, int, list[int]]]:
    plain = batch.is_checked & (batch.case != Case.MIXED)
    for length in range(1, _LONGEST_DOUBLED + 1):
        echoed = plain & np.roll(plain & batch.follows_space, -length)
        echoed &= batch.ids == np.roll(batch.ids, -length)
        for place in np.flatnonzero(echoed).tolist():
            first, second = (batch.keys[at : at + length] for at in (place, place + length))
            if first == second and echoed[place : place + length].all():
                yield place, length, []
