"""What a user's own model expects after a context."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from meant_lm.ngrams import ABSENT
from meant_lm.own import OwnModel
from meant_lm.predict.backoff import Match, distribution, first_match
from meant_lm.predict.cursor import Index, best
from meant_lm.table import Array
from meant_lm.tokens import Case, tokenize

_PROPOSED = 12
_WEIGHTS = (0.2, 0.3, 0.4, 0.5, 0.5)
"""Its part in the blend, by how many tokens of the context it has seen together."""


class OwnWords:
    def __init__(self, model: OwnModel) -> None:
        self.model = model
        is_word = [tokenize(word)[-1].case != Case.NOT_A_WORD for word in model.ids]
        self.tokens = np.array(list(model.ids.values()))[is_word]
        self.keys = [key for key, wanted in zip(model.ids, is_word, strict=True) if wanted]
        self.index = Index.of(self.keys)

    def spellings(self, key: str) -> Counter[str]:
        if token := self.model.ids.get(key):
            return Counter({self.model.spellings[token]: int(self.model.ngrams.counts(token))})
        return Counter()


class OwnExpectation:
    def __init__(self, words: OwnWords, context: Sequence[tuple[str, Case]]) -> None:
        self._words, ngrams = words, words.model.ngrams
        tokens = words.model.encode(context).tolist()
        self._context = tokens
        self._chances = distribution(ngrams, tokens)
        lengths = range(1, min(len(tokens) + 1, ngrams.order))
        self._weight = _WEIGHTS[sum(ngrams.node(tokens[-n:]) != ABSENT for n in lengths)]

    def propose(self, prefixes: Array | None) -> list[str]:
        words = self._words
        every = np.arange(len(words.keys))
        places = every if prefixes is None else words.index.starting_with(prefixes)
        chosen = best(places, self._chances[words.tokens[places]], _PROPOSED)
        return [words.keys[place] for place in chosen]

    def blended(self, keys: Sequence[str], shares: Array, built_in: Array, fit: Array) -> Array:
        """The built-in model's shares, mixed with ours by how well each foresaw the typed letters.

        `built_in` is each key's chance in that model, and `fit` the chance of the letters given it.
        """
        tokens = np.array([self._words.model.ids.get(key, 0) for key in keys])
        own = self._weight * np.where(tokens, self._chances[tokens], 0) * fit
        mixed = own + (1 - self._weight) * (built_in @ fit) * shares
        return np.asarray(mixed / mixed.sum())

    def match(self, key: str) -> Match | None:
        model = self._words.model
        token = model.ids.get(key, 0)
        return first_match("your own", model.ngrams, model.spellings, self._context, token)
