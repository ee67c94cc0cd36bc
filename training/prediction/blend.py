"""Fit the blend: type documents, and raise the share of each word that was in fact written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from meant_lm.predict.blend import Blend
from meant_lm.predict.corpus import Corpus
from meant_lm.predict.cursor import Cursor, as_bytes
from meant_lm.predict.documents import Draft
from meant_lm.predict.evidence import Columns, Evidence, as_rows
from meant_lm.predict.glossary import Glossary
from meant_lm.table import Array
from meant_lm.tokens import Case, tokenize
from training.optimising import array, minimise
from training.prediction.exercises import Exercise

_WIDTH = 32
"""Candidates in a question."""
_MOST_LETTERS = 4
_FIRST, _SECOND = 96, 32
_BATCH, _EPOCHS = 256, 5
_RATE, _DECAY = 5e-3, 0.5


@dataclass(frozen=True)
class Questions:
    columns: list[str]
    evidence: Array
    """By question, candidate and column. The first candidate is the word that was written."""
    is_real: Array
    """False for the rows that pad a short list."""


def ask(corpus: Corpus, exercises: Iterable[Exercise]) -> Questions:
    random, names, lists = np.random.default_rng(0), [], []
    for exercise in exercises:
        for columns, rough in _type(corpus, exercise):
            names = list(columns)
            rivals = 1 + np.argsort(-rough[1:] - random.random(len(rough) - 1))
            rows = as_rows(columns, names, len(rough))
            lists.append(rows[[0, *rivals[: _WIDTH - 1]]].astype(np.float16))
    is_real = np.arange(_WIDTH) < np.array([len(rows) for rows in lists])[:, None]
    evidence = np.zeros((*is_real.shape, len(names)), np.float16)
    evidence[is_real] = np.concatenate(lists)
    return Questions(names, evidence, is_real)


def _type(corpus: Corpus, exercise: Exercise) -> Iterator[tuple[Columns, Array]]:
    """The evidence and a rough score at each letter of each word, until it is the obvious one."""
    glossary = Glossary(corpus.model)
    for number, text in list(enumerate(exercise.passages))[exercise.first_typed :]:
        for start, end, key, case in tokenize(text):
            cursor = None if case == Case.NOT_A_WORD else Cursor.at(text, start)
            if cursor is None:
                continue
            draft = Draft([*exercise.passages[:number], text[:start]], others=exercise.others)
            evidence = Evidence(corpus, glossary, draft, cursor)
            for letters in range(min(end - start, _MOST_LETTERS + 1)):
                cursor = Cursor(cursor.context, text[start : start + letters])
                prefixes = as_bytes([cursor.prefix]) if letters else None
                if key in (proposed := set(evidence.propose(prefixes, cursor))):
                    columns = evidence.describe([key, *sorted(proposed - {key})], cursor)
                    rough = _rough_score(columns)
                    yield columns, rough
                    if letters and rough.argmax() == 0:
                        break


def _rough_score(columns: Columns) -> Array:
    phrases = columns["document.2.count"] + columns["document.3.count"]
    recalled = np.log(1e-9 + np.expm1(columns["document.recent"]) / 1000)
    return np.asarray(np.logaddexp(columns["topic.mixture"], recalled) + 2 * phrases)


def fit(questions: Questions, columns: Sequence[str]) -> Blend:
    """On these columns alone."""
    chosen = [questions.columns.index(name) for name in columns]
    sample = questions.evidence[::10][questions.is_real[::10]][:, chosen].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.1
    evidence = torch.from_numpy(questions.evidence.take(chosen, axis=2))
    is_padding, shift, scale = map(torch.from_numpy, (~questions.is_real, mean, spread))
    torch.manual_seed(0)
    direct, out = nn.Linear(len(chosen), 1, bias=False), nn.Linear(_SECOND, 1, bias=False)
    first, second = nn.Linear(len(chosen), _FIRST), nn.Linear(_FIRST, _SECOND)
    hidden = nn.Sequential(first, nn.ReLU(inplace=True), second, nn.ReLU(inplace=True), out)

    def loss() -> Tensor:
        batch = torch.randint(len(evidence), (_BATCH,))
        rows = evidence[batch].float().sub_(shift).div_(scale)
        scores: Tensor = (direct(rows) + hidden(rows)).squeeze(2)
        return -scores.masked_fill(is_padding[batch], -torch.inf).log_softmax(1)[:, 0].mean()

    optimiser = torch.optim.AdamW([direct.weight, *hidden.parameters()], _RATE, weight_decay=_DECAY)
    minimise("blend", loss, optimiser, _EPOCHS * (len(evidence) // _BATCH + 1))
    into_first = array(first.weight).T / spread[:, None]
    return Blend(
        columns=list(columns),
        direct=array(direct.weight)[0] / spread,
        first=into_first,
        first_bias=array(first.bias) - mean @ into_first,
        second=array(second.weight).T,
        second_bias=array(second.bias),
        out=array(out.weight)[0],
    )
