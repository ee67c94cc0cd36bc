"""Pairs of words that occur together far more often than chance would have them."""

from typing import NamedTuple

import numpy as np

from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.table import Array

_LEAST_COUNT = 4


class Collocation(NamedTuple):
    phrase: str
    count_in_corpus: int
    association: float


def association(model: Model, together: Array, first: Array, second: Array) -> Array:
    """Pointwise mutual information, drawn towards zero where counts are too low to tell."""
    expected = model.ngrams.counts(first) * model.ngrams.counts(second) / model.corpus_size
    return np.asarray(np.log((together + 0.5) / (expected + 0.5)))


def collocations(model: Model, key: str, most: int = 12) -> list[Collocation]:
    """With the word on either side, strongest first."""
    lexicon, ngrams = model.lexicon, model.ngrams
    token = int(lexicon.token[lexicon.find([key])[0]])
    if not token:
        return []
    size, trigrams = ngrams.levels[1:3]
    ending = size + np.flatnonzero(ngrams.token[size:trigrams] == token)
    nodes = np.union1d(ending, np.arange(*ngrams.first[token : token + 2]))
    first, second = ngrams.first[:size].searchsorted(nodes, "right") - 1, ngrams.token[nodes]

    entry_of = np.full(size, -1)
    words = np.flatnonzero(lexicon.has(slice(None), Trait.SUGGESTED) & (lexicon.token > 0))
    entry_of[lexicon.token[words]] = words
    counts = ngrams.counts(nodes)
    strength = association(model, counts, first, second)
    shown = np.flatnonzero(
        (counts >= _LEAST_COUNT) & (entry_of[first] >= 0) & (entry_of[second] >= 0)
    )
    return [
        Collocation(
            f"{lexicon.spelling(entry_of[first[row]])} {lexicon.spelling(entry_of[second[row]])}",
            int(counts[row]),
            float(strength[row]),
        )
        for row in shown[np.argsort(-strength[shown], kind="stable")][:most]
        if strength[row] > 0
    ]
