"""Train the slot network, by sampled softmax."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from meant_lm.network import REACH, Network, windows
from meant_lm.table import Array
from meant_lm.vocabulary import NOTHING_ID, START_ID
from training.optimising import array, minimise

_VECTOR, _FIRST, _SECOND = 64, 384, 160
_BATCH = 1536
_COMMONEST, _SAMPLED = 256, 256
_EMPTY_SLOTS = 0.2
"""Examples of an empty slot, for each word."""
_CUT_SHORT = 0.14
"""The share of examples that see little or nothing on their right, as in an unfinished sentence."""
_LAYER_RATE, _VECTOR_RATE, _DECAY = 2e-3, 1e-2, 0.02


class _Slots(nn.Module):
    def __init__(self, counts: Array) -> None:
        super().__init__()
        self.vectors = nn.Embedding(len(counts), _VECTOR)
        nn.init.normal_(self.vectors.weight, std=0.1)
        self.layers = nn.Sequential(
            *(nn.Linear(2 * REACH * _VECTOR, _FIRST), nn.ReLU()),
            *(nn.Linear(_FIRST, _SECOND), nn.ReLU()),
            nn.Linear(_SECOND, _VECTOR, bias=False),
        )
        self.prior = torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32)
        self.commonest = torch.arange(min(_COMMONEST, len(counts) // 2))
        chance = torch.tensor(counts[len(self.commonest) :] ** 0.75, dtype=torch.float32)
        self.chance = chance / chance.sum()
        draws = torch.cat([torch.ones(len(self.commonest)), _SAMPLED * self.chance])
        self.rivals_prior = self.prior - draws.log()

    def forward(self, around: Tensor, targets: Tensor) -> Tensor:
        slots = self.layers(self.vectors(around).flatten(1))
        sampled = len(self.commonest) + self.chance.multinomial(_SAMPLED, replacement=True)
        rivals = torch.cat([self.commonest, sampled])
        wrong = slots @ self.vectors(rivals).T + self.rivals_prior[rivals]
        wrong = wrong.masked_fill(rivals == targets[:, None], -torch.inf)
        right = (slots * self.vectors(targets)).sum(1) + self.prior[targets]
        return -torch.cat([right[:, None], wrong], 1).log_softmax(1)[:, 0].mean()

    def exported(self) -> Network:
        first, first_bias, second, second_bias, out = map(array, self.layers.parameters())
        left, right = np.split(first.T, 2)
        vectors, prior = array(self.vectors.weight), array(self.prior)
        return Network(vectors, prior, left, right, first_bias, second.T, second_bias, out.T)


def train_network(stream: Array, size: int, epochs: int) -> Network:
    """Token ids must be in falling order of frequency."""
    counts = np.bincount(stream, minlength=size) + 0.5
    counts[NOTHING_ID] = _EMPTY_SLOTS * counts.sum()
    torch.manual_seed(0)
    slots, random = _Slots(counts), np.random.default_rng(0)
    batches = (batch for _ in range(epochs) for batch in _shuffled(stream, random))
    groups = [
        {"params": slots.layers.parameters(), "lr": _LAYER_RATE},
        {"params": slots.vectors.parameters(), "lr": _VECTOR_RATE},
    ]
    minimise(
        "network",
        lambda: slots.forward(*_examples(next(batches), random)),
        torch.optim.AdamW(groups, weight_decay=_DECAY, fused=True),
        steps=epochs * -(-len(stream) // _BATCH),
    )
    return slots.exported()


def _shuffled(stream: Array, random: np.random.Generator) -> Iterator[Array]:
    starts = np.flatnonzero(stream == START_ID)
    order = random.permutation(len(starts))
    lengths = np.diff(starts, append=len(stream))[order]
    shifts = np.repeat(starts[order] - (np.cumsum(lengths) - lengths), lengths)
    shuffled = stream[np.arange(len(stream)) + shifts]
    for part in np.array_split(shuffled, -(-len(stream) // _BATCH)):
        yield part.astype(np.int64)


def _examples(stream: Array, random: np.random.Generator) -> tuple[Tensor, Tensor]:
    """The tokens on both sides of each word and of some gaps, and what fills those slots."""
    before, after = windows(stream)
    cut = np.flatnonzero(random.random(len(after)) < _CUT_SHORT)
    visible = random.integers(-3, REACH, (len(cut), 1))
    after[cut] = np.where(np.arange(REACH) < visible, after[cut], START_ID)
    words = np.flatnonzero(stream != START_ID)
    gaps = words[random.random(len(words)) < _EMPTY_SLOTS]
    around = np.hstack([before[np.append(words, gaps)], after[np.append(words + 1, gaps)]])
    targets = np.append(stream[words], np.full(len(gaps), NOTHING_ID))
    return torch.from_numpy(around), torch.from_numpy(targets)
