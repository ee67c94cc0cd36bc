"""Train the slot network: sampled softmax, Adam for the layers and Adagrad for the vectors."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_matrix
from tqdm import tqdm

from meant_lm.network import REACH, Network, windows
from meant_lm.table import Array
from meant_lm.vocabulary import NOTHING_ID, START_ID

_VECTOR, _FIRST, _SECOND = 64, 384, 160
_BATCH = 1536
_COMMONEST, _SAMPLED = 256, 256
_EMPTY_SLOTS = 0.2
"""Examples of an empty slot, for each word."""
_CUT_SHORT = 0.14
"""The share of examples that see little or nothing on their right, as in an unfinished sentence."""
_LAYER_RATE, _VECTOR_RATE = 2e-3, 0.25
_LAYERS = ("left", "right", "first_bias", "second", "second_bias", "out")


def train_network(stream: Array, size: int, epochs: int) -> Network:
    """Token ids must be in falling order of frequency."""
    trainer = _Trainer(np.bincount(stream, minlength=size) + 0.5)
    steps = epochs * -(-len(stream) // _BATCH)
    batches = (batch for _ in range(epochs) for batch in _shuffled(stream, trainer.random))
    progress = tqdm(batches, "network", steps, mininterval=30)
    loss = 0.0
    for step, batch in enumerate(progress):
        pace = min((step + 1) / 200, 1, 0.02 + 1.5 * (1 - step / steps))
        loss += (trainer.learn(batch, pace) - loss) / min(step + 1, 500)
        progress.set_postfix(loss=f"{loss:.3f}", refresh=False)
    return trainer.network


def _shuffled(stream: Array, random: np.random.Generator) -> Iterator[Array]:
    starts = np.flatnonzero(stream == START_ID)
    order = random.permutation(len(starts))
    lengths = np.diff(starts, append=len(stream))[order]
    shifts = np.repeat(starts[order] - (np.cumsum(lengths) - lengths), lengths)
    shuffled = stream[np.arange(len(stream)) + shifts]
    for low in range(0, len(shuffled), _BATCH):
        yield shuffled[low : low + _BATCH].astype(np.int64)


class _Trainer:
    def __init__(self, counts: Array) -> None:
        self.random = np.random.default_rng(0)
        counts[NOTHING_ID] = _EMPTY_SLOTS * counts.sum()
        self.network = Network(
            vectors=self._noise(len(counts), _VECTOR, 0.1),
            prior=np.log(counts / counts.sum()).astype(np.float32),
            left=self._noise(REACH * _VECTOR, _FIRST, 0.08),
            right=self._noise(REACH * _VECTOR, _FIRST, 0.08),
            first_bias=np.zeros(_FIRST, np.float32),
            second=self._noise(_FIRST, _SECOND, 0.07),
            second_bias=np.zeros(_SECOND, np.float32),
            out=self._noise(_SECOND, _VECTOR, 0.07),
        )
        self.commonest = min(_COMMONEST, len(counts) // 2)
        chance = counts[self.commonest :] ** 0.75
        chance /= chance.sum()
        self.cumulative = np.cumsum(chance)
        expected_draws = np.append(np.ones(self.commonest), _SAMPLED * chance)
        self.correction = np.log(expected_draws).astype(np.float32)
        self.moments = {
            name: np.zeros((2, *getattr(self.network, name).shape), np.float32) for name in _LAYERS
        }
        self.squares = np.full(len(counts), 1e-2, np.float32)

    def _noise(self, rows: int, columns: int, scale: float) -> Array:
        return self.random.normal(0, scale, (rows, columns)).astype(np.float32)

    def learn(self, stream: Array, pace: float) -> float:
        net = self.network
        before, after = windows(stream)
        cut = np.flatnonzero(self.random.random(len(after)) < _CUT_SHORT)
        visible = self.random.integers(-3, REACH, (len(cut), 1))
        after[cut] = np.where(np.arange(REACH) < visible, after[cut], START_ID)
        words = np.flatnonzero(stream != START_ID)
        gaps = words[self.random.random(len(words)) < _EMPTY_SLOTS]
        targets = np.append(stream[words], np.full(len(gaps), NOTHING_ID))

        left_in, right_in = net.embed(before), net.embed(after)
        left, right = left_in @ net.left + net.first_bias, right_in @ net.right
        lefts, rights = np.append(words, gaps), np.append(words + 1, gaps)
        first = np.maximum(left[lefts] + right[rights], 0)
        second = np.maximum(first @ net.second + net.second_bias, 0)
        slots = second @ net.out
        loss, d_slots, outputs, d_outputs = self._softmax(slots, targets)

        d_second = (d_slots @ net.out.T) * (second > 0)
        d_first = (d_second @ net.second.T) * (first > 0)
        d_left, d_right = (_sum_rows(d_first, rows, len(left)) for rows in (lefts, rights))
        d_inputs = [(d_left @ net.left.T), (d_right @ net.right.T)]
        gradients = (
            *(left_in.T @ d_left, right_in.T @ d_right, d_first.sum(0)),
            *(first.T @ d_second, d_second.sum(0), second.T @ d_slots),
        )
        for name, gradient in zip(_LAYERS, gradients, strict=True):
            self._adam(name, gradient, pace)
        self._adagrad(
            np.concatenate([before.ravel(), after.ravel(), outputs]),
            np.concatenate([*(d.reshape(-1, _VECTOR) for d in d_inputs), d_outputs]),
            pace,
        )
        return loss

    def _softmax(self, slots: Array, targets: Array) -> tuple[float, Array, Array, Array]:
        """The loss, its gradient by slot, and the output tokens with theirs."""
        net = self.network
        sampled = self.cumulative[:-1].searchsorted(self.random.random(_SAMPLED))
        rivals = np.append(np.arange(self.commonest), self.commonest + sampled)
        odds = slots @ net.vectors[rivals].T
        odds += net.prior[rivals] - self.correction[rivals]
        odds -= net.fit(slots, targets)[:, None]
        np.exp(np.minimum(odds, 40, out=odds), out=odds)
        odds *= rivals.astype(np.uint16) != targets.astype(np.uint16)[:, None]
        total = 1 + odds.sum(1, keepdims=True)
        odds /= total
        d_target = 1 / total - 1
        d_slots = odds @ net.vectors[rivals] + d_target * net.vectors[targets]
        d_outputs = np.concatenate([odds.T @ slots, d_target * slots])
        return float(np.log(total).mean()), d_slots, np.append(rivals, targets), d_outputs

    def _adam(self, name: str, gradient: Array, pace: float) -> None:
        mean, square = self.moments[name]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        weights = getattr(self.network, name)
        weights *= 1 - 0.02 * pace * _LAYER_RATE
        weights -= pace * _LAYER_RATE * mean / (np.sqrt(square) + 1e-4)

    def _adagrad(self, tokens: Array, gradients: Array, pace: float) -> None:
        distinct, rows = np.unique(tokens, return_inverse=True)
        gradient = _sum_rows(gradients, rows, len(distinct))
        self.squares[distinct] += (gradient * gradient).mean(1)
        rate = pace * _VECTOR_RATE / np.sqrt(self.squares[distinct] + 1)
        self.network.vectors[distinct] -= rate[:, None] * gradient


def _sum_rows(rows: Array, groups: Array, size: int) -> Array:
    members = csr_matrix(
        (np.ones(len(groups), np.float32), groups, np.arange(len(groups) + 1)), (len(groups), size)
    )
    return np.asarray(members.T @ rows)
