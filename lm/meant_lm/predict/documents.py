"""The words and phrases of the open documents.

Each piece of text is turned into ids once, so a key press costs a few passes over arrays.
"""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice

import numpy as np

from meant_lm.lexicon import EVERY_DIALECT, Trait
from meant_lm.predict.backoff import Match
from meant_lm.predict.corpus import Corpus
from meant_lm.predict.cursor import Index, best
from meant_lm.table import Array
from meant_lm.tokens import START, Case, tokenize
from meant_lm.vocabulary import stand_in

_PIECE = 400
_MOST_PIECES, _MOST_CHARACTERS = 2_000, 150_000
"""Of the text before the cursor, of that after it, and of the other documents."""
_PROPOSED = 10
_JUST_NOW, _RECENT, _TOPIC_TOKENS = 8, 60, 400
_STEM = 5
_KEY, _SPELLING = 0, 1
_TELLING_PHRASES = ("document.2", "document.3", "document.4", "others.3")


@dataclass(frozen=True)
class Draft:
    """The passages of the open documents, as seen from the start of the word being typed."""

    before: Sequence[str]
    after: Sequence[str] = ()
    others: Sequence[str] = ()

    @cached_property
    def apostrophe(self) -> str:
        """The one that the passages nearby use more."""
        nearby = "".join([*self.before[-20:], *self.after[:20]])
        return max("'’", key=nearby.count)


class Glossary:
    """Gives a number to each string in the documents, and knows a little of each."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.ids: dict[str, int] = {}
        self.strings: list[str] = []
        self.entry = self.token = self.stem = np.empty(0, np.int64)
        self.is_word = np.empty(0, bool)
        self.index = Index.of([])
        self._stems: dict[str, int] = {}
        self._new: list[tuple[str, Case]] = []
        self._piece = lru_cache(4 * _MOST_PIECES)(self._encode)
        self._id(START, Case.NOT_A_WORD)

    def stream(self, pieces: Iterable[str]) -> Array:
        """A row for each token: the id of its key, and of its spelling, negated at an opening."""
        stream = np.concatenate([np.empty((0, 2), np.int32), *map(self._piece, pieces)])
        if self._new:
            self._look_up_new()
        return stream

    def find(self, keys: Iterable[str]) -> Array:
        """START's id stands for what the documents lack."""
        return np.array([self.ids.get(key, 0) for key in keys], np.int64)

    def stems(self, keys: Iterable[str]) -> Array:
        return np.array([self._stems.get(_stem(key), 0) for key in keys], np.int64)

    def _encode(self, piece: str) -> Array:
        rows, opens = [], True
        for start, end, key, case in tokenize(piece):
            key_id = spelling = self._id(key, case)
            if case not in (Case.LOWER, Case.NOT_A_WORD):
                spelling = self._id(piece[start:end].replace("’", "'"), Case.NOT_A_WORD)
            rows.append((key_id, -spelling if opens else spelling))
            opens = key == START or (opens and case == Case.NOT_A_WORD)
        return np.array(rows, np.int32)

    def _id(self, string: str, case: Case) -> int:
        if string not in self.ids:
            self.ids[string] = len(self.strings)
            self.strings.append(string)
            self._new.append((string, case))
        return self.ids[string]

    def _look_up_new(self) -> None:
        lexicon, new, self._new = self._corpus.model.lexicon, self._new, []
        entries = lexicon.find([key for key, _ in new])
        own = zip(lexicon.token[entries].tolist(), new, strict=True)
        stems = [self._stems.setdefault(_stem(key), len(self._stems)) for key, _ in new]
        self.entry = np.append(self.entry, entries)
        self.token = np.append(self.token, [token or stand_in(*form) for token, form in own])
        self.stem = np.append(self.stem, stems)
        self.is_word = np.append(self.is_word, [case != Case.NOT_A_WORD for _, case in new])
        self.index = self.index.extended([key for key, _ in new])


class Recollection:
    """The documents' evidence for one context. It holds until the glossary reads more text."""

    def __init__(
        self, corpus: Corpus, glossary: Glossary, draft: Draft, context: list[str]
    ) -> None:
        self._corpus, self._glossary, self._context = corpus, glossary, context
        *settled, typing = _nearest(draft.before, backwards=True)
        # Apart from the rest, so that each new word costs only its sentence.
        sentence = typing.rfind(". ") + 1
        before = glossary.stream(filter(None, [*settled, typing[:sentence], typing[sentence:]]))
        own = np.concatenate([before, glossary.stream(_nearest(draft.after))])
        self._stream = np.concatenate([own, glossary.stream(_nearest(draft.others))])
        self._length = len(own)
        self._keys = keys = self._stream[:, _KEY].astype(np.intp)
        size = len(glossary.strings)
        distance = np.abs(np.arange(len(own), dtype=np.float32) - len(before) + 0.5)
        nearness = 1 / (1 + distance / _RECENT)
        self._counts = {
            "document.word": np.bincount(keys[: len(own)], minlength=size),
            "document.recent": np.bincount(keys[: len(own)], nearness, size),
            "document.just_now": np.bincount(before[-_JUST_NOW:, _KEY], minlength=size),
            "document.capital": np.bincount(
                own[:, _KEY], (own[:, _SPELLING] != own[:, _KEY]) & (own[:, _SPELLING] > 0), size
            ),
            "others.word": np.bincount(keys[len(own) :], minlength=size),
        }
        self._stem_counts = np.bincount(glossary.stem, self._counts["document.word"])
        self._places = _places_after(keys, [glossary.ids.get(key, -1) for key in context])
        self._phrases = {name: keys[at[at < len(own)]] for name, at in self._places.items()}
        for order in (2, 3):
            at = self._places[f"document.{order}"]
            self._phrases[f"others.{order}"] = keys[at[at >= len(own)]]
        self.recent_tokens = glossary.token[before[-_TOPIC_TOKENS:, _KEY]]

    def propose(self, prefixes: Array | None) -> list[str]:
        glossary, counts = self._glossary, self._counts
        size = len(counts["document.word"])
        ids = np.arange(size) if prefixes is None else glossary.index.starting_with(prefixes)
        weight = counts["document.recent"] + 0.01 * counts["others.word"]
        ids = ids[glossary.is_word[ids] & (weight[ids] > 0)]
        # The corpus proposes the commonest words anyway.
        unusual = weight[ids] * (8 - self._corpus.model.lexicon.zipf(glossary.entry[ids])) ** 2
        followers = np.concatenate([self._phrases[name] for name in _TELLING_PHRASES])
        in_phrases = np.bincount(followers, minlength=size)[ids]
        chosen = (
            *best(ids, unusual, _PROPOSED),
            *best(ids[in_phrases > 0], in_phrases[in_phrases > 0], _PROPOSED),
        )
        return [glossary.strings[each] for each in chosen]

    def describe(self, keys: Sequence[str]) -> dict[str, Array]:
        ids = self._glossary.find(keys)
        known = ids > 0
        columns = {name: np.log1p(each[ids] * known) for name, each in self._counts.items()}
        for name, followers in self._phrases.items():
            columns[f"{name}.count"] = np.log1p((followers == ids[:, None]).sum(axis=1) * known)
            columns[f"{name}.context"] = np.full(len(ids), math.log1p(len(followers)))
        stems = self._glossary.stems(keys)
        uses = self._counts["document.word"][ids] * known
        kin = self._stem_counts[stems] - uses
        columns["document.stem"] = np.log1p(kin * (stems > 0))
        columns["document.length"] = np.full(len(ids), math.log1p(self._length))
        columns["others.length"] = np.full(len(ids), math.log1p(len(self._stream) - self._length))
        return columns

    def spellings(self, key: str) -> Counter[str]:
        """How the documents write a word. Opening a sentence counts only for an unknown one."""
        if (key_id := self._glossary.ids.get(key)) is None:
            return Counter()
        written = self._stream[np.flatnonzero(self._keys == key_id), _SPELLING]
        is_known = self._corpus.model.lexicon.has(self._glossary.entry[key_id], Trait.ACCEPTED)
        telling = written[written > 0] if is_known or (written > 0).any() else -written
        return Counter(map(self._glossary.strings.__getitem__, telling.tolist()))

    def match(self, key: str) -> Match | None:
        for order in (4, 3, 2, 1):
            places = self._places[f"document.{order}"] if order > 1 else slice(None)
            if count := (self._keys[places] == self._glossary.ids.get(key, -1)).sum():
                return Match("text", "exact", (*self._context, key)[-order:], int(count))
        return None

    def dialect_marks(self) -> Array:
        """The dialect bits of each word in this document that not every dialect spells so."""
        entries = self._glossary.entry[np.flatnonzero(self._counts["document.word"])]
        marks = self._corpus.model.lexicon.traits[entries] & EVERY_DIALECT
        return np.asarray(marks[marks != EVERY_DIALECT])


def _places_after(keys: Array, context: Sequence[int]) -> dict[str, Array]:
    """Where the stream goes on from each ending of the context, and from it with a wildcard."""
    padded = [-1] * 3 + list(context)
    places = {"document.2": np.flatnonzero(keys[:-1] == padded[-1]) + 1}
    for order in (3, 4):
        shorter = places[f"document.{order - 1}"]
        places[f"document.{order}"] = shorter[keys[shorter - order + 1] == padded[1 - order]]
    places["document.wildcard"] = np.flatnonzero(keys[:-2] == padded[-2]) + 2
    return places


def _stem(key: str) -> str:
    return key.removesuffix("'s").removesuffix("s")[:_STEM]


def _nearest(passages: Sequence[str], backwards: bool = False) -> Sequence[str]:
    """The pieces within reach of the cursor, in their order."""
    way = -1 if backwards else 1
    pieces = passages[::way][:_MOST_PIECES]
    pieces = pieces[: _within_reach(pieces)]
    if max(map(len, pieces), default=0) > 2 * _PIECE:
        cut = ([*_pieces(text)][::way] if len(text) > 2 * _PIECE else (text,) for text in pieces)
        pieces = list(islice(chain.from_iterable(cut), _MOST_PIECES))
    return pieces[: _within_reach(pieces)][::way]


def _within_reach(pieces: Sequence[str]) -> int:
    return bisect_right(list(accumulate(map(len, pieces))), _MOST_CHARACTERS) + 1


def _pieces(passage: str) -> Iterator[str]:
    """Cuts a long passage at sentences, so that typing in it leaves most pieces as they were."""
    start = 0
    while len(passage) - start > 2 * _PIECE:
        stop = passage.find(". ", start + _PIECE, start + 4 * _PIECE)
        if stop < 0:
            stop = max(passage.rfind(" ", start, start + 2 * _PIECE), start + _PIECE)
        yield passage[start : stop + 1]
        start = stop + 1
    yield passage[start:]
