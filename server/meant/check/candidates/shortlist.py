"""Proposes candidates of every kind, and keeps the few that deserve the full evidence."""

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, Edit, rank_within
from meant.check.candidates.fits import network_fits, ngram_fits
from meant.check.candidates.guesses import guesses, reader_fits
from meant.check.candidates.small_words import FUNCTION_WORDS, doubled, small_words
from meant.check.candidates.spaces import spaces
from meant.check.candidates.spellings import spellings
from meant.check.conventions import article_for
from meant_lm.lexicon import Relation
from meant_lm.table import Array

_KEPT_IF_UNKNOWN, _KEPT_IF_KNOWN = 5, 3
_CLOSE = Relation.HOMOPHONE | Relation.INFLECTION | Relation.APOSTROPHE | Relation.LISTED
_CLOSE_COST, _COST_OF_ONE_LETTER = 4.0, 9.5
_EDIT_COSTS = {
    Edit.SWAP: 8.0,
    Edit.INSERT: 4.0,
    Edit.HYPHENATE: 4.0,
    Edit.DROP: 5.5,
    Edit.UNDOUBLE: 0.0,
    Edit.SPLIT: 5.0,
    Edit.JOIN: 4.0,
    Edit.MOVE_SPACE: 7.0,
}
_LEAST_BY_NETWORK, _LEAST_BY_NGRAMS, _LEAST_WITH_READER = -3.5, -1.5, -4.5
_HOPELESS_BY_READER = -7.5
_LEAST_TO_OVERRULE = 1.0
"""The merit by the other models at which a candidate stays, though the reader has no doubt."""
_ARTICLES = ("a", "an")


def propose(batch: Batch) -> Candidates:
    wordings = guesses(batch) if batch.reader else small_words(batch)
    return Candidates.joined([spellings(batch), spaces(batch), doubled(batch), wordings])


def shortlist(batch: Batch, candidates: Candidates) -> Candidates:
    """The cheaper judge goes first. An unknown word keeps its best whatever they say."""
    typed, fix = network_fits(batch, candidates)
    gain, cost = fix - typed, rough_cost(batch, candidates)
    by_reader = np.add(*reader_fits(batch, candidates)) if batch.reader else gain * np.nan
    is_unknown = ~batch.is_known[candidates.place] & (candidates.removed > 0)
    is_kept = is_unknown | (candidates.edit == Edit.UNDOUBLE)
    hopeful = (gain - cost > _LEAST_BY_NETWORK) | (by_reader > _HOPELESS_BY_READER)
    some = np.flatnonzero(is_kept | hopeful | (candidates.edit > Edit.SWAP))
    some = some[~_is_no_slip(batch, candidates[some])]
    candidates = candidates[some]

    as_typed, as_fixed = ngram_fits(batch, candidates, batch.model.ngrams)
    merit = blend(as_fixed.total - as_typed.total, gain[some]) - cost[some]
    is_kept = is_kept[some] | (merit > (_LEAST_TO_OVERRULE if batch.reader else _LEAST_BY_NGRAMS))
    if batch.reader:  # It makes little of a word that it cannot read.
        merit = np.where(is_unknown[some], merit, with_reader(merit, by_reader[some]))
        is_kept |= merit > _LEAST_WITH_READER
    some = _without_repeats(candidates, np.flatnonzero(is_kept))
    candidates = candidates[some]
    most = np.where(batch.is_known[candidates.place], _KEPT_IF_KNOWN, _KEPT_IF_UNKNOWN)
    return candidates[rank_within(candidates.place, merit[some]) < most]


def with_reader(merit: Array, by_reader: Array) -> Array:
    return np.asarray(by_reader + merit.clip(-15, 15) / 3)


def blend(ngram_gain: Array, network_gain: Array) -> Array:
    """The network abstains with a zero."""
    return np.where(network_gain == 0, ngram_gain, (ngram_gain + network_gain) / 2)


def rough_cost(batch: Batch, candidates: Candidates) -> Array:
    """The channel's cost, on one scale with the edits that it does not price."""
    by_edit = np.array([_EDIT_COSTS.get(edit, 0) for edit in Edit])[candidates.edit]
    small = batch.model.lexicon.find(FUNCTION_WORDS)
    sides = batch.entry[candidates.place], candidates.words[:, 0]
    is_small_slip = np.isin(sides, small).all(0) & (candidates.cost < _COST_OF_ONE_LETTER)
    close = (candidates.relation & _CLOSE != 0) | is_small_slip
    return np.asarray(by_edit + np.minimum(candidates.cost, np.where(close, _CLOSE_COST, np.inf)))


def _without_repeats(candidates: Candidates, rows: Array) -> Array:
    """The rows in order of place. Of those that say the same, the most telling one stays."""
    some = candidates[rows]
    wording = np.column_stack([some.place, some.removed, some.words])
    preference = np.where(some.edit == Edit.UNDOUBLE, -1, some.edit)
    order = np.lexsort((some.relation & Relation.LISTED == 0, preference, *wording.T[::-1]))
    return np.asarray(rows[order[np.diff(wording[order], axis=0, prepend=-1).any(1)]])


def _is_no_slip(batch: Batch, candidates: Candidates) -> Array:
    """The dialect decides between "colour" and "color", and a convention between "a" and "an"."""
    model = batch.model
    fixes = model.lexicon.keys(candidates.words[:, 0])

    def decided(place: int, removed: int, fix: str) -> bool:
        typed, after = batch.keys[place] if removed == 1 else "", place + removed
        if fix not in _ARTICLES:
            return model.variants.are_variants(typed, fix)
        wanted = batch.is_word[after] and article_for(batch.written(after, after), model)
        return typed in _ARTICLES or (wanted or fix) != fix

    rows = map(decided, candidates.place.tolist(), candidates.removed.tolist(), fixes)
    return np.asarray(np.fromiter(rows, bool, len(candidates)) & (candidates.added == 1))
