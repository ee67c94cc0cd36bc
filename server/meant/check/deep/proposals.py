"""Candidates that the deep model asks for, where it senses a fault."""

import numpy as np

from meant.check.candidates import Candidates, Edit, rank_within
from meant.check.context import network_fits
from meant.check.deep.reading import Reading
from meant.check.deep.suspicion import Fault
from meant.check.grammar import article_fit, every_small_word_candidate
from meant.check.proposals import rough_cost
from meant_lm.lexicon import Relation
from meant_lm.table import Array

SUSPICIOUS = -1.0
_TWINS = Relation.HOMOPHONE | Relation.INFLECTION | Relation.APOSTROPHE | Relation.LISTED
_USUAL_UNMASKED_GAIN = -7.5
_SINGULAR, _PLURAL = ("is", "was", "has", "does"), ("are", "were", "have", "do")
_AGREEMENT_BONUS = 1.8
_MOST_PER_PLACE = {Edit.RESPELL: 4, Edit.SWAP: 2, Edit.INSERT: 5}


def fault_of(candidates: Candidates, faults: Array) -> Array:
    """The log odds of the fault that each candidate would mend."""
    here, edit = faults[candidates.place], candidates.edit
    return np.select(
        [edit == Edit.INSERT, (edit == Edit.DROP) | (edit == Edit.UNDOUBLE)],
        [here[:, Fault.MISSING_BEFORE], here[:, Fault.EXTRA]],
        np.logaddexp(here[:, Fault.WRONG_WORD], here[:, Fault.NON_WORD]),
    )


def suspicion(reading: Reading, first: Array, faults: Array, candidates: Candidates) -> Array:
    """`fault_of`, raised for the slips that the fitted layer tends to miss.

    Those are words that the model would rather see as their twin, and the auxiliary verbs, whose
    subject may be far away.
    """
    odds = fault_of(candidates, faults)
    twins = np.flatnonzero((candidates.relation & _TWINS != 0) & (odds > SUSPICIOUS - 5))
    gain = unmasked_gain(reading, first, candidates[twins])
    odds[twins] += np.where(gain == 0, 0, np.maximum(gain - _USUAL_UNMASKED_GAIN, 0))
    lexicon = reading.batch.model.lexicon
    singular, plural = lexicon.find(_SINGULAR), lexicon.find(_PLURAL)
    typed, fix = reading.batch.entry[candidates.place, None], candidates.words[:, :1]
    agrees = ((typed == singular) & (fix == plural)) | ((typed == plural) & (fix == singular))
    return np.asarray(odds + _AGREEMENT_BONUS * (agrees.any(1) & (candidates.removed == 1)))


def propose_deeply(reading: Reading, first: Array, faults: Array, others: Candidates) -> Candidates:
    batch = reading.batch
    small = every_small_word_candidate(batch, faults[:, 1:].max(1) > SUSPICIOUS - 1)
    found = Candidates.joined([others, small])
    found = found[batch.is_known[found.place]]
    found = found[suspicion(reading, first, faults, found) > SUSPICIOUS]
    found = found[article_fit(batch, found) >= 0]
    typed, fix = network_fits(batch, found)
    merit = (unmasked_gain(reading, first, found) + fix - typed) / 2 - rough_cost(batch, found)
    most = np.array([_MOST_PER_PLACE.get(edit, 1) for edit in Edit])[found.edit]
    return found[rank_within(found.place * len(Edit) + found.edit, merit) < most]


def unmasked_gain(reading: Reading, first: Array, candidates: Candidates) -> Array:
    """A cheap guide: even with the typed word in view, the model leans towards a better one."""
    gain = np.zeros(len(candidates))
    rows = np.flatnonzero((candidates.removed > 0) & (candidates.added > 0))
    places, inverse = np.unique(candidates.place[rows], return_inverse=True)
    expectations = reading.deep.expectations(first[places])[inverse]
    typed = [reading.pieces[place][0] for place in candidates.place[rows]]
    fixes = [words[0][0] for words in reading.spell_candidates(candidates[rows])]
    before, after = (reading.deep.logits(expectations, np.array(t, int)) for t in (typed, fixes))
    gain[rows] = after - before
    return gain
