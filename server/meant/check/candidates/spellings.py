"""Candidates that put one word for another of like spelling, sound or stem."""

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, Edit
from meant_lm.lexicon import KEY_BYTES, Relation, Trait
from meant_lm.ngrams import STEPS_PER_NAT
from meant_lm.table import Array
from meant_lm.tokens import Case

_SEARCHED_IF_UNKNOWN, _SEARCHED_IF_RARE = 8, 3
_APOSTROPHE_COST = 5.0
_LONGEST_ACRONYM = 4


def spellings(batch: Batch) -> Candidates:
    return Candidates.joined([_listed(batch), _searched(batch), _plurals(batch)])


def _listed(batch: Batch) -> Candidates:
    lexicon = batch.model.lexicon
    may_be_a_slip = batch.is_suspect & batch.is_word & (batch.case != Case.MIXED)
    places = np.flatnonzero(may_be_a_slip & ~_is_acronym(batch))
    owners, rows = lexicon.neighbours(batch.entry[places])
    return Candidates.of_one_word(
        Edit.RESPELL,
        places[owners],
        lexicon.neighbour[rows],
        lexicon.neighbour_cost[rows] / STEPS_PER_NAT,
        relation=lexicon.relation[rows],
    )


def _is_acronym(batch: Batch) -> Array:
    """Short, and in capitals where its neighbours are not."""
    is_upper = batch.case == Case.UPPER
    is_shouted = np.roll(is_upper, 1) | np.roll(is_upper, -1)
    return np.asarray(is_upper & ~is_shouted & (batch.end - batch.start <= _LONGEST_ACRONYM))


def _searched(batch: Batch) -> Candidates:
    """For words outside the vocabulary, whose neighbours the lexicon does not list."""
    length = batch.end - batch.start
    shortest = np.array([2, 2, _LONGEST_ACRONYM + 1, KEY_BYTES, KEY_BYTES])[batch.case]
    outside = batch.is_suspect & (batch.model.lexicon.token[batch.entry] == 0)
    places = np.flatnonzero(outside & (shortest <= length) & (length < KEY_BYTES))
    is_known = {batch.keys[place]: batch.is_known[place] for place in places.tolist()}
    search = batch.model.nearby.search
    near = {
        key: search(key, _SEARCHED_IF_RARE, edits=1) if known else search(key, _SEARCHED_IF_UNKNOWN)
        for key, known in is_known.items()
    }
    rows = [
        (
            place,
            found.entry,
            found.cost,
            _relation(batch.keys[place], found.key, found.sounds_alike),
        )
        for place in places.tolist()
        for found in near[batch.keys[place]]
    ]
    place, entry, cost, relation = np.array(rows).reshape(-1, 4).T
    return Candidates.of_one_word(
        Edit.RESPELL, place.astype(int), entry, cost, relation=relation.astype(np.uint8)
    )


def _plurals(batch: Batch) -> Candidates:
    """A possessive for a plural, as in "two IDE's"."""
    suspects = np.flatnonzero(batch.is_suspect).tolist()
    places = np.array([place for place in suspects if batch.keys[place].endswith("'s")], int)
    entries = batch.model.lexicon.find([batch.keys[place][:-2] + "s" for place in places])
    is_word = (
        batch.model.lexicon.has(entries, Trait.ACCEPTED) & (batch.end - batch.start > 4)[places]
    )
    return Candidates.of_one_word(
        Edit.RESPELL, places[is_word], entries[is_word], _APOSTROPHE_COST, Relation.APOSTROPHE
    )


def _relation(typed: str, meant: str, sounds_alike: bool) -> int:
    same_letters = typed.replace("'", "") == meant.replace("'", "")
    return Relation.SOUND_ALIKE * sounds_alike | Relation.APOSTROPHE * same_letters
