"""What follows a context in a trie of n-grams: exactly, across a wildcard, or one place back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from meant_lm.ngrams import ABSENT, COUNTS, STEPS_PER_NAT, Ngrams
from meant_lm.predict.cursor import best
from meant_lm.table import Array
from meant_lm.vocabulary import RESERVED

ANY = -1
"""The wildcard in a pattern."""
PENALTY = 0.4
"""Stupid backoff's, for each token of context given up (Brants and others, 2007)."""
_MOST_ACROSS_A_WILDCARD = 1_000
_STEPS_TO_PROBABILITY = np.exp(np.arange(256) / -STEPS_PER_NAT).astype(np.float32)


@dataclass(frozen=True)
class Followers:
    """The tokens seen after a pattern, in order."""

    tokens: Array
    counts: Array
    total: float

    def count(self, tokens: Array) -> Array:
        if not len(self.tokens):
            return np.zeros(len(tokens))
        places = self.tokens.searchsorted(tokens.astype(np.uint16)).clip(max=len(self.tokens) - 1)
        return np.where(self.tokens[places] == tokens, self.counts[places], 0)

    def to_bytes(self) -> bytes:
        return self.counts.astype("<f4").tobytes() + self.tokens.astype("<u2").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Followers":
        counts = np.frombuffer(data, "<f4", len(data) // 6)
        tokens = np.frombuffer(data, "<u2", offset=counts.nbytes)
        return cls(tokens, counts, float(counts.sum()))


@dataclass(frozen=True)
class Match:
    """The n-gram behind a prediction."""

    source: str
    way: str
    """`exact`, `wildcard` or `shifted`."""
    ngram: tuple[str, ...]
    count: int

    @property
    def strength(self) -> tuple[int, bool, int]:
        return len(self.ngram) - self.ngram.count("*"), self.way == "exact", self.count

    @staticmethod
    def strongest(matches: Iterable["Match | None"]) -> "Match | None":
        return max(filter(None, matches), key=lambda match: match.strength, default=None)


def first_match(
    source: str, ngrams: Ngrams, keys: Sequence[str], context: Sequence[int], token: int
) -> Match | None:
    """Where stupid backoff stops for this token. `keys` has the text of every token."""
    if token < len(RESERVED):
        return None
    for name, pattern in patterns(context).items():
        if count := following(ngrams, pattern).count(np.array([token]))[0]:
            ngram = tuple("*" if each == ANY else keys[each] for each in (*pattern, token))
            return Match(source, name.partition(".")[0], ngram, int(count))
    count = ngrams.counts(token)
    return Match(source, "exact", (keys[token],), int(count)) if count else None


_NONE = Followers(np.empty(0, np.uint16), np.empty(0), 0)


def following(ngrams: Ngrams, pattern: Sequence[int]) -> Followers:
    """A pattern begins with a token, and holds one wildcard at most."""
    if not 0 < len(pattern) < ngrams.order:
        return _NONE
    gap = pattern.index(ANY) if ANY in pattern else len(pattern)
    node = ngrams.node(pattern[:gap])
    if node == ABSENT:
        return _NONE
    low, high = ngrams.first[node : node + 2].tolist()
    if gap == len(pattern):
        children = slice(low, high)
        return Followers(
            ngrams.token[low:high], COUNTS[ngrams.count[children]], float(ngrams.counts(node))
        )
    if gap == len(pattern) - 1:
        ends = np.arange(*ngrams.first[np.array([low, high])].tolist())
    else:
        nodes = np.arange(low, high)
        for token in pattern[gap + 1 :]:
            nodes = ngrams.children(nodes, np.full(len(nodes), token))
        ends = _all_children(ngrams, nodes[nodes != ABSENT])
    counts = np.bincount(ngrams.token[ends], ngrams.counts(ends)).astype(np.float32)
    seen = np.flatnonzero(counts)
    tokens = np.sort(best(seen, counts[seen], _MOST_ACROSS_A_WILDCARD)).astype(np.uint16)
    return Followers(tokens, counts[tokens], float(counts[tokens].sum()))


def _all_children(ngrams: Ngrams, nodes: Array) -> Array:
    first = ngrams.first[nodes].astype(np.int64)
    sizes = ngrams.first[nodes + 1] - first
    return np.asarray(np.arange(sizes.sum()) + np.repeat(first - np.cumsum(sizes) + sizes, sizes))


def patterns(context: Sequence[int]) -> dict[str, tuple[int, ...]]:
    """In the order of backing off. One that would begin before the sentence is empty."""

    def ending(length: int, gap: int | None = None) -> tuple[int, ...]:
        if len(context) < length:
            return ()
        return tuple(ANY if back == gap else context[-back] for back in range(length, 0, -1))

    return {
        "exact.5": ending(4),
        "exact.4": ending(3),
        "exact.3": ending(2),
        "exact.2": ending(1),
        "wildcard.middle": ending(3, gap=2),
        "wildcard.last": ending(2, gap=1),
        "shifted.3": ending(3)[:-1],
        "shifted.2": ending(2)[:-1],
    }


def distribution(ngrams: Ngrams, context: Sequence[int]) -> Array:
    """The smoothed probability of every token after this context."""
    nodes = [ngrams.node(context[-n:]) for n in range(1, min(len(context) + 1, ngrams.order))]
    nodes = [node for node in nodes if node != ABSENT]
    spare = _STEPS_TO_PROBABILITY[ngrams.backoff[nodes]]
    result = _STEPS_TO_PROBABILITY.take(ngrams.cost[: ngrams.levels[1]]) * spare.prod()
    for shorter, node in enumerate(nodes, 1):
        seen = slice(*ngrams.first[node : node + 2].tolist())
        own = _STEPS_TO_PROBABILITY.take(ngrams.cost[seen])
        result[ngrams.token[seen]] = own * spare[shorter:].prod()
    return np.asarray(result)
