"""The reader's own candidates, and its odds on any candidate."""

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, Edit
from meant.check.candidates.small_words import may_be_extra, may_lack_a_word
from meant_lm.lexicon import UNLISTED, Trait
from meant_lm.reader.reader import DELETE, INSERT, LEAST_DOUBT, NO_DOUBT, REPLACE
from meant_lm.table import Array


def guesses(batch: Batch) -> Candidates:
    assert batch.reader and batch.doubts
    doubts, lexicon = batch.doubts, batch.model.lexicon
    wants = (doubts.log_odds > LEAST_DOUBT) & batch.is_suspect[:, None]
    pieces, numbers = np.unique(doubts.guesses, return_inverse=True)
    guessed = lexicon.find([batch.reader.pieces.key(piece) for piece in pieces.tolist()])[numbers]
    is_word, is_hyphen = lexicon.has(guessed, Trait.SUGGESTED), guessed == lexicon.find(["-"])
    places = np.broadcast_to(doubts.doubted[:, None], guessed[:, 0].shape)
    after_word = np.roll(batch.is_checked, 1)

    swap = (wants[:, REPLACE] & batch.is_checked)[places] & is_word[:, 0]
    swap &= guessed[:, 0] != batch.entry[places]
    insert = (wants[:, INSERT] & may_lack_a_word(batch))[places] & is_word[:, 1]
    spaced = wants[:, INSERT] & batch.is_checked & batch.follows_space & after_word
    hyphenate = spaced[places] & is_hyphen[:, 1]
    joins = batch.is_one_of(["-"]) & after_word & np.roll(batch.is_word & ~batch.follows_space, -1)
    drop = np.flatnonzero(wants[:, DELETE] & (may_be_extra(batch) | joins))
    return Candidates.joined(
        [
            Candidates.of_one_word(Edit.SWAP, places[swap], guessed[:, 0][swap]),
            Candidates.of_one_word(Edit.INSERT, places[insert], guessed[:, 1][insert]),
            Candidates.of_one_word(Edit.HYPHENATE, places[hyphenate], guessed[:, 1][hyphenate]),
            Candidates.of_one_word(Edit.DROP, drop, UNLISTED),
        ]
    )


def reader_fits(batch: Batch, candidates: Candidates) -> tuple[Array, Array]:
    """The log odds that each candidate's kind of change is needed, and then log P(its word)."""
    assert batch.reader and batch.doubts
    doubts, place, first = batch.doubts, candidates.place, candidates.words[:, 0]
    action = np.select([candidates.removed == 0, first == UNLISTED], [INSERT, DELETE], REPLACE)
    odds = doubts.log_odds[place, action]
    # Of two like words either may be the extra one, and a join drops its second half.
    second = np.where(candidates.edit == Edit.UNDOUBLE, place + candidates.removed, place + 1)
    is_pair = np.isin(candidates.edit, (Edit.UNDOUBLE, Edit.JOIN))
    odds[is_pair] = np.maximum(odds, doubts.log_odds[second, DELETE])[is_pair]

    fit = np.where(action == DELETE, 0, NO_DOUBT)
    named = np.isin(place, doubts.doubted) & (action != DELETE) & (odds > LEAST_DOUBT - 1)
    rows, keys = doubts.doubted.searchsorted(place[named]), batch.model.lexicon.keys(first[named])
    fit[named] = batch.reader.fit(doubts, rows, action[named] == INSERT, keys).clip(min=NO_DOUBT)
    return odds, fit
