"""Bring pocketsphinx's trigrams of general English into our vocabulary and layout.

Its file is a bit-packed trie, keyed from an n-gram's last word backwards, whose probabilities and
backoff weights are 16-bit indexes into tables of logarithms to the base 1.0001.
"""

import math
from pathlib import Path

import numpy as np

from meant_lm.building.counting import Level, assemble
from meant_lm.lexicon import Lexicon
from meant_lm.ngrams import ABSENT, Ngrams
from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

_TO_NATS = math.log(1.0001)
_COUNTS_AT, _TABLES_AT, _INDEX_BITS = 20, 36, 16
_UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("first", "<u4")])
_LOG_PROBABILITY_OF_THE_REST = -14.0


def read_sphinx(path: Path, lexicon: Lexicon) -> Ngrams:
    data = np.fromfile(path, np.uint8)
    n1, n2, n3 = np.frombuffer(data, "<u4", 3, _COUNTS_AT).tolist()
    tables = np.frombuffer(data, "<f4", 3 << _INDEX_BITS, _TABLES_AT).reshape(3, -1)
    unigrams = np.frombuffer(data, _UNIGRAM, n1 + 1, _TABLES_AT + tables.nbytes)
    rest = data[_TABLES_AT + tables.nbytes + unigrams.nbytes :]
    widths = (n1.bit_length(), _INDEX_BITS, _INDEX_BITS, n3.bit_length())
    (earlier, backoff, probability, first), rest = _unpack(rest, n2 + 1, widths)
    (earliest, trigram_probability), rest = _unpack(rest, n3 + 1, widths[:2])
    words = rest[4:].tobytes().decode().split("\0")[:n1]

    ids = lexicon.token[lexicon.find([word.replace("</s>", ".") for word in words])].astype(int)
    ids[ids == 0] = ABSENT
    ids[words.index("<s>")] = START_ID
    size = int(lexicon.token.max()) + 1
    alone, spare = np.full(size, _LOG_PROBABILITY_OF_THE_REST), np.zeros(size)
    alone[ids[ids >= 0]] = unigrams["probability"][:n1][ids >= 0] * _TO_NATS
    spare[ids[ids >= 0]] = unigrams["backoff"][:n1][ids >= 0] * _TO_NATS
    levels = [Level(np.empty(0), np.arange(size), np.zeros(size), alone, np.empty(0))]

    last = ids[np.repeat(np.arange(n1), np.diff(unigrams["first"]))]
    middle = ids[earlier[: len(last)]]
    kept = _sorted_known(middle, last)
    log_probability = tables[0][probability[kept]] * _TO_NATS
    levels.append(Level(middle[kept], last[kept], np.zeros(len(kept)), log_probability, spare))
    spare = tables[1][backoff[kept]] * _TO_NATS

    suffix = np.repeat(np.arange(len(last)), np.diff(first[: len(last) + 1]))
    parent = assemble(levels).children(ids[earliest[: len(suffix)]], middle[suffix])
    kept = _sorted_known(np.where(middle[suffix] == ABSENT, ABSENT, parent), last[suffix])
    log_probability = tables[2][trigram_probability[kept]] * _TO_NATS
    unseen = np.zeros(len(kept))
    return assemble(
        [*levels, Level(parent[kept], last[suffix][kept], unseen, log_probability, spare)]
    )


def _unpack(data: Array, rows: int, widths: tuple[int, ...]) -> tuple[list[Array], Array]:
    """Columns of these widths in bits, and the bytes that follow them."""
    eight_bytes_from = np.ndarray(len(data) - 7, "<i8", data, strides=(1,))
    bit = np.arange(rows) * sum(widths)
    columns = []
    for width in widths:
        columns.append((eight_bytes_from[bit // 8] >> (bit % 8)) & ((1 << width) - 1))
        bit += width
    return columns, data[math.ceil(rows * sum(widths) / 8) + 8 :]


def _sorted_known(parent: Array, token: Array) -> Array:
    known = np.flatnonzero((parent != ABSENT) & (token != ABSENT))
    return known[np.lexsort((token[known], parent[known]))]
