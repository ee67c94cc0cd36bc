"""Fit the blend: type documents, and raise the share of each word that was in fact written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from meant_lm.predict.blend import Blend, shares
from meant_lm.predict.corpus import Corpus
from meant_lm.predict.cursor import Cursor, as_bytes
from meant_lm.predict.documents import Draft, Glossary
from meant_lm.predict.evidence import Evidence
from meant_lm.table import Array
from meant_lm.tokens import Case, tokenize

_WIDTH = 32
"""Candidates in a question."""
_MOST_LETTERS = 4
_HIDDEN, _BATCH, _EPOCHS = 64, 256, 8
_RATE, _DECAY = 4e-3, 0.05


@dataclass(frozen=True)
class Questions:
    columns: list[str]
    evidence: Array
    """By question, candidate and column. The first candidate is the word that was written."""
    is_real: Array
    """False for the rows that pad a short list."""


def ask(corpus: Corpus, documents: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Questions:
    """Each document is its passages, and those of whatever else is open."""
    random, columns, lists = np.random.default_rng(0), [], []
    for passages, others in documents:
        for found in _type(corpus, passages, others):
            columns = list(found)
            rows = np.array(list(found.values()), np.float16).T
            rivals = 1 + np.argsort(-_rough_score(found)[1:] - random.random(len(rows) - 1))
            lists.append(rows[[0, *rivals[: _WIDTH - 1]]])
    is_real = np.arange(_WIDTH) < np.array([len(rows) for rows in lists])[:, None]
    evidence = np.zeros((*is_real.shape, len(columns)), np.float16)
    evidence[is_real] = np.concatenate(lists)
    return Questions(columns, evidence, is_real)


def _type(
    corpus: Corpus, passages: Sequence[str], others: Sequence[str]
) -> Iterator[dict[str, Array]]:
    """The evidence at each letter of each word, until that word is the obvious choice."""
    glossary = Glossary(corpus)
    for number, text in enumerate(passages):
        for start, end, key, case in tokenize(text):
            cursor = None if case == Case.NOT_A_WORD else Cursor.at(text, start)
            if cursor is None:
                continue
            draft = Draft([*passages[:number], text[:start]], others=others)
            evidence = Evidence(corpus, glossary, draft, cursor)
            for letters in range(min(end - start, _MOST_LETTERS + 1)):
                cursor = Cursor(cursor.context, text[start : start + letters])
                proposed = set(evidence.propose(as_bytes([cursor.prefix]) if letters else None))
                if key in proposed:
                    found = evidence.describe(
                        [key, *sorted(proposed - {key, cursor.prefix})], cursor
                    )
                    yield found
                    if _rough_score(found).argmax() == 0:
                        break


def _rough_score(evidence: dict[str, Array]) -> Array:
    phrases = evidence["document.2.count"] + evidence["document.3.count"]
    recalled = np.log(1e-9 + np.expm1(evidence["document.recent"]) / 1000)
    return np.asarray(np.logaddexp(evidence["mixture"], recalled) + 2 * phrases)


def fit(questions: Questions, columns: Sequence[str]) -> Blend:
    """By Adam, on these columns alone."""
    random = np.random.default_rng(0)
    chosen = [questions.columns.index(name) for name in columns]
    sample = questions.evidence[::10][questions.is_real[::10]][:, chosen].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.1
    weights = [
        np.zeros(len(chosen), np.float32),
        random.normal(0, len(chosen) ** -0.5, (len(chosen), _HIDDEN)).astype(np.float32),
        np.zeros(_HIDDEN, np.float32),
        random.normal(0, 0.05, _HIDDEN).astype(np.float32),
    ]
    moments = [np.zeros((2, *each.shape), np.float32) for each in weights]
    size = len(questions.evidence)
    order = np.concatenate([random.permutation(size) for _ in range(_EPOCHS)])
    for low in range(0, len(order), _BATCH):
        batch = order[low : low + _BATCH]
        rows = (questions.evidence[batch].take(chosen, axis=2).astype(np.float32) - mean) / spread
        rate = _RATE * (1 - low / len(order))
        gradients = _gradients(weights, rows, questions.is_real[batch])
        for each, (average, square), gradient in zip(weights, moments, gradients, strict=True):
            average += 0.1 * (gradient - average)
            square += 0.01 * (gradient * gradient - square)
            each -= rate * (average / (np.sqrt(square) + 1e-6) + _DECAY * each)
    direct, hidden, bias, out = weights
    hidden /= spread[:, None]
    return Blend(list(columns), direct / spread, hidden, bias - mean @ hidden, out)


def _gradients(weights: Sequence[Array], evidence: Array, is_real: Array) -> list[Array]:
    direct, hidden, bias, out = weights
    rows = evidence.reshape(is_real.size, -1)
    units = np.maximum(rows @ hidden + bias, 0)
    scores = (rows @ direct + units @ out).reshape(is_real.shape)
    error = shares(np.where(is_real, scores, -np.inf))
    error[:, 0] -= 1
    error = error.ravel() / len(is_real)
    d_units = np.outer(error, out) * (units > 0)
    return [error @ rows, rows.T @ d_units, d_units.sum(axis=0), error @ units]
