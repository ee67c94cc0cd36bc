"""Many sentences as one stream of tokens, with what the models know of each token."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from meant.check.vocabulary.languages import is_english
from meant.check.vocabulary.morphology import are_words_anyway
from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.network import windows
from meant_lm.ngrams import Ngrams
from meant_lm.reader.pieces import spell_out
from meant_lm.reader.reader import Doubts, Reader
from meant_lm.table import Array
from meant_lm.tokens import START, Case, Token, tokenize
from meant_lm.vocabulary import START_ID

_MARGIN = [Token(0, 0, START, Case.NOT_A_WORD)] * 8
"""After the last sentence, so that looking ahead, or behind the first, stays in bounds."""
_ODD_ASSOCIATION = -0.5
_LEAST_WORDS_TO_READ = 2


class Batch:
    """A place is an index into the stream. A form is a distinct key with its case."""

    def __init__(self, model: Model, reader: Reader | None, sentences: Sequence[str]) -> None:
        self.model, self.reader, self.sentences = model, reader, sentences
        self._readings: dict[Ngrams, tuple[Array, Array]] = {}
        lexicon = model.lexicon
        by_sentence = [*map(tokenize, sentences), _MARGIN]
        self.tokens = [token for tokens in by_sentence for token in tokens]
        self.sentence = np.repeat(np.arange(len(by_sentence)), list(map(len, by_sentence)))
        self.first_place = self.sentence.searchsorted(np.arange(len(by_sentence)))
        starts, ends, self.keys, cases = zip(*self.tokens, strict=True)
        self.start, self.end = np.array(starts), np.array(ends)

        numbers: dict[tuple[str, Case], int] = {}
        pairs = zip(self.keys, cases, strict=True)
        self.form = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
        self.forms = list(numbers)
        entries = lexicon.find([key for key, _ in self.forms])
        self.ids = lexicon.tokens(self.forms)[self.form]
        self.entry = entries[self.form]
        self.case = np.array([case for _, case in self.forms], np.uint8)[self.form]
        self.is_word = self.case != Case.NOT_A_WORD
        self.is_known = self._known(entries)[self.form]
        self.follows_space = self.start > np.roll(self.end, 1)
        self.opens_sentence = np.roll(self.ids == START_ID, 1)
        self.is_checked = self.is_word & is_english(self)
        self.doubts = reader and self._read(reader)
        self.is_suspect = self._suspects()

    def written(self, first: int, last: int) -> str:
        sentence = self.sentences[self.sentence.item(first)]
        return sentence[self.tokens[first].start : self.tokens[last].end]

    def is_one_of(self, keys: Sequence[str]) -> Array:
        wanted = set(keys)
        return np.asarray(np.array([key in wanted for key, _ in self.forms])[self.form])

    def in_sentence(self, values: Array) -> Array:
        """For each place, the sum over its sentence."""
        return np.asarray(np.bincount(self.sentence, values)[self.sentence])

    def read_by(self, ngrams: Ngrams) -> tuple[Array, Array]:
        if ngrams not in self._readings:
            self._readings[ngrams] = ngrams.read(self.ids)
        return self._readings[ngrams]

    def _read(self, reader: Reader) -> Doubts:
        words = np.bincount(self.sentence, self.is_checked)
        bounds = pairwise(self.first_place.tolist())
        english = [
            (low + 1, spell_out(text, self.tokens[low + 1 : high]))
            for text, (low, high), count in zip(self.sentences, bounds, words, strict=False)
            if count >= _LEAST_WORDS_TO_READ
        ]
        return reader.read(english, len(self.ids))

    def _suspects(self) -> Array:
        """Only these places get candidates: rare words, and words that suit their context badly."""
        model = self.model
        suspect = self.is_checked & (~self.is_known | (model.lexicon.sources[self.entry] == 0))
        # Pointwise mutual information between a token and those before it.
        in_context = (self.read_by(model.ngrams)[1] + self.read_by(model.general)[1]) / 2
        by_chance = np.log((model.ngrams.counts(self.ids) + 1) / model.corpus_size)
        odd = (in_context - by_chance < _ODD_ASSOCIATION) & (self.ids != START_ID)
        suspect |= odd | np.roll(odd, -1)
        if self.doubts:
            suspect[self.doubts.doubted] = True
        return np.asarray(suspect & (self.is_checked | ~self.is_word) & (self.ids != START_ID))

    def share_of_stand_in(self, entries: Array, ids: Array) -> Array:
        """log P(word | its token): zero unless the token stands in for many words."""
        lexicon, ngrams = self.model.lexicon, self.model.ngrams
        per_billion = (1 + ngrams.counts(ids)) * 1e9 / self.model.corpus_size
        share = np.minimum(lexicon.zipf(entries) * math.log(10) - np.log(per_billion), 0)
        return np.where(lexicon.token[entries] == 0, share, 0)

    @cached_property
    def rarity(self) -> Array:
        """`share_of_stand_in`, for each place."""
        return np.where(self.is_word, self.share_of_stand_in(self.entry, self.ids), 0)

    @cached_property
    def slots(self) -> tuple[Array, Array]:
        """The network's view of each suspect's own slot, and of the gap before it."""
        network, suspects = self.model.network, np.flatnonzero(self.is_suspect)
        before, after = windows(self.ids)
        left, right = network.sides(before[suspects], after[np.append(suspects + 1, suspects)])
        slots = np.zeros((2, len(self.ids), network.vectors.shape[1]), np.float32)
        slots[:, suspects] = [network.slots(left, side) for side in np.split(right, 2)]
        return slots[0], slots[1]

    def _known(self, entries: Array) -> Array:
        lexicon = self.model.lexicon
        known = lexicon.has(entries, Trait.ACCEPTED)
        unlisted = np.flatnonzero(~lexicon.has(entries, Trait.ACCEPTED | Trait.MISSPELLING))
        known[unlisted] = are_words_anyway([self.forms[number] for number in unlisted], self.model)
        # The web has nearly every short string as a name or an acronym, but not in lower case.
        by_the_web = (lexicon.level[entries] > 80) & (lexicon.sources[entries] < 3)
        for number in np.flatnonzero(known & by_the_web & ~lexicon.has(entries, Trait.TERM)):
            key, case = self.forms[number]
            known[number] = case != Case.LOWER or len(key) > 4
        return known
