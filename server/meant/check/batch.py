"""Many pieces of text as one stream of tokens, with what the models know of each token."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from meant.check.morphology import is_inflected_or_prefixed
from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.network import windows
from meant_lm.table import Array
from meant_lm.tokens import START, Case, Token, tokenize
from meant_lm.vocabulary import START_ID, stand_in

_MARGIN = [Token(0, 0, START, Case.NOT_A_WORD)] * 8
"""After the last piece, so that looking ahead, or behind the first, stays in bounds."""


class Batch:
    """A place is an index into the stream. A form is a distinct key with its case."""

    def __init__(self, model: Model, texts: Sequence[str]) -> None:
        self.model, self.texts = model, texts
        lexicon = model.lexicon
        by_piece = [*map(tokenize, texts), _MARGIN]
        self.tokens = [token for tokens in by_piece for token in tokens]
        self.piece = np.repeat(np.arange(len(by_piece)), [len(tokens) for tokens in by_piece])
        starts, ends, self.keys, cases = zip(*self.tokens, strict=True)
        self.start, self.end = np.array(starts), np.array(ends)

        numbers: dict[tuple[str, Case], int] = {}
        pairs = zip(self.keys, cases, strict=True)
        self.form = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
        self.forms = list(numbers)
        entries = lexicon.find([key for key, _ in self.forms])
        own_ids = zip(lexicon.token[entries].tolist(), self.forms, strict=True)
        self.ids = np.array([token or stand_in(*form) for token, form in own_ids])[self.form]
        self.entry = entries[self.form]
        self.case = np.array([case for _, case in self.forms], np.uint8)[self.form]
        self.is_word = self.case != Case.NOT_A_WORD
        self.is_known = self._known(entries)[self.form]
        self.sentence = np.cumsum(self.ids == START_ID) - 1
        self.follows_space = self.start > np.roll(self.end, 1)
        self.opens_sentence = np.roll(self.ids == START_ID, 1)
        self.is_english = self._english_sentences()[self.sentence]
        self.is_checked = self.is_word & self.is_english

    def written(self, first: int, last: int) -> str:
        return self.texts[int(self.piece[first])][self.tokens[first].start : self.tokens[last].end]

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
        """The network's view of each token's own slot, and of the gap before it."""
        network = self.model.network
        left, right = network.sides(*windows(self.ids))
        return network.slots(left[:-1], right[1:]), network.slots(left[:-1], right[:-1])

    def _known(self, entries: Array) -> Array:
        lexicon = self.model.lexicon
        known = lexicon.has(entries, Trait.ACCEPTED)
        for number in np.flatnonzero(~lexicon.has(entries, Trait.ACCEPTED | Trait.MISSPELLING)):
            key, case = self.forms[number]
            known[number] = case == Case.NOT_A_WORD or is_inflected_or_prefixed(key, self.model)
        # The web has nearly every short string as a name or an acronym, but not in lower case.
        by_the_web = (lexicon.level[entries] > 80) & (lexicon.sources[entries] < 3)
        for number in np.flatnonzero(known & by_the_web & ~lexicon.has(entries, Trait.TERM)):
            key, case = self.forms[number]
            known[number] = case != Case.LOWER or len(key) > 4
        return known

    def _english_sentences(self) -> Array:
        """Typos are unknown too, so only words that another language claims can condemn one."""
        lexicon = self.model.lexicon
        claimed = lexicon.has(self.entry, Trait.FOREIGN)
        common = (lexicon.level[self.entry] <= 50) & (self.end - self.start > 1)
        plain = self.is_word & ((self.case == Case.LOWER) | self.opens_sentence)

        def count(mask: Array) -> Array:
            return np.bincount(self.sentence, mask & plain)

        misspelled = lexicon.has(self.entry, Trait.MISSPELLING)
        foreign, native = count(claimed & ~misspelled), count(common & ~claimed)
        unknown = count(~self.is_known & (misspelled | ~claimed))
        too_few = foreign < np.maximum(2, count(plain) / 6)
        return np.asarray(too_few | (foreign + unknown / 2 < native))
