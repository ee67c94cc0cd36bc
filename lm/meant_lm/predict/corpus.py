"""What the built-in model expects after a context."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from meant_lm.cache import QueryCache
from meant_lm.lexicon import UNLISTED, Trait
from meant_lm.model import Model
from meant_lm.network import windows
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
from meant_lm.predict.topics import BENEFIT_OF_DOUBT, Topics
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import NAME_ID, NOTHING_ID, RARE_ID, RESERVED, START_ID

_PROPOSED = 24
_REMEMBERED_PATTERNS = 2_048
_COMMON_COUNT = 2_000
_COMMON_TOKENS = 6_000
_NEGLIGIBLE = 3e-5
_UNLISTED_ZIPF, _FAMILIAR_ZIPF = 1.0, 2.0
_CLASS_ZIPF = 6.0
"""About how common each class of rare words is, taken together."""
_WEIGHT_OF_THE_TOPIC = 0.6
_LAST_FEW, _TOPIC_TOKENS = 25, 300
_SETTLED = 20
"""The subject is worked out anew after this many tokens."""
_SELDOM = 0.03


class Subject(NamedTuple):
    odds: Array
    """How much likelier it makes each token."""
    generality: float
    """How much more like general English than like a technical manual the text is."""


class Corpus:
    """The words that it can propose, in parallel arrays."""

    def __init__(self, model: Model, topics: Topics, cache: QueryCache) -> None:
        self.model, self.topics, self._cache = model, topics, cache
        self.following = lru_cache(_REMEMBERED_PATTERNS)(self._following)
        self.subject = lru_cache(2)(self._subject)
        lexicon, everything = model.lexicon, slice(None)
        is_familiar = lexicon.has(everything, Trait.ACCEPTED) & (
            (lexicon.token > 0) | (lexicon.zipf(everything) >= _FAMILIAR_ZIPF)
        )
        is_name = lexicon.case == Case.TITLE
        entries = np.flatnonzero(lexicon.has(everything, Trait.SUGGESTED) | (is_familiar & is_name))
        terms = model.terms.key[model.terms.documents[:-1] > 1]
        self.words = np.append(lexicon.key[entries], terms)
        self.index = Index(self.words)
        entries = np.append(entries, np.full(len(terms), UNLISTED))
        classes = np.where(is_name[entries], NAME_ID, RARE_ID)
        self.tokens = np.where(lexicon.token[entries], lexicon.token[entries], classes)
        self.shares = self.share_of_token(entries, self.tokens).astype(np.float32)
        self.capitals = self.chance_of_a_capital(entries, self.tokens).astype(np.float32)
        vocabulary = np.arange(model.ngrams.levels[1])
        self.place_of_token = np.full(len(vocabulary), UNLISTED)
        self.place_of_token[self.tokens] = np.arange(len(self.tokens))
        self.place_of_token[: len(RESERVED)] = UNLISTED
        self.counts, self.general_counts = (
            each.counts(vocabulary) for each in (model.ngrams, model.general)
        )
        self.is_word = np.zeros(len(vocabulary), bool)
        self.is_word[lexicon.token[lexicon.has(everything, Trait.ACCEPTED)]] = True
        self.is_word[: len(RESERVED)] = vocabulary[: len(RESERVED)] > NOTHING_ID

    def share_of_token(self, entries: Array, tokens: Array) -> Array:
        """A rare word has only its part of what its class is given."""
        zipf = np.maximum(self.model.lexicon.zipf(entries), _UNLISTED_ZIPF)
        return np.where(tokens < len(RESERVED), 10 ** (zipf - _CLASS_ZIPF), 1)

    def chance_of_a_capital(self, entries: Array, tokens: Array) -> Array:
        is_name = (self.model.lexicon.case[entries] != Case.LOWER) | (tokens == NAME_ID)
        counted = (self.topics.capitals[tokens] + 0.5) / 256
        return np.where(tokens < len(RESERVED), np.abs(is_name - _SELDOM), counted)

    def _subject(self, text: bytes) -> Subject:
        tokens = np.frombuffer(text, np.int64)
        words = tokens[self.is_word[tokens] & (tokens >= len(RESERVED))]
        gain = np.log((self.general_counts[words] + 10) / (self.counts[words] + 10)).clip(-3, 3)
        lifts = self.topics.lifts(self.topics.direction(tokens))
        generality = gain.sum() / (len(words) + BENEFIT_OF_DOUBT)
        return Subject(np.exp(_WEIGHT_OF_THE_TOPIC * lifts), generality)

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

    def __init__(self, corpus: Corpus, context: Sequence[tuple[str, Case]], recent: Array) -> None:
        """`recent` holds the tokens before the cursor."""
        self._corpus, model = corpus, corpus.model
        self._context = tokens = model.lexicon.tokens(context).tolist()
        self._followers = {
            name: corpus.following(pattern) for name, pattern in patterns(tokens).items()
        }
        self._general_followers = {
            f"general.{n + 1}": following(model.general, tokens[-n:] if n <= len(tokens) else ())
            for n in range(1, model.general.order)
        }
        self._smoothed = distribution(model.ngrams, tokens)
        self._general = distribution(model.general, tokens)
        self._slot, self._network_total = _network_slot(model, tokens)
        self._last_few = corpus.topics.direction(recent[-_LAST_FEW:])
        settled = recent[: len(recent) // _SETTLED * _SETTLED][-_TOPIC_TOKENS:]
        self._subject = corpus.subject(settled.tobytes())
        self._topical = (self._smoothed + self._general) * self._subject.odds
        self._topical /= self._topical.sum()

    @property
    def chance_of_a_word(self) -> float:
        """Rather than punctuation, a number or code."""
        return float(self._topical[self._corpus.is_word].sum())

    def propose(self, prefixes: Array | None, has_capital: bool) -> list[str]:
        corpus = self._corpus
        if prefixes is None:
            places = corpus.place_of_token[np.flatnonzero(self._topical > _NEGLIGIBLE)]
            places = places[places != UNLISTED]
        else:
            places = corpus.index.starting_with(prefixes)
        chances = self._topical.take(corpus.tokens[places]) * corpus.shares[places]
        if has_capital:
            chances *= corpus.capitals[places] + _SELDOM
        return [*map(bytes.decode, corpus.words[best(places, chances, _PROPOSED)].tolist())]

    def describe(self, entries: Array, tokens: Array) -> dict[str, Array | float]:
        corpus, lexicon = self._corpus, self._corpus.model.lexicon
        share = corpus.share_of_token(entries, tokens)
        capital = corpus.chance_of_a_capital(entries, tokens)
        fits = corpus.model.network.fit(self._slot, tokens) - self._network_total
        chances = share * [self._smoothed[tokens], self._general[tokens], np.exp(fits.clip(-40, 0))]
        columns: dict[str, Array | float] = {
            **dict(zip(("smoothed", "general", "network"), np.log(chances), strict=True)),
            "mixture": np.log(chances.mean(axis=0)),
            "general.name": math.log(self._general[NAME_ID]),
            "general.count": np.log1p(corpus.general_counts[tokens] * share),
            "topic.mixture": np.log(self._topical[tokens] * share),
            "topic.lift": np.log(self._subject.odds[tokens]),
            "topic.last_lift": corpus.topics.lift(self._last_few, tokens),
            "topic.generality": self._subject.generality,
            "word.zipf": lexicon.zipf(entries),
            "word.count": np.log1p(corpus.counts[tokens] * share),
            "word.sources": np.log1p(lexicon.sources[entries], dtype=float),
            "word.level": np.log(lexicon.level[entries], dtype=float),
            "word.is_rare": tokens < len(RESERVED),
            "word.capital": np.log(capital / (1 - capital)),
        }
        shares = {}
        for name, followers in (self._followers | self._general_followers).items():
            count = followers.count(tokens) * share
            columns[f"{name}.count"] = np.log1p(count)
            columns[f"{name}.context"] = math.log1p(followers.total)
            if followers.total and name in self._followers:
                shares[name] = count / followers.total
        alone = (corpus.counts[tokens] + 0.5) * share / corpus.model.corpus_size
        exact = [each for name, each in shares.items() if name.startswith("exact")]
        columns["exact.backoff"] = _stupid_backoff([*exact, alone])
        columns["wildcard.backoff"] = _stupid_backoff([*shares.values(), alone])
        return columns

    def match(self, key: str) -> Match | None:
        model, keys = self._corpus.model, self._corpus.keys
        token = int(model.lexicon.tokens([(key, Case.LOWER)])[0])
        both = (model.ngrams, model.general)
        return Match.strongest(first_match("built-in", n, keys, self._context, token) for n in both)


def _stupid_backoff(shares: Sequence[Array]) -> Array:
    """The log of the first share that is not zero, at a penalty for each one before it."""
    rows = np.array(shares)
    first = (rows > 0).argmax(axis=0)
    return np.asarray(np.log(rows[first, np.arange(rows.shape[1])]) + first * math.log(PENALTY))


def _network_slot(model: Model, context: Sequence[int]) -> tuple[Array, float]:
    """The slot after the context, and the log of the sum of the common tokens' fits there."""
    network = model.network
    before, after = windows(np.array(context))
    slot = network.slots(*network.sides(before[-1:], after[-1:]))
    fits = network.fit_all(slot, slice(_COMMON_TOKENS))[0]
    fits[[START_ID, NOTHING_ID]] = -np.inf
    return slot, float(fits.max() + np.log(np.exp(fits - fits.max()).sum()))
