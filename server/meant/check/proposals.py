"""Gather the candidates of every kind, and keep the few that deserve the full evidence."""

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates import Candidates, Edit, rank_within
from meant.check.context import network_fits, ngram_fits
from meant.check.grammar import FUNCTION_WORDS, article_fit, doubled, small_word_candidates
from meant.check.respellings import respellings
from meant.check.spaces import mend_spaces
from meant_lm.lexicon import Relation
from meant_lm.table import Array

_KEPT_IF_UNKNOWN, _KEPT_IF_KNOWN = 5, 3
_CLOSE = Relation.HOMOPHONE | Relation.INFLECTION | Relation.APOSTROPHE | Relation.LISTED
_CLOSE_COST, _COST_OF_ONE_LETTER = 4.0, 9.5
_EDIT_COSTS = {
    Edit.SWAP: 8.0,
    Edit.INSERT: 4.0,
    Edit.DROP: 5.5,
    Edit.UNDOUBLE: 0.0,
    Edit.SPLIT: 5.0,
    Edit.JOIN: 4.0,
    Edit.MOVE_SPACE: 7.0,
}
_LEAST_BY_NETWORK, _LEAST_BY_BOTH = -4.5, -3.0


def every_candidate(batch: Batch) -> Candidates:
    return Candidates.joined(
        [
            respellings(batch),
            small_word_candidates(batch),
            doubled(batch),
            mend_spaces(batch),
        ]
    )


def propose(batch: Batch) -> Candidates:
    return shortlist(batch, every_candidate(batch))


def shortlist(batch: Batch, candidates: Candidates) -> Candidates:
    """The network is the cheaper judge, so it goes first. An unknown word keeps its best anyway."""
    typed, fix = network_fits(batch, candidates)
    gain, cost = fix - typed, rough_cost(batch, candidates)
    unknown = ~batch.is_known[candidates.place] & (candidates.removed > 0)
    unjudged = (candidates.edit >= Edit.DROP) | (candidates.edit == Edit.INSERT)
    kept = unknown | unjudged | _is_article_swap(batch, candidates)
    kept |= gain - cost > _LEAST_BY_NETWORK
    candidates, gain, cost, unknown = candidates[kept], gain[kept], cost[kept], unknown[kept]

    as_typed, as_fixed = ngram_fits(batch, candidates, batch.model.ngrams)
    merit = blend(as_fixed.total - as_typed.total, gain) - cost
    articles = article_fit(batch, candidates)
    merit += 6 * articles * np.where(_is_article_swap(batch, candidates), 1, articles < 0)
    kept = (merit > _LEAST_BY_BOTH) | unknown | (candidates.edit == Edit.UNDOUBLE)
    candidates, merit = without_repeats(candidates[kept], merit[kept])
    most = np.where(batch.is_known[candidates.place], _KEPT_IF_KNOWN, _KEPT_IF_UNKNOWN)
    return candidates[rank_within(candidates.place, merit) < most]


def blend(ngram_gain: Array, network_gain: Array) -> Array:
    """The network abstains with a zero."""
    return np.where(network_gain == 0, ngram_gain, (ngram_gain + network_gain) / 2)


def rough_cost(batch: Batch, candidates: Candidates) -> Array:
    """The channel's cost, on one scale with the edits that it does not price."""
    by_edit = np.array([_EDIT_COSTS.get(edit, 0) for edit in Edit])[candidates.edit]
    small = batch.model.lexicon.find(FUNCTION_WORDS)
    both_small = np.isin(batch.entry[candidates.place], small) & np.isin(
        candidates.words[:, 0], small
    )
    close = (candidates.relation & _CLOSE != 0) | (
        both_small & (candidates.cost < _COST_OF_ONE_LETTER)
    )
    return np.asarray(by_edit + np.minimum(candidates.cost, np.where(close, _CLOSE_COST, np.inf)))


def without_repeats(candidates: Candidates, merit: Array) -> tuple[Candidates, Array]:
    """In order of place. Of those that say the same, the most telling one stays."""
    wording = np.column_stack([candidates.place, candidates.removed, candidates.words])
    preference = np.where(candidates.edit == Edit.UNDOUBLE, -1, candidates.edit)
    listed = candidates.relation & Relation.LISTED
    order = np.lexsort((listed == 0, preference, *wording.T[::-1]))
    first = order[np.diff(wording[order], axis=0, prepend=-1).any(1)]
    return candidates[first], merit[first]


def _is_article_swap(batch: Batch, candidates: Candidates) -> Array:
    articles = batch.model.lexicon.find(["a", "an"])
    typed, fix = batch.entry[candidates.place], candidates.words[:, 0]
    return np.asarray((candidates.removed == 1) & np.isin(typed, articles) & np.isin(fix, articles))
