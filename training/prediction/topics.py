"""Train the topic vectors: from the bag of words just written, guess the bag of those to come."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from meant_lm.lexicon import Lexicon, Trait
from meant_lm.predict.topics import BENEFIT_OF_DOUBT, STEPS, Topics
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import START_ID
from training.language.prose import Tokenized
from training.optimising import array, minimise

_WORDS, _VECTOR = 21_000, 40
_REACHES, _AHEAD = (25, 50, 100, 250), 60
_BATCH, _RATE, _DECAY = 256, 0.03, 0.02


class _Bags(nn.Module):
    def __init__(self, counts: Array) -> None:
        super().__init__()
        self.vectors = nn.Parameter(0.1 * torch.randn(len(counts), _VECTOR))
        self.turn = nn.Parameter(4 * torch.eye(_VECTOR))
        shares = (counts + 1) / counts.sum()
        # A word's rivals are the others in its batch, so a rare one stands in for many.
        in_a_batch = -np.expm1(-_BATCH * _AHEAD * shares)
        self.prior = torch.tensor(np.log(shares / in_a_batch), dtype=torch.float32)

    def forward(self, before: Tensor, after: Tensor) -> Tensor:
        total = nn.functional.embedding_bag(before, self.vectors, mode="sum", padding_idx=0)
        mean = total / ((before > 0).sum(1, keepdim=True) + BENEFIT_OF_DOUBT)
        is_written = after > 0
        rivals, places = map(torch.from_numpy, np.unique(after[is_written], return_inverse=True))
        vectors = nn.functional.embedding(rivals, self.vectors)
        chances = torch.addmm(self.prior[rivals], mean @ self.turn, vectors.T).log_softmax(1)
        return -chances[is_written.nonzero()[:, 0], places].mean()


def train_topics(prose: Tokenized, lexicon: Lexicon, steps: int) -> Topics:
    sources = prose.streams(lexicon)
    tokens = _widely_used(sources, lexicon)
    row = np.zeros(int(lexicon.token.max()) + 1, np.uint16)
    row[tokens] = np.arange(1, len(tokens) + 1)
    stream = np.concatenate(sources)
    rows, random = row[stream], np.random.default_rng(0)
    torch.manual_seed(0)
    bags = _Bags(np.bincount(rows, minlength=len(tokens) + 1))

    def loss() -> Tensor:
        reach = random.choice(_REACHES)
        places = random.integers(len(rows), size=(_BATCH, 1)) + np.arange(-reach, _AHEAD)
        window = torch.from_numpy(rows.take(places, mode="wrap").astype(np.int64))
        return bags.forward(window[:, :reach], window[:, reach:])

    optimiser = torch.optim.AdamW(bags.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    minimise("topics", loss, optimiser, steps)
    vectors = (array(bags.vectors) * STEPS).round().clip(-127, 127).astype(np.int8)
    vectors[0] = 0
    return Topics(row, vectors, array(bags.turn), _capitals(prose, stream, len(row)))


def _widely_used(sources: Sequence[Array], lexicon: Lexicon) -> Array:
    size = int(lexicon.token.max()) + 1
    use = np.sum([np.bincount(source, minlength=size) ** 0.7 for source in sources], axis=0)
    words = np.setdiff1d(lexicon.token[lexicon.has(slice(None), Trait.ACCEPTED)], [0])
    return np.asarray(words[np.argsort(-use[words])[:_WORDS]])


def _capitals(prose: Tokenized, stream: Array, size: int) -> Array:
    """A word that the prose lacks is as likely to have one as not."""
    forms = np.concatenate([document for source in prose.sources for document in source])
    has_capital = np.array([case != Case.LOWER for _, case in prose.forms])[forms]
    inside = np.roll(stream, 1) != START_ID
    with_one = np.bincount(stream[inside & has_capital], minlength=size)
    uses = np.bincount(stream[inside], minlength=size)
    return np.asarray((255 * (with_one + 0.5) / (uses + 1)).round(), np.uint8)
