"""Candidates that mend a space: splits, joins and moved spaces."""

import math
from collections.abc import Iterator

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import MOST_WORDS, Candidates, Edit
from meant.check.conventions import PARTICLES
from meant_lm.lexicon import KEY_BYTES, UNLISTED, Trait
from meant_lm.model import Model
from meant_lm.reader.reader import REPLACE
from meant_lm.table import Array
from meant_lm.tokens import Case

_SPLITS_PER_WORD = 3
_LEAST_ZIPF_OF_MANY_PARTS = 3.3
_LEAST_DOUBT_TO_SPLIT = -3.0


def spaces(batch: Batch) -> Candidates:
    lexicon = batch.model.lexicon
    suspect = batch.is_suspect & batch.is_word
    doubtful = suspect & (lexicon.level[batch.entry] > 70)
    doubtful &= ~(lexicon.has(batch.entry, Trait.TERM) & batch.is_known)
    is_compound = np.array([key.endswith(PARTICLES) for key, _ in batch.forms])[batch.form]
    # Nothing casts suspicion on "with out", so every pair is tried.
    pairs = np.flatnonzero(batch.is_checked & np.roll(batch.is_word & batch.follows_space, -1))
    odd = doubtful | (batch.is_word & (batch.end - batch.start == 1) & (batch.ids > 50))
    splittable = doubtful | (suspect & is_compound)
    if batch.doubts:
        splittable |= suspect & (batch.doubts.log_odds[:, REPLACE] > _LEAST_DOUBT_TO_SPLIT)
    return Candidates.joined(
        [
            Candidates.of_rows(Edit.SPLIT, _splits(batch, np.flatnonzero(splittable))),
            Candidates.of_rows(Edit.JOIN, _joins(batch, pairs)),
            Candidates.of_rows(Edit.MOVE_SPACE, _moves(batch, pairs[odd[pairs] | odd[pairs + 1]])),
        ]
    )


def _splits(batch: Batch, places: Array) -> Iterator[tuple[int, int, list[int]]]:
    keys = list({batch.keys[place] for place in places[batch.case[places] != Case.MIXED]})
    known = dict(zip(keys, _in_two(batch.model, keys), strict=True))
    unknown = {batch.keys[place] for place in places[~batch.is_known[places]]}
    for key in keys:
        if key in unknown and len(key) > 6:
            known[key] += _in_many(batch.model, key)
    for place in places.tolist():
        if batch.case[place] == Case.MIXED:
            ways = _beside_a_name(batch.model, batch.written(place, place))
        else:
            ways = known[batch.keys[place]]
        yield from ((place, 1, parts) for parts in ways)


def _in_two(model: Model, keys: list[str]) -> list[list[list[int]]]:
    """The likeliest ways to cut each key into two words."""
    lexicon = model.lexicon
    cuts = [(number, cut) for number, key in enumerate(keys) for cut in range(1, len(key))]
    halves = [half for number, cut in cuts for half in (keys[number][:cut], keys[number][cut:])]
    entries = lexicon.find(halves).reshape(-1, 2)
    lengths = np.fromiter(map(len, halves), int).reshape(-1, 2)
    # Nearly any three letters are some abbreviation, so a short part must be a common word.
    least_zipf = np.array([0, 6.5, 4.8, 3.2, 2.2, 0]).take(lengths, mode="clip")
    # A word such as "oneOf" is no part of lower-case prose.
    zipf = lexicon.zipf(entries) - 2 * (lexicon.case[entries] == Case.MIXED)
    sound = np.flatnonzero((lexicon.has(entries, Trait.ACCEPTED) & (zipf >= least_zipf)).all(1))
    ways: list[list[list[int]]] = [[] for _ in keys]
    for row in sound[np.argsort(-zipf[sound].sum(1), kind="stable")].tolist():
        ways[cuts[row][0]].append(entries[row].tolist())
    return [some[:_SPLITS_PER_WORD] for some in ways]


def _in_many(model: Model, key: str) -> list[list[int]]:
    """The likeliest run of common words that spells the key, if that has three or more."""
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for start in range(len(key)):
        if start not in best or len(best[start][1]) == MOST_WORDS:
            continue
        merit, parts = best[start]
        for end in range(start + 1, min(start + KEY_BYTES, len(key)) + 1):
            if (entry := model.common_words.get(key[start:end])) is not None:
                zipf = float(model.lexicon.zipf(entry))
                common = zipf >= max(_LEAST_ZIPF_OF_MANY_PARTS, 7.2 - (end - start))
                if common and merit + zipf - 9 > best.get(end, (-math.inf,))[0]:
                    best[end] = merit + zipf - 9, [*parts, entry]
    _, parts = best.get(len(key), (0, []))
    return [parts] if len(parts) > 2 else []


def _beside_a_name(model: Model, written: str) -> list[list[int]]:
    """In "getValue" a capital makes an identifier. In "ofLondon" it belongs to a name."""
    lexicon, ways = model.lexicon, []
    halves = [half for cut in range(1, len(written)) for half in (written[:cut], written[cut:])]
    entries = lexicon.find_suggested([half.lower() for half in halves]).reshape(-1, 2)
    for row in np.flatnonzero((entries != UNLISTED).all(1)):
        left, right = map(lexicon.spelling, entries[row])
        if written in (left + right, left.capitalize() + right):
            ways.append(entries[row].tolist())
    return ways


def _joins(batch: Batch, places: Array) -> Iterator[tuple[int, int, list[int]]]:
    joined = [batch.keys[place] + batch.keys[place + 1] for place in places.tolist()]
    entries = batch.model.lexicon.find_suggested(joined)
    return ((places[row], 2, [entries[row]]) for row in np.flatnonzero(entries != UNLISTED))


def _moves(batch: Batch, places: Array) -> Iterator[tuple[int, int, list[int]]]:
    keys, words = batch.keys, batch.model.common_words
    for place in places.tolist():
        both, space = keys[place] + keys[place + 1], len(keys[place])
        for cut in (space - 2, space - 1, space + 1, space + 2):
            if cut > 0 and both[:cut] in words and both[cut:] in words:
                yield place, 2, [words[both[:cut]], words[both[cut:]]]
