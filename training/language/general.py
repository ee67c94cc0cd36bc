"""4-grams of the open prose, merged with pocketsphinx's trigrams and pruned hard.

An n-gram is its token ids in one integer, last token lowest. What a single source repeats says
little of anyone else's writing, so it is damped in the estimates and nearly ignored in pruning.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from meant_lm.building.counting import Candidates, Level, assemble, probability
from meant_lm.ngrams import STEPS_PER_NAT, Ngrams
from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

_ORDER, _BITS = 4, 16
_DISCOUNTS = (0.85, 1.0, 1.1)
_DAMPING = 0.7
_WORTH_IN_ONE_SOURCE = 0.08
_SPOKEN_SHARE = 0.3
"""The trigrams count as a text this long, beside the prose."""
_SPOKEN_WORTH = 0.75


@dataclass(frozen=True)
class _Tally:
    grams: Array
    seen: Array
    elsewhere: Array
    """Less the uses in the source that has most."""

    def damped(self, worth: float = 1) -> Array:
        most = (self.seen - self.elsewhere).astype(np.float32)
        return np.asarray(self.elsewhere + worth * most**_DAMPING, np.float32)


@dataclass(frozen=True)
class _Spoken:
    """One order of the trigram model, as the counts of an imagined text."""

    grams: Array
    seen: Array
    own: Array
    """The part of `seen` that the order below does not explain."""


def general_ngrams(sources: Sequence[Array], spoken: Ngrams, budgets: Sequence[int]) -> Ngrams:
    windows = list(map(_windows, sources))
    tallies = [_tally(windows, n) for n in range(1, _ORDER + 1)]
    weights = _weights(tallies)
    imagined = _imagined_counts(spoken, _SPOKEN_SHARE * sum(map(len, windows)))
    levels = [_unigrams(tallies[0], weights[0], imagined[0])]
    for n, budget in enumerate(budgets, 2):
        candidates = _candidates(n, tallies[n - 1], weights[n - 1], imagined)
        levels.append(candidates.pruned(assemble(levels), budget))
    return assemble(levels)


def _windows(stream: Array) -> Array:
    """The 4-gram that ends at each token. START pads it beyond its sentence."""
    grams, within = stream.astype(np.uint64), stream != START_ID
    for distance in range(1, _ORDER):
        earlier = np.roll(stream, distance)
        grams |= (earlier * within).astype(np.uint64) << _BITS * distance
        within &= earlier != START_ID
    return np.asarray(grams[stream != START_ID])


def _ending(grams: Array, n: int) -> Array:
    return np.asarray(grams & (1 << _BITS * n) - 1)


def _columns(grams: Array, n: int) -> list[Array]:
    return [(grams >> _BITS * back).astype(np.uint16) for back in reversed(range(n))]


def _is_padded(grams: Array, n: int) -> Array:
    return np.asarray(_columns(grams, n)[1] == START_ID)


def _grouped(grams: Array, *columns: tuple[np.ufunc, Array]) -> list[Array]:
    """The distinct n-grams in order, and each column reduced to a value for each."""
    order = grams.argsort(kind="stable")
    grams = grams[order]
    starts = np.flatnonzero(np.append(True, grams[1:] != grams[:-1]))
    return [grams[starts], *(how.reduceat(column[order], starts) for how, column in columns)]


def _tally(sources: Sequence[Array], n: int) -> _Tally:
    counted = (np.unique(_ending(windows, n), return_counts=True) for windows in sources)
    grams, counts = map(np.concatenate, zip(*counted, strict=True))
    grams, seen, most = _grouped(grams, (np.add, counts), (np.maximum, counts))
    return _Tally(grams, seen.astype(np.int32), (seen - most).astype(np.int32))


def _weights(tallies: Sequence[_Tally]) -> list[Array]:
    """Kneser-Ney's, but a longer n-gram that pruning will drop hands down all its weight."""
    weights = [tallies[-1].damped()]
    for n in range(_ORDER, 1, -1):
        longer = tallies[n - 1]
        stays = (longer.elsewhere > (n == _ORDER)) & ~_is_padded(longer.grams, n)
        handed_down = np.where(stays, 1, weights[0])
        weights.insert(0, _grouped(_ending(longer.grams, n - 1), (np.add, handed_down))[1])
    return weights


def _imagined_counts(spoken: Ngrams, length: float) -> list[_Spoken]:
    chance, spare = (
        np.exp(each.astype(np.float32) / -STEPS_PER_NAT) for each in (spoken.cost, spoken.backoff)
    )
    seen = length * chance[: spoken.levels[1]]
    # The likeliest token is the full stop, and as many sentences start as end.
    seen[START_ID] = seen.max()
    orders = [_Spoken(np.arange(len(seen), dtype=np.uint64), seen, seen)]
    for n in range(2, spoken.order + 1):
        low, middle, high = spoken.levels[n - 2 : n + 1]
        parent = np.repeat(np.arange(middle - low), np.diff(spoken.first[low : middle + 1]))
        grams = orders[-1].grams[parent] << _BITS | spoken.token[middle:high]
        explained = spare[low + parent] * probability(spoken, _columns(grams, n)[1:])
        whole, context = chance[middle:high], orders[-1].seen[parent]
        orders.append(_Spoken(grams, context * whole, context * np.maximum(whole - explained, 0)))
    return orders


def _unigrams(tally: _Tally, weights: Array, spoken: _Spoken) -> Level:
    tokens, size = tally.grams.astype(np.int64), len(spoken.grams)
    written = np.bincount(tokens, weights, size) + 0.5
    said = np.where(spoken.grams == START_ID, 0, spoken.seen)
    chances = written / written.sum() + _SPOKEN_SHARE * said / said.sum()
    seen, nothing = np.bincount(tokens, tally.seen, size), np.empty(0)
    return Level(nothing, np.arange(size), seen, np.log(chances / chances.sum()), nothing)


def _candidates(n: int, tally: _Tally, weights: Array, imagined: Sequence[_Spoken]) -> Candidates:
    whole = ~_is_padded(tally.grams, n)
    contexts, totals = _grouped(tally.grams[whole] >> _BITS, (np.add, weights[whole]))
    chosen = whole & (tally.seen > (n > 2))
    grams, seen, weights = tally.grams[chosen], tally.seen[chosen], weights[chosen]
    discounts = _DISCOUNTS[n - 2] * np.sqrt(np.minimum(weights, 3))
    own = weights - np.minimum(discounts, 0.95 * weights)
    worth = tally.damped(_WORTH_IN_ONE_SOURCE)[chosen]
    if n <= len(imagined):
        before, spoken = imagined[n - 2 : n]
        grams, seen, own, worth = _grouped(
            np.append(grams, spoken.grams),
            (np.add, np.append(seen, np.zeros(len(spoken.grams), seen.dtype))),
            (np.add, np.append(own, spoken.own)),
            (np.add, np.append(worth, _SPOKEN_WORTH * spoken.own)),
        )
        contexts, totals = _grouped(
            np.append(contexts, before.grams), (np.add, np.append(totals, before.seen))
        )
    total = totals[contexts.searchsorted(grams >> _BITS)]
    return Candidates(_columns(grams, n), seen, own / total, worth)
