"""What the built-in model expects after a context."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from meant_lm.cache import QueryCache
from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.network import windows
from meant_lm.ngrams import STEPS_PER_NAT
from meant_lm.predict.backoff import (
    ANY,
    PENALTY,
    Followers,
    Match,
    distribution,
    first_match,
    following,
    patterns,
)
from meant_lm.predict.cursor import Index, best
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import NAME_ID, NOTHING_ID, RARE_ID, RESERVED, START_ID

_PROPOSED = 24
_REMEMBERED_PATTERNS = 512
_COMMON_COUNT = 2_000
_BENEFIT_OF_DOUBT = 5
_UNLISTED_ZIPF = 1.0
_CLASS_ZIPF = 6.0
"""About how common each class of rare words is, taken together."""


class Corpus:
    def __init__(self, model: Model, cache: QueryCache) -> None:
        self.model, self._cache = model, cache
        self.following = lru_cache(_REMEMBERED_PATTERNS)(self._following)
        lexicon = model.lexicon
        self.entries = np.flatnonzero(lexicon.has(slice(None), Trait.SUGGESTED))
        self.index = Index(lexicon.key[self.entries])
        self.tokens = np.where(lexicon.token[self.entries], lexicon.token[self.entries], RARE_ID)
        self.shares = _share_of_token(self.tokens, lexicon.zipf(self.entries)).astype(np.float32)
        self.in_vocabulary = np.flatnonzero(self.tokens != RARE_ID)
        self.counts = model.ngrams.counts(np.arange(model.ngrams.levels[1]))
        self.is_word = np.zeros(len(self.counts), bool)
        self.is_word[lexicon.token[lexicon.has(slice(None), Trait.ACCEPTED)]] = True
        self.is_word[: len(RESERVED)] = np.arange(len(RESERVED)) > NOTHING_ID
        vectors = model.network.vectors - model.network.vectors.mean(axis=0)
        self.directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def topic_of(self, tokens: Array) -> tuple[Array, float]:
        """The direction of a text's unusual words, and how much more general it is than ours."""
        ngrams, general = self.model.ngrams, self.model.general
        words = tokens[self.is_word[tokens] & (tokens >= len(RESERVED))]
        weights = 1 / (1 + self.counts[words] / _COMMON_COUNT)
        topic = weights @ self.directions[words] / (weights.sum() + _BENEFIT_OF_DOUBT)
        steps = np.subtract(ngrams.cost[words], general.cost[words], dtype=float)
        gain = np.clip(steps / STEPS_PER_NAT, -3, 3)
        return topic, float(gain.sum() / (len(words) + _BENEFIT_OF_DOUBT))

    def encode(self, forms: Sequence[tuple[str, Case]]) -> list[int]:
        return list(self.model.lexicon.tokens(forms).tolist())

    @cached_property
    def keys(self) -> list[str]:
        """Of each token."""
        lexicon = self.model.lexicon
        entries = np.flatnonzero(lexicon.token)
        return [*RESERVED, *lexicon.keys(entries[np.argsort(lexicon.token[entries])])]

    def _following(self, pattern: tuple[int, ...]) -> Followers:
        """Only a wildcard after a common word is slow, and only that is cached.

        A cache of every context would spell out the user's text to anyone who tried each word.
        """
        ngrams = self.model.ngrams
        if ANY not in pattern or self.counts[list(set(pattern) - {ANY})].min() < _COMMON_COUNT:
            return following(ngrams, pattern)
        query = f"following {self.model.fingerprint} {pattern}".encode()
        if (answer := self._cache.get(query)) is None:
            answer = following(ngrams, pattern).to_bytes()
            self._cache.put(query, answer)
        return Followers.from_bytes(answer)


class Expectation:
    """The corpus's evidence for one context, shared by every letter of the word."""

    def __init__(self, corpus: Corpus, context: Sequence[tuple[str, Case]]) -> None:
        self._corpus = corpus
        model, tokens = corpus.model, corpus.encode(context)
        self._context = tokens
        self._names = patterns(tokens)
        self._followers = {
            name: corpus.following(pattern) for name, pattern in self._names.items() if pattern
        }
        self._chances = {
            "smoothed": distribution(model.ngrams, tokens),
            "general": distribution(model.general, tokens),
            "network": _network_distribution(model, tokens),
        }
        smoothed, general, network = self._chances.values()
        self._mixture = 0.4 * smoothed + 0.25 * general + 0.35 * network

    @property
    def chance_of_a_word(self) -> float:
        """Rather than punctuation, a number or code."""
        smoothed = self._chances["smoothed"]
        return float(smoothed[self._corpus.is_word].sum() / smoothed.sum())

    def propose(self, prefixes: Array | None) -> list[str]:
        corpus = self._corpus
        places = corpus.in_vocabulary if prefixes is None else corpus.index.starting_with(prefixes)
        chances = self._mixture.take(corpus.tokens[places]) * corpus.shares[places]
        return corpus.model.lexicon.keys(corpus.entries[best(places, chances, _PROPOSED)])

    def describe(self, entries: Array, tokens: Array) -> dict[str, Array]:
        lexicon = self._corpus.model.lexicon
        zipf = np.maximum(lexicon.zipf(entries), _UNLISTED_ZIPF)
        share = _share_of_token(tokens, zipf)
        counts = {name: each.count(tokens) for name, each in self._followers.items()}
        columns = {
            "mixture": np.log(self._mixture[tokens] * share),
            **{name: np.log(each[tokens] * share) for name, each in self._chances.items()},
            "mixture.name": np.full(len(tokens), math.log(self._mixture[NAME_ID])),
            "word.zipf": zipf,
            "word.count": np.log1p(self._corpus.counts[tokens] * share),
            "word.sources": np.log1p(lexicon.sources[entries], dtype=float),
            "word.level": np.log(lexicon.level[entries], dtype=float),
            "word.is_rare": tokens < len(RESERVED),
            "word.is_name": lexicon.case[entries] != Case.LOWER,
        }
        for name in self._names:
            total = self._followers[name].total if name in counts else 0
            columns[f"{name}.count"] = np.log1p(counts.get(name, 0) * share)
            columns[f"{name}.context"] = np.full(len(tokens), math.log1p(total))
        for name, count in counts.items():
            counts[name] = count * share / max(self._followers[name].total, 1)
        alone = (self._corpus.counts[tokens] + 0.5) * share / self._corpus.model.corpus_size
        exact = {name: each for name, each in counts.items() if name.startswith("exact")}
        columns["exact.backoff"] = _stupid_backoff([*exact.values(), alone])
        columns["wildcard.backoff"] = _stupid_backoff([*counts.values(), alone])
        return columns

    def match(self, key: str) -> Match | None:
        corpus = self._corpus
        [token] = corpus.encode([(key, Case.LOWER)])
        return first_match("built-in", corpus.model.ngrams, corpus.keys, self._context, token)


def _stupid_backoff(shares: Sequence[Array]) -> Array:
    """The log of the first share that is not zero, at a penalty for each one before it."""
    rows = np.array(shares)
    first = (rows > 0).argmax(axis=0)
    return np.asarray(np.log(rows[first, np.arange(rows.shape[1])]) + first * math.log(PENALTY))


def _share_of_token(tokens: Array, zipf: Array) -> Array:
    """A rare word has only its part of what its class is given."""
    return np.where(tokens < len(RESERVED), 10 ** (zipf - _CLASS_ZIPF), 1)


def _network_distribution(model: Model, context: Sequence[int]) -> Array:
    network = model.network
    before, after = windows(np.array(context))
    logits = network.fit_all(network.slots(*network.sides(before[-1:], after[-1:])), slice(None))[0]
    chances = np.exp(np.maximum(logits - logits.max(), -40))
    chances[[START_ID, NOTHING_ID]] = 0
    return np.asarray(chances / chances.sum())
