"""The evidence on each candidate, as named columns for the error score."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cpdist

from meant.check.batch import Batch
from meant.check.candidates import Candidates, Edit, rank_within
from meant.check.context import Fit, blend_in, network_fits, ngram_fits, slot_vectors, word_ids
from meant.check.grammar import FUNCTION_WORDS, article_fit
from meant.check.morphology import has_prefix, has_suffix
from meant.check.proposals import blend, rough_cost
from meant_lm.collocations import association
from meant_lm.lexicon import UNLISTED, Relation, Trait
from meant_lm.ngrams import ABSENT
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import NOTHING_ID, RESERVED, START_ID, stand_in

Columns = dict[str, Array]

_FUNCTION_WORD_NUMBERS = {word: number for number, word in enumerate(FUNCTION_WORDS)}
_PERSONAL = ("i", "me", "my", "i'm", "he", "she", "him", "her", "his")
_COMMON_TOKENS = 600
"""Enough of the vocabulary to stand for all of it in a slot's normaliser."""


def keys_of(batch: Batch, candidates: Candidates) -> tuple[list[str], list[str]]:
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


def features(batch: Batch, candidates: Candidates, typed: list[str], fixes: list[str]) -> Columns:
    columns = (
        _channel(candidates, typed, fixes)
        | _words(batch, candidates, typed, fixes)
        | _characters(batch, typed, fixes)
        | _surroundings(batch, candidates)
        | _ngrams(batch, candidates)
        | _network(batch, candidates)
    )
    merit = blend(columns["context.gain"], columns["context.network_gain"]) - rough_cost(
        batch, candidates
    )
    return columns | rivalry("rivals.", batch, candidates, merit)


def rivalry(prefix: str, batch: Batch, candidates: Candidates, merit: Array) -> Columns:
    """Whether another candidate, here or close by, explains the same oddity better."""
    place = candidates.place
    rank = rank_within(place, merit)
    best, second = np.full((2, len(batch.ids)), -10.0)
    best[place[rank == 0]], second[place[rank == 1]] = merit[rank == 0], merit[rank == 1]
    around = place[:, None] + np.array([-2, -1, 1, 2])
    nearby = np.where(batch.sentence[around] == batch.sentence[place, None], best[around], -10)
    return {
        f"{prefix}merit": merit,
        f"{prefix}lead": merit - np.where(rank == 0, second[place], best[place]),
        f"{prefix}lead_nearby": merit - nearby.max(1),
    }


def _channel(candidates: Candidates, typed: Sequence[str], fixes: Sequence[str]) -> Columns:
    return {
        "edit": candidates.edit,
        "removed": candidates.removed,
        "added": candidates.added,
        "channel.cost": candidates.cost,
        "channel.distance": cpdist(typed, fixes, scorer=OSA.distance),
        "channel.same_head": cpdist(typed, fixes, scorer=Prefix.similarity),
        "channel.same_tail": cpdist(typed, fixes, scorer=Postfix.similarity),
        "channel.growth": _each(len, fixes) - _each(len, typed),
        **{f"channel.{bit.name.lower()}": candidates.relation & bit != 0 for bit in Relation},
    }


def _words(batch: Batch, candidates: Candidates, typed: list[str], fixes: list[str]) -> Columns:
    lexicon, place, words = batch.model.lexicon, candidates.place, candidates.words
    entry = np.where(candidates.removed, batch.entry[place], UNLISTED)
    fix_zipf = np.where(words == UNLISTED, 9, lexicon.zipf(words))
    rarest = words[np.arange(len(words)), fix_zipf.argmin(1)]
    uncommon = {typed[row] for row in np.flatnonzero(lexicon.level[entry] > 50)}
    prefixed = {key for key in uncommon if has_prefix(key, batch.model)}
    suffixed = {key for key in uncommon if has_suffix(key, batch.model)}
    splittable = np.isin(place, place[candidates.edit == Edit.SPLIT])
    columns = {
        "word.zipf": lexicon.zipf(entry),
        "word.level": lexicon.level[entry],
        "word.sources": lexicon.sources[entry],
        "word.known": batch.is_known[place],
        "word.misspelling": lexicon.has(entry, Trait.MISSPELLING),
        "word.foreign": lexicon.has(entry, Trait.FOREIGN),
        "word.term": lexicon.has(entry, Trait.TERM),
        "word.usual_case": lexicon.case[entry],
        "word.case": np.where(batch.opens_sentence[place], 0.5, 1) * batch.case[place],
        "word.length": _each(len, typed),
        "word.prefixed": _each(prefixed.__contains__, typed),
        "word.suffixed": _each(suffixed.__contains__, typed),
        "word.splittable": splittable,
        "prior.zipf": fix_zipf.min(1),
        "prior.commonest_part": np.where(words == UNLISTED, 0, fix_zipf).max(1),
        "prior.level": lexicon.level[rarest],
        "prior.usual_case": lexicon.case[rarest],
        "prior.gain": fix_zipf.min(1) - lexicon.zipf(entry),
    }
    for side, keys in (("word.typed", typed), ("word.fix", fixes)):
        columns[f"{side}_function"] = _each(lambda key: _FUNCTION_WORD_NUMBERS.get(key, 99), keys)
        columns[f"{side}_ending"] = _each(lambda key: stand_in(key, Case.LOWER), keys)
    return columns


def _characters(batch: Batch, typed: list[str], fixes: list[str]) -> Columns:
    texts, numbers = np.unique([*typed, *fixes], return_inverse=True)
    was, fix = numbers.reshape(2, -1)
    columns = {}
    readings = batch.model.characters.read(texts.tolist())
    for way, reading in zip(("characters.forward", "characters.backward"), readings, strict=True):
        columns[f"{way}_mean"] = reading.total[was] / (_each(len, typed) + 1)
        columns[f"{way}_worst"] = reading.worst_letter[was]
        columns[f"{way}_gain"] = reading.total[fix] - reading.total[was]
        columns[f"{way}_space"] = reading.worst_space[fix]
    return columns


def _surroundings(batch: Batch, candidates: Candidates) -> Columns:
    lexicon, place = batch.model.lexicon, candidates.place
    before, after = place - 1, place + candidates.removed
    sentence = batch.sentence[place]
    opening = np.flatnonzero(batch.ids == START_ID)
    around = np.column_stack([before - 1, before, after, after + 1])
    inside = batch.sentence[around] == sentence[:, None]
    capital = batch.is_word & (batch.case != Case.LOWER) & ~batch.opens_sentence

    lower_case, is_i = batch.case == Case.LOWER, batch.entry == lexicon.find(["i"])[0]

    def in_sentence(mask: Array) -> Array:
        return np.asarray(np.bincount(batch.sentence, mask).clip(max=3)[sentence])

    def nearby(mask: Array) -> Array:
        return np.asarray((mask[around] & inside).sum(1))

    return {
        "context.before": batch.ids[before],
        "context.after": batch.ids[after],
        "context.touches_before": ~batch.follows_space[place] & ~batch.opens_sentence[place],
        "context.touches_after": ~batch.follows_space[after],
        "context.hyphenated": np.array(
            [
                batch.keys[b] == "-" or batch.keys[a] == "-"
                for b, a in zip(before, after, strict=True)
            ]
        ),
        "context.capital_before": capital[before],
        "context.capital_after": capital[after],
        "context.unknown_nearby": nearby(~batch.is_known),
        "context.foreign_nearby": nearby(lexicon.has(batch.entry, Trait.FOREIGN)),
        "context.stand_ins_nearby": nearby((batch.ids < len(RESERVED)) & (batch.ids != START_ID)),
        "context.tokens_before": np.minimum(place - opening[sentence], 4),
        "context.tokens_after": np.minimum(opening[sentence + 1] - after, 4),
        "context.personal": in_sentence(np.isin(batch.entry, lexicon.find(_PERSONAL))),
        "context.careless": in_sentence(lower_case & (batch.opens_sentence | is_i)),
        "context.article_fit": article_fit(batch, candidates),
    }


def _ngrams(batch: Batch, candidates: Candidates) -> Columns:
    model = batch.model
    typed, fix = fits = ngram_fits(batch, candidates, model.ngrams)
    if model.own:
        blend_in(model.own, batch, candidates, fits)
    general_typed, general_fix = ngram_fits(batch, candidates, model.general)
    columns = {
        "context.gain": fix.total - typed.total,
        "context.gain_after": fix.after - typed.after,
        "context.gain_before": (fix.total - fix.after) - (typed.total - typed.after),
        "context.general_gain": general_fix.total - general_typed.total,
    }
    for side, fit, general in (("typed", typed, general_typed), ("fix", fix, general_fix)):
        columns |= _phrases(side, batch, candidates, fit)
        columns[f"context.{side}_general_matches"] = (general.nodes[1:] != ABSENT).sum((0, 2))
    for phrase in ("left_pair", "right_pair", "across", "matches"):
        gain = columns[f"context.fix_{phrase}"] - columns[f"context.typed_{phrase}"]
        columns[f"context.{phrase}_gain"] = gain
    return columns


def _phrases(side: str, batch: Batch, candidates: Candidates, fit: Fit) -> Columns:
    """Counts of the phrases that hold this wording, and the neighbour test on each side of it."""
    ngrams, length = batch.model.ngrams, fit.length
    previous = batch.ids[candidates.place - 1]

    def seen(order: int, column: Array | int) -> Array:
        return ngrams.counts(fit.node(order, column))

    last = np.where(length, fit.node(1, length - 1), previous)
    return {
        f"neighbours.{side}_left": association(batch.model, seen(2, 0), previous, fit.node(1, 0)),
        f"neighbours.{side}_right": association(
            batch.model, seen(2, length), last, fit.node(1, length)
        ),
        f"context.{side}_left_pair": np.log1p(seen(2, 0)),
        f"context.{side}_right_pair": np.log1p(seen(2, length)),
        f"context.{side}_inner_pair": np.log1p(seen(2, 1)) * (length > 1),
        f"context.{side}_left_triple": np.log1p(seen(3, 0)),
        f"context.{side}_across": np.log1p(seen(3, length)),
        f"context.{side}_right_triple": np.log1p(seen(3, length + 1)),
        f"context.{side}_matches": (fit.nodes[1:] != ABSENT).sum((0, 2)),
        f"context.{side}_total": fit.total,
    }


def _network(batch: Batch, candidates: Candidates) -> Columns:
    typed, fix = network_fits(batch, candidates)
    slots = slot_vectors(batch, candidates)
    common = batch.model.network.fit_all(slots, slice(_COMMON_TOKENS))
    whole = np.log(np.exp(common).sum(1) + np.exp(typed) + np.exp(fix))
    judged = typed != fix
    return {
        "context.network_gain": fix - typed,
        "context.network_typed": (typed - whole) * judged,
        "context.network_fix": (fix - whole) * judged,
        "context.network_empty": common[:, NOTHING_ID] - whole,
        "prior.rare_fix": word_ids(batch, candidates)[1].sum(1),
    }


def _each(measure: Callable[[str], int], keys: Sequence[str]) -> Array:
    return np.fromiter(map(measure, keys), int, len(keys))
