"""All the evidence on each candidate: one column for each name."""

from collections.abc import Mapping

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, rank_within
from meant.check.candidates.guesses import reader_fits
from meant.check.candidates.shortlist import blend, rough_cost, with_reader
from meant.check.evidence import context, words
from meant_lm.lexicon import UNLISTED
from meant_lm.reader.reader import NO_DOUBT
from meant_lm.table import Array

Evidence = dict[str, Array]

_NO_MERIT = -12.0


def gather(batch: Batch, candidates: Candidates, slips: Mapping[str, int]) -> Evidence:
    """`slips` has how often real writers made each, as "typed>meant"."""
    typed, fixes = _keys(batch, candidates)
    evidence = (
        words.channel(candidates, typed, fixes, slips)
        | words.lexicon(batch, candidates, typed, fixes)
        | words.characters(batch, typed, fixes)
        | context.surroundings(batch, candidates)
        | context.ngrams(batch, candidates)
        | context.network(batch, candidates)
    )
    gain = blend(evidence["both.gain"], evidence["network.gain"])
    merit = gain - rough_cost(batch, candidates)
    evidence |= _rivalry("rivals", batch, candidates, merit)
    return evidence | _reader(batch, candidates, merit) if batch.reader else evidence


def _keys(batch: Batch, candidates: Candidates) -> tuple[list[str], list[str]]:
    """What each candidate takes out, and what it puts in."""
    spans = zip(candidates.place.tolist(), candidates.removed.tolist(), strict=True)
    key = batch.model.lexicon.key
    return (
        [" ".join(batch.keys[place : place + removed]) for place, removed in spans],
        [
            b" ".join(key.item(entry) for entry in entries if entry != UNLISTED).decode()
            for entries in candidates.words.tolist()
        ],
    )


def _reader(batch: Batch, candidates: Candidates, merit: Array) -> Evidence:
    assert batch.doubts
    place, (odds, fit) = candidates.place, reader_fits(batch, candidates)
    doubt = np.logaddexp.reduce(batch.doubts.log_odds, 1)
    chance = 1 / (1 + np.exp(-doubt))
    nearby = chance[place - 1] + chance[place] + chance[place + 1]
    return {
        "reader.change": odds,
        "reader.fix": fit,
        "reader.doubt": doubt[place],
        "reader.doubt_before": doubt[place - 1].clip(min=NO_DOUBT / 2),
        "reader.doubt_after": doubt[place + 1].clip(min=NO_DOUBT / 2),
        "reader.doubt_elsewhere": batch.in_sentence(chance)[place] - nearby,
        **_rivalry("reader", batch, candidates, odds + fit),
        **_rivalry("reader.joint", batch, candidates, with_reader(merit, odds + fit)),
    }


def _rivalry(name: str, batch: Batch, candidates: Candidates, merit: Array) -> Evidence:
    """Whether another candidate, here or close by, explains the same oddity better."""
    place = candidates.place
    rank = rank_within(place, merit)
    best, second = np.full((2, len(batch.ids)), _NO_MERIT)
    best[place[rank == 0]], second[place[rank == 1]] = merit[rank == 0], merit[rank == 1]
    around = place[:, None] + np.array([-2, -1, 1, 2])
    is_inside = batch.sentence[around] == batch.sentence[place, None]
    return {
        f"{name}.merit": merit,
        f"{name}.lead": merit - np.where(rank == 0, second[place], best[place]),
        f"{name}.lead_nearby": merit - np.where(is_inside, best[around], _NO_MERIT).max(1),
    }
