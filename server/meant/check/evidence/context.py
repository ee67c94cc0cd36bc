"""Evidence on how the typed word and its fix suit the words around them."""

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates
from meant.check.candidates.fits import Fit, blend_in, network_fits, ngram_fits, slot_vectors
from meant_lm.collocations import association
from meant_lm.lexicon import Trait
from meant_lm.ngrams import ABSENT, Ngrams
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import CODE_ID, NOTHING_ID, RESERVED, START_ID

_PERSONAL = ("i", "me", "my", "i'm", "he", "she", "him", "her", "his")
_COMMON_TOKENS = 600
"""Enough of the vocabulary to stand for all of it in a slot's normaliser."""


def surroundings(batch: Batch, candidates: Candidates) -> dict[str, Array]:
    lexicon, place = batch.model.lexicon, candidates.place
    before, after = place - 1, place + candidates.removed
    sentence = batch.sentence[place]
    first, last = batch.first_place[sentence] + 1, batch.first_place[sentence + 1] - 1
    around = np.column_stack([before - 1, before, after, after + 1])
    inside = batch.sentence[around] == sentence[:, None]
    capital = batch.is_word & (batch.case != Case.LOWER) & ~batch.opens_sentence

    def nearby(mask: Array) -> Array:
        return np.asarray((mask[around] & inside).sum(1))

    def beside(mask: Array) -> Array:
        return np.asarray(mask[before] + 2 * mask[after])

    return {
        "around.touching": ~batch.follows_space[place] + 2 * ~batch.follows_space[after],
        "around.hyphens": beside(batch.is_one_of(["-"])),
        "around.slashes": beside(batch.is_one_of(["/"])),
        "around.quotes": beside(batch.is_one_of(['"', "'"])),
        "around.code": beside(batch.ids == CODE_ID),
        "around.capitals": beside(capital),
        "around.unknown": nearby(~batch.is_known),
        "around.foreign": nearby(lexicon.has(batch.entry, Trait.FOREIGN)),
        "around.stand_ins": nearby((batch.ids < len(RESERVED)) & (batch.ids != START_ID)),
        "around.tokens_before": np.minimum(place - first, 4),
        "around.tokens_after": np.minimum(last - after, 4),
        "sentence.length": np.minimum(last - first, 16),
        "sentence.share_of_words": batch.in_sentence(batch.is_word)[place] / (last - first + 1),
        "sentence.has_capital": batch.case[first] == Case.TITLE,
        "sentence.has_stop": batch.is_one_of([".", "?", "!"])[last],
        "sentence.personal": batch.in_sentence(batch.is_one_of(_PERSONAL))[place].clip(max=3),
    }


def ngrams(batch: Batch, candidates: Candidates) -> dict[str, Array]:
    model = batch.model
    fits = ngram_fits(batch, candidates, model.ngrams)
    if model.own:
        blend_in(model.own, batch, candidates, fits)
    general = ngram_fits(batch, candidates, model.general)
    return (
        _phrases("ngrams", model.ngrams, *fits)
        | _phrases("general", model.general, *general)
        | {"both.gain": _mixed(fits[1], general[1]) - _mixed(fits[0], general[0])}
        | _neighbours("neighbours.typed", batch, candidates, fits[0])
        | _neighbours("neighbours.fix", batch, candidates, fits[1])
    )


def network(batch: Batch, candidates: Candidates) -> dict[str, Array]:
    typed, fix = network_fits(batch, candidates)
    common = batch.model.network.fit_all(slot_vectors(batch, candidates), slice(_COMMON_TOKENS))
    whole = np.log(np.exp(common).sum(1) + np.exp(typed) + np.exp(fix))
    judged = typed != fix
    return {
        "network.gain": fix - typed,
        "network.typed": (typed - whole) * judged,
        "network.fix": (fix - whole) * judged,
        "network.empty": (common[:, NOTHING_ID] - whole) * judged,
    }


def _mixed(one: Fit, other: Fit) -> Array:
    """Token by token, an even mixture of two models beats either."""
    width = min(one.log_probability.shape[1], other.log_probability.shape[1])
    either = np.logaddexp(one.log_probability[:, :width], other.log_probability[:, :width])
    return np.asarray((either - np.log(2)).sum(1))


def _phrases(name: str, ngrams: Ngrams, typed: Fit, fix: Fit) -> dict[str, Array]:
    """The gain in probability, and the counts of the phrases that hold each wording."""

    def counts(fit: Fit) -> dict[str, Array]:
        nodes = {
            "left_pair": fit.node(2, 0),
            "right_pair": fit.node(2, fit.length),
            "across": fit.node(3, fit.length),
        }
        seen = {phrase: np.log1p(ngrams.counts(node)) for phrase, node in nodes.items()}
        return seen | {"matches": (fit.nodes[1:] != ABSENT).sum((0, 2))}

    was, now = counts(typed), counts(fix)
    return {
        f"{name}.gain": fix.total - typed.total,
        f"{name}.gain_after": fix.after - typed.after,
        f"{name}.gain_before": (fix.total - fix.after) - (typed.total - typed.after),
        f"{name}.fix_total": fix.total,
        **{f"{name}.typed_{phrase}": count for phrase, count in was.items()},
        **{f"{name}.{phrase}_gain": now[phrase] - was[phrase] for phrase in was},
    }


def _neighbours(name: str, batch: Batch, candidates: Candidates, fit: Fit) -> dict[str, Array]:
    """Whether the wording stands beside each neighbour less often than chance predicts."""
    model, length = batch.model, fit.length
    previous = batch.ids[candidates.place - 1]
    last = np.where(length, fit.node(1, length - 1), previous)
    left, right = (model.ngrams.counts(fit.node(2, column)) for column in (0, length))
    return {
        f"{name}_left": association(model, left, previous, fit.node(1, 0)),
        f"{name}_right": association(model, right, last, fit.node(1, length)),
    }
