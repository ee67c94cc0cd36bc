"""Evidence on sentences, with the deep model's added to the built-in model's."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates import Candidates, Edit, rank_within
from meant.check.deep.masking import UNSCORED, lingering_fault, log_probabilities
from meant.check.deep.proposals import (
    SUSPICIOUS,
    fault_of,
    propose_deeply,
    suspicion,
    unmasked_gain,
)
from meant.check.deep.reading import Reading
from meant.check.deep.suspicion import Fault, load_suspicion
from meant.check.evidence import Evidence, by_piece, describe
from meant.check.features import Columns, rivalry
from meant.check.proposals import every_candidate, rough_cost, shortlist, without_repeats
from meant.check.scorer import load_scorer
from meant_lm.deep.model import DeepModel
from meant_lm.model import Model
from meant_lm.table import Array

_NEARLY_MARKED = 1.5
_FAR_BEHIND = 5.0
_REREAD_PER_PLACE = 2
_NOT_REREAD = 10.0


def gather_deeply(model: Model, deep: DeepModel, texts: Sequence[str]) -> list[Evidence]:
    batch = Batch(model, texts)
    return by_piece(batch, *deep_columns(Reading(batch, deep)))


def deep_columns(reading: Reading) -> tuple[Candidates, Columns]:
    batch = reading.batch
    first, mean = reading.first_pass()
    faults = load_suspicion().log_odds(first, mean)
    everything = every_candidate(batch)
    both = [shortlist(batch, everything), propose_deeply(reading, first, faults, everything)]
    candidates = Candidates.joined(both)
    candidates, _ = without_repeats(candidates, np.zeros(len(candidates)))
    columns = describe(batch, candidates)

    kept = _worth_masking(batch, candidates, columns, suspicion(reading, first, faults, candidates))
    candidates, columns = candidates[kept], {name: column[kept] for name, column in columns.items()}
    columns["deep.unmasked_gain"] = unmasked_gain(reading, first, candidates)
    return candidates, columns | _faults(candidates, faults) | _masked(reading, candidates)


def _worth_masking(batch: Batch, candidates: Candidates, columns: Columns, fault: Array) -> Array:
    """What the built-in model nearly marks, and what the deep one suspects within reason."""
    scorer = load_scorer("built-in")
    pieces = by_piece(batch, candidates, columns)
    odds: Array = scorer.log_odds([(piece, np.zeros(piece.questions.shape)) for piece in pieces])
    odds -= scorer.warning
    best = np.full(len(batch.ids), -np.inf)
    np.maximum.at(best, candidates.place, odds)
    place = candidates.place
    suspected = (fault > SUSPICIOUS) & (fault + odds > -8)
    contender = odds > best[place] - _FAR_BEHIND
    nearly_marked = contender & (best[place] > -_NEARLY_MARKED)
    among_the_best = contender & (rank_within(place, odds) < 3)
    return np.asarray(np.where(batch.is_known[place], suspected | nearly_marked, among_the_best))


def _faults(candidates: Candidates, faults: Array) -> Columns:
    place, worst = candidates.place, faults[:, 1:].max(1)
    return {
        "deep.fault": fault_of(candidates, faults),
        "deep.fault_before": worst[place - 1],
        "deep.fault_after": worst[place + np.maximum(candidates.removed, 1)],
        **{f"deep.{fault.name.lower()}": faults[place, fault] for fault in list(Fault)[1:]},
    }


def _masked(reading: Reading, candidates: Candidates) -> Columns:
    batch = reading.batch
    spans = list(zip(candidates.place.tolist(), candidates.removed.tolist(), strict=True))
    as_typed = [tuple(chain(*reading.pieces[place : place + removed])) for place, removed in spans]
    as_fixed = [tuple(chain(*words)) for words in reading.spell_candidates(candidates)]
    # A non-word's tokens are improbable whatever it is, so they are not worth their passes.
    is_known = batch.is_known[candidates.place]
    wordings = [
        (*span, pieces if wanted else ())
        for side, wants in ((as_typed, is_known), (as_fixed, np.ones_like(is_known)))
        for span, pieces, wanted in zip(spans, side, wants, strict=True)
    ]
    typed, fix = log_probabilities(reading, wordings).reshape(2, -1)
    typed = np.where(is_known, typed, UNSCORED / 2)

    gain = fix - typed
    merit = np.where(candidates.edit == Edit.INSERT, gain + 4, gain) - rough_cost(batch, candidates)
    lingering = np.full(len(candidates), _NOT_REREAD)
    plausible = (
        is_known & (merit > -4.5) & (rank_within(candidates.place, merit) < _REREAD_PER_PLACE)
    )
    lingering[plausible] = lingering_fault(reading, candidates[plausible])
    return {
        "deep.typed": typed,
        "deep.fix": fix,
        "deep.gain": gain,
        "deep.typed_pieces": np.array(list(map(len, as_typed))),
        "deep.fix_pieces": np.array(list(map(len, as_fixed))),
        "deep.lingering_fault": lingering,
        **rivalry("deep.masked_", batch, candidates, merit),
        **rivalry("deep.reread_", batch, candidates, -lingering),
    }
