"""Fit the layer that reads faults off the deep model's states.

It learns from errors planted in the n-grams' own text, so that the held-out documents and the real
errors are new to it when the error score is fitted.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier
from tqdm import tqdm

from fitting.examples import Document, Example
from fitting.synthetic import Planter
from meant.check.batch import Batch
from meant.check.deep.reading import Reading
from meant.check.deep.suspicion import Fault, surroundings
from meant_lm.deep.model import DeepModel
from meant_lm.model import Model
from meant_lm.table import Array, write_table
from meant_lm.tokens import fold
from training.language.corpus.extraction import TEXT, read_documents

_DOCUMENTS, _PARAGRAPHS, _WORDS_PER_ERROR = 220, 50, 9
_CORRECT_WORDS_KEPT = 0.3


def fit_suspicion(model: Model, deep: DeepModel, planter: Planter, work: Path, out: Path) -> None:
    generator = np.random.default_rng(0)
    tables, labels = [], []
    for document in tqdm(list(_documents(work)), "suspicion", mininterval=30):
        examples = planter.plant(document, _WORDS_PER_ERROR).examples
        batch = Batch(model, [example.source for example in examples])
        faults = _faults(batch, examples)
        kept = (faults > 0) | (generator.random(len(faults)) < _CORRECT_WORDS_KEPT)
        kept &= batch.is_word | batch.follows_space
        tables.append(surroundings(*Reading(batch, deep).first_pass())[kept].astype(np.float16))
        labels.append(faults[kept])
    table = np.concatenate(tables, dtype=np.float32)
    centre, spread = table.mean(0), table.std(0)
    table -= centre
    table /= 3 * spread
    layer = MLPClassifier((96,), alpha=0.05, batch_size=512, max_iter=5, random_state=0)
    layer.fit(table, np.concatenate(labels))
    hidden = layer.coefs_[0] / (3 * spread[:, None])
    arrays = {
        "hidden": hidden.astype(np.float16),
        "hidden_bias": layer.intercepts_[0] - centre @ hidden.astype(np.float16),
        "out": layer.coefs_[1],
        "out_bias": layer.intercepts_[1],
    }
    write_table(out, arrays)


def _documents(work: Path) -> Iterator[Document]:
    """Whole sentences from every source, the large ones held back by a square root."""
    chance, pool = random.Random(0), []
    for path in sorted((work / TEXT).glob("*.jsonl")):
        paragraphs = [p for document in read_documents(path) for p in document if _is_prose(p)]
        pool += chance.sample(paragraphs, min(len(paragraphs), int(6 * len(paragraphs) ** 0.5)))
    chance.shuffle(pool)
    for low in range(0, min(len(pool), _DOCUMENTS * _PARAGRAPHS), _PARAGRAPHS):
        yield Document("corpus", str(low), list(map(Example, pool[low : low + _PARAGRAPHS])))


def _is_prose(paragraph: str) -> bool:
    return 60 < len(paragraph) < 700 and paragraph[0].isupper()


def _faults(batch: Batch, examples: list[Example]) -> Array:
    faults = np.zeros(len(batch.ids), int)
    for number, example in enumerate(examples):
        for error in example.errors:
            inside = (batch.piece == number) & (batch.end > error.start) & (batch.start < error.end)
            places = np.flatnonzero(inside & (batch.start < batch.end))
            typed = fold(example.source[error.start : error.end]).split()
            meant = fold(error.fix).split()
            if typed == meant[1:]:
                faults[places[:1]] = Fault.MISSING_BEFORE
            elif typed == 2 * meant:
                faults[places] = Fault.EXTRA
            elif typed[1:] == meant:
                faults[places[:1]] = Fault.EXTRA
            else:
                faults[places] = np.where(batch.is_known[places], Fault.WRONG_WORD, Fault.NON_WORD)
    return faults
