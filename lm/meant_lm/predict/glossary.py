"""The text of the open documents as numbers. Each piece of it is tokenised once."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice, pairwise

import numpy as np

from meant_lm.model import Model
from meant_lm.predict.cursor import Index
from meant_lm.table import Array
from meant_lm.tokens import START, Case, tokenize

KEY, SPELLING = 0, 1
_PIECE, _PIECE_BEING_TYPED = 400, 50
_MOST_PIECES, _MOST_CHARACTERS = 2_000, 150_000
"""Of the text before the cursor, of that after it, and of the other documents."""
_STEM = 5
_INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z]) [a-z]")


class Glossary:
    """Gives a number to each string in the documents, and knows a little of each."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.ids: dict[str, int] = {}
        self.strings: list[str] = []
        self.entry = self.token = self.stem = np.empty(0, np.int64)
        self.is_word = np.empty(0, bool)
        self.directions = self.directions_of(self.token)
        self.index = Index.of([])
        self._stems: dict[str, int] = {}
        self._new: list[tuple[str, Case]] = []
        self._piece = lru_cache(4 * _MOST_PIECES)(self._encode)
        self._id(START, Case.NOT_A_WORD)

    def stream(self, passages: Sequence[str], backwards: bool = False) -> Array:
        """A row for each token: the id of its key, and of its spelling, negated at an opening.

        Only the start of a long text is read, or, going `backwards`, its end.
        """
        way = -1 if backwards else 1
        near = _within_reach(passages[::way][:_MOST_PIECES])
        cut = (
            (text,) if len(text) <= 2 * _PIECE else _pieces(text, _PIECE)[::way] for text in near
        )
        pieces = [*_within_reach(list(islice(chain.from_iterable(cut), _MOST_PIECES)))[::way]]
        if backwards and pieces:
            pieces[-1:] = _pieces(pieces[-1], _PIECE_BEING_TYPED)
        stream = np.frombuffer(b"".join(map(self._piece, pieces)), np.int32).reshape(-1, 2)
        if self._new:
            self._look_up_new()
        return stream

    def find(self, keys: Iterable[str]) -> Array:
        """START's id stands for what the documents lack."""
        return np.array([self.ids.get(key, 0) for key in keys], np.int64)

    def stems(self, keys: Iterable[str]) -> Array:
        return np.array([self._stems.get(_stem(key), 0) for key in keys], np.int64)

    def directions_of(self, tokens: Array) -> Array:
        """Unit vectors, which are close for words that play like parts in a sentence."""
        vectors = self._model.network.vectors[tokens]
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def _encode(self, piece: str) -> bytes:
        goes_on = piece.startswith(" ")
        rows, opens = [], not goes_on
        for start, end, key, case in tokenize(piece)[goes_on:]:
            key_id = spelling = self._id(key, case)
            if case not in (Case.LOWER, Case.NOT_A_WORD):
                spelling = self._id(piece[start:end].replace("’", "'"), Case.NOT_A_WORD)
            rows.append((key_id, -spelling if opens else spelling))
            opens = key == START or (opens and case == Case.NOT_A_WORD)
        return np.array(rows, np.int32).tobytes()

    def _id(self, string: str, case: Case) -> int:
        if string not in self.ids:
            self.ids[string] = len(self.strings)
            self.strings.append(string)
            self._new.append((string, case))
        return self.ids[string]

    def _look_up_new(self) -> None:
        lexicon, new, self._new = self._model.lexicon, self._new, []
        keys, tokens = [key for key, _ in new], lexicon.tokens(new)
        stems = [self._stems.setdefault(_stem(key), len(self._stems)) for key in keys]
        self.entry = np.append(self.entry, lexicon.find(keys))
        self.token = np.append(self.token, tokens)
        self.stem = np.append(self.stem, stems)
        self.is_word = np.append(self.is_word, [case != Case.NOT_A_WORD for _, case in new])
        self.directions = np.concatenate([self.directions, self.directions_of(tokens)])
        self.index = self.index.extended(keys)


def _stem(key: str) -> str:
    return key.removesuffix("'s").removesuffix("s")[:_STEM]


def _within_reach(pieces: Sequence[str]) -> Sequence[str]:
    return pieces[: bisect_right(list(accumulate(map(len, pieces))), _MOST_CHARACTERS) + 1]


def _pieces(passage: str, size: int) -> list[str]:
    """Cuts where no token changes, so that typing at the end leaves the other pieces alone."""
    cuts = [0]
    while len(passage) - cuts[-1] > 2 * size:
        space = _INSIDE_A_SENTENCE.search(passage, cuts[-1] + size, cuts[-1] + 2 * _PIECE)
        if not space and size < _PIECE:
            break
        cuts.append(space.start() if space else cuts[-1] + 2 * _PIECE)
    return [passage[low:high] for low, high in pairwise([*cuts, len(passage)])]
