"""A backoff n-gram model in a trie of flat arrays, asked in batches.

Nodes are numbered order by order, and within an order by their tokens. So node `t` is the unigram
of token `t`, the children of node `n` are `first[n]:first[n + 1]`, and all the n-grams under one
prefix lie together, which is what a look-up with a wildcard needs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

ABSENT = -1
STEPS_PER_NAT = 8
COUNTS = np.concatenate([np.arange(16), np.geomspace(16, 1e9, 240).round()])
"""What each one-byte count stands for: exact up to 16, and within 6% above."""


@dataclass(frozen=True)
class Offsets:
    """A rising array in two bytes an element. No step may reach 65,536."""

    low: Array
    wraps: Array
    """The indexes at which `low` starts again from zero."""

    @classmethod
    def of(cls, values: Array) -> "Offsets":
        laps = np.arange(1, (values[-1] >> 16) + 1) << 16
        return cls(values.astype(np.uint16), values.searchsorted(laps))

    def __getitem__(self, index: Array | int | slice) -> Array:
        if isinstance(index, slice):
            index = np.arange(*index.indices(len(self.low)))
        return np.asarray((self.wraps.searchsorted(index, "right") << 16) + self.low[index])


@dataclass(frozen=True, eq=False)
class Ngrams:
    levels: Array
    """The first node of each order, then the number of nodes."""
    token: Array
    """Each node's last token."""
    first: Offsets
    count: Array
    """Indexes COUNTS. Like `backoff`, it ends with a zero for ABSENT."""
    cost: Array
    """-log P(last token | the others), in steps."""
    backoff: Array
    """The cost of forgetting this context's first token."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str = "") -> "Ngrams":
        own = {
            name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)
        }
        return cls(first=Offsets(own.pop("low"), own.pop("wraps")), **own)

    def to_arrays(self, prefix: str = "") -> dict[str, Array]:
        arrays = vars(self) | vars(self.first)
        return {prefix + name: array for name, array in arrays.items() if name != "first"}

    @property
    def order(self) -> int:
        return len(self.levels) - 1

    def children(self, parents: Array, tokens: Array) -> Array:
        """The node of each parent followed by its token: many binary searches at once."""
        found = np.full(len(parents), ABSENT, np.int64)
        live = np.flatnonzero(parents != ABSENT)
        parents = parents[live]
        width = self.first.low[parents + 1] - self.first.low[parents]
        fertile = np.flatnonzero(width)
        live, low = live[fertile], self.first[parents[fertile]]
        last, wanted = low + width[fertile] - 1, tokens[live].astype(self.token.dtype)
        for bit in reversed(range(int(width.max(initial=1) - 1).bit_length())):
            further = np.minimum(low + (1 << bit), last)
            low = np.where(self.token.take(further) <= wanted, further, low)
        found[live] = np.where(self.token.take(low) == wanted, low, ABSENT)
        return found

    def node(self, tokens: Sequence[int]) -> int:
        """One n-gram's node, for when a batch is not worth its overhead."""
        node = tokens[0]
        for token in tokens[1:]:
            low, high = self.first[node : node + 2].tolist()
            node = low + int(self.token[low:high].searchsorted(self.token.dtype.type(token)))
            if node == high or self.token[node] != token:
                return ABSENT
        return node

    def counts(self, nodes: Array | int) -> Array:
        return np.asarray(COUNTS[self.count[nodes]])

    def read(self, stream: Array) -> tuple[Array, Array]:
        """For each token of a stream: the nodes that end with it, a row an order, and its log P."""
        return self.read_on(np.full((self.order, 1), ABSENT), stream, slice(len(stream)))

    def read_on(
        self, context: Array, tokens: Array, previous: Array | slice
    ) -> tuple[Array, Array]:
        """As `read`, after some columns of nodes. The tokens' own columns are numbered on from
        those, and `previous` has the column that each token follows."""
        known = context.shape[1]
        nodes = np.empty((self.order, known + len(tokens)), np.int64)
        nodes[:, :known], nodes[0, known:] = context, tokens
        for row in range(1, self.order):
            nodes[row, known:] = self.children(nodes[row - 1][previous], tokens)
        return nodes[:, known:], self._log_probability(nodes[:, previous], nodes[:, known:])

    def _log_probability(self, context: Array, nodes: Array) -> Array:
        cost = self.cost[nodes[0]].astype(np.float32)
        for row in range(1, self.order):
            backed_off = cost + self.backoff[context[row - 1]]
            cost = np.where(nodes[row] == ABSENT, backed_off, self.cost[nodes[row]])
        return np.where(nodes[0] == START_ID, 0, cost / -STEPS_PER_NAT)
