"""A batch in the deep model's own tokens, and its first pass over the text as typed."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates import Candidates, Edit
from meant.check.rewording import with_capitals_of
from meant_lm.deep.model import DeepModel
from meant_lm.lexicon import UNLISTED
from meant_lm.table import Array
from meant_lm.vocabulary import START_ID

_CODE = "X"
"""Reads as a name or a variable, much as inline code does."""
_MOST_PIECES_OF_A_WORD, _MOST_PIECES_OF_CODE = 8, 3
_MOST_PLACES_AT_ONCE = 60
_PLAIN = str.maketrans("’‘“”", "''\"\"")

Places = list[tuple[int, ...]]


class Reading:
    def __init__(self, batch: Batch, deep: DeepModel) -> None:
        self.batch, self.deep = batch, deep
        self.pieces = [self._pieces_at(place) for place in range(len(batch.ids))]
        self._starts = np.flatnonzero(batch.ids == START_ID)

    def spell(self, place: int, text: str) -> tuple[int, ...]:
        """The model's tokens for some text, were it at this place."""
        spaced = self.batch.follows_space[place] or self.batch.opens_sentence[place]
        return self.deep.pieces(f"{' ' * int(spaced)}{text.translate(_PLAIN)}")

    def spell_candidates(self, candidates: Candidates) -> list[list[tuple[int, ...]]]:
        """The tokens of each word of each candidate."""
        spelled = []
        for place, edit, entries in zip(
            candidates.place, candidates.edit, candidates.words, strict=True
        ):
            words = [self.batch.model.lexicon.spelling(e) for e in entries if e != UNLISTED]
            if words and edit != Edit.INSERT:
                words[0] = with_capitals_of(self.batch.written(place, place), words[0])
            rest = (self.deep.pieces(f" {word}") for word in words[1:])
            spelled.append([self.spell(place, words[0]), *rest] if words else [])
        return spelled

    def places_around(self, low: int, high: int, reach: int) -> tuple[Places, Places]:
        """The tokens of up to so many places before and after these, within their sentence."""
        start, following = self._starts[self.batch.sentence[low] :][:2]
        first, last = max(start + 1, low - reach), min(following, high + reach)
        return self.pieces[first:low], self.pieces[high:last]

    def window(self, low: int, high: int, reach: int) -> tuple[list[int], list[int]]:
        """As `places_around`, but counted in tokens."""
        before, after = self.places_around(low, high, reach)
        return list(chain(*before))[-reach:], list(chain(*after))[:reach]

    def first_pass(self) -> tuple[Array, Array]:
        """For each place, the state of its first token, and the mean of all its tokens'."""
        cuts = [
            cut
            for start, following in pairwise(self._starts.tolist())
            for cut in _even_cuts(start, following)
        ]
        runs = [list(chain(*self.pieces[low:high])) for low, high in cuts]
        states = self.deep.read(list(filter(None, runs)))
        return by_place(self.pieces, states)

    def _pieces_at(self, place: int) -> tuple[int, ...]:
        if self.batch.ids[place] == START_ID:
            return ()
        written = self.batch.written(place, place)[:80].encode(errors="replace").decode()
        pieces = self.spell(place, written)
        most = _MOST_PIECES_OF_A_WORD if self.batch.is_word[place] else _MOST_PIECES_OF_CODE
        return self.spell(place, _CODE) if "\ufffc" in written or len(pieces) > most else pieces


def by_place(pieces: Sequence[Sequence[int]], states: Sequence[Array]) -> tuple[Array, Array]:
    sizes = np.array(list(map(len, pieces)))
    flat = np.concatenate([*states, np.zeros((1, DeepModel.WIDTH), np.float32)])
    first, present = np.cumsum(sizes) - sizes, (sizes > 0)[:, None].astype(np.float32)
    sums = np.add.reduceat(flat, first)
    return flat[first] * present, sums * present / np.maximum(sizes, 1, dtype=np.float32)[:, None]


def _even_cuts(start: int, end: int) -> list[tuple[int, int]]:
    parts = -(-(end - start) // _MOST_PLACES_AT_ONCE)
    return list(pairwise(np.linspace(start, end, parts + 1).round().astype(int).tolist()))
