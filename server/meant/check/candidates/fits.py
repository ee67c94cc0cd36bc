"""How well each candidate, and the text as typed, fit their context under each model."""

from dataclasses import dataclass

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import MOST_WORDS, Candidates
from meant_lm.lexicon import UNLISTED
from meant_lm.ngrams import ABSENT, Ngrams
from meant_lm.own import OwnModel
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import NOTHING_ID, START_ID, stand_in

_OWN_SHARE = 0.3


@dataclass(frozen=True)
class Fit:
    """One wording of each candidate's place. Columns run through its words and those after."""

    log_probability: Array
    nodes: Array
    """Order, candidate, column."""
    length: Array
    """How many of the columns are its own words."""

    @property
    def total(self) -> Array:
        return np.asarray(self.log_probability.sum(1))

    @property
    def after(self) -> Array:
        """The part of the total that the following tokens give."""
        follows = np.arange(self.log_probability.shape[1]) >= self.length[:, None]
        return np.asarray((self.log_probability * follows).sum(1))

    def node(self, order: int, column: Array | int) -> Array:
        return np.asarray(self.nodes[order - 1, np.arange(len(self.length)), column])


def word_ids(batch: Batch, candidates: Candidates) -> tuple[Array, Array]:
    """Each new word's token, and its log share of that token."""
    lexicon, words = batch.model.lexicon, candidates.words
    ids = lexicon.token[words].astype(int)
    rare = (ids == 0) & (words != UNLISTED)
    forms = zip(lexicon.keys(words[rare]), lexicon.case[words[rare]].tolist(), strict=True)
    ids[rare] = [stand_in(key, case) for key, case in forms]
    shares = np.zeros(words.shape)
    shares[rare] = batch.share_of_stand_in(words[rare], ids[rare])
    return ids, shares


def network_fits(batch: Batch, candidates: Candidates) -> tuple[Array, Array]:
    """For what is typed and for the candidate; zeros unless each is one word or none."""
    network, place = batch.model.network, candidates.place
    ids, shares = word_ids(batch, candidates)
    added, removed = candidates.added, candidates.removed
    slots = slot_vectors(batch, candidates)
    typed = network.fit(slots, np.where(removed, batch.ids[place], NOTHING_ID))
    fix = network.fit(slots, np.where(added, ids[:, 0], NOTHING_ID))
    single = (added <= 1) & (removed <= 1)
    return single * (typed + removed * batch.rarity[place]), single * (fix + shares[:, 0])


def slot_vectors(batch: Batch, candidates: Candidates) -> Array:
    slots, gaps = batch.slots
    vectors = slots.take(candidates.place, axis=0)
    inserted = candidates.removed == 0
    vectors[inserted] = gaps[candidates.place[inserted]]
    return vectors


def ngram_fits(batch: Batch, candidates: Candidates, ngrams: Ngrams) -> tuple[Fit, Fit]:
    """For what is typed and for the candidate."""
    ids, shares = word_ids(batch, candidates)
    typed, fix = _fits(ngrams, batch.read_by(ngrams), candidates, ids)
    columns = np.arange(MOST_WORDS)
    rarity = batch.rarity[candidates.place[:, None] + columns]
    typed.log_probability[:, columns] += rarity * (columns < candidates.removed[:, None])
    fix.log_probability[:, columns] += shares
    return typed, fix


def blend_in(own: OwnModel, batch: Batch, candidates: Candidates, fits: tuple[Fit, Fit]) -> None:
    """Mix the user's model into the built-in one, wherever it has the word as a word."""
    reading = own.ngrams.read(own.encode(batch.forms)[batch.form])
    keys = batch.model.lexicon.keys(candidates.words.ravel())
    ids = own.encode((key, Case.LOWER) for key in keys).reshape(-1, MOST_WORDS)
    for built_in, theirs in zip(fits, _fits(own.ngrams, reading, candidates, ids), strict=True):
        mixed = np.logaddexp(
            built_in.log_probability + np.log(1 - _OWN_SHARE),
            theirs.log_probability + np.log(_OWN_SHARE),
        )
        np.copyto(built_in.log_probability, mixed, where=theirs.nodes[0] >= own.first_word)


def _fits(
    ngrams: Ngrams, reading: tuple[Array, Array], candidates: Candidates, ids: Array
) -> tuple[Fit, Fit]:
    """`reading` is what these n-grams made of the whole batch."""
    place, removed, added = candidates.place, candidates.removed, candidates.added
    (nodes, log_probability), reach = reading, ngrams.order - 1
    stream, columns = nodes[0], np.arange(MOST_WORDS + reach)

    window = np.minimum(place[:, None] + columns, len(stream) - 1)
    live = _in_sentence(stream[window], removed + reach)
    typed = Fit(log_probability[window] * live, np.where(live, nodes[:, window], ABSENT), removed)

    tokens = stream.take((place + removed - added)[:, None] + columns, mode="clip")
    np.copyto(tokens[:, :MOST_WORDS], ids, where=columns[:MOST_WORDS] < added[:, None])
    row, column = np.nonzero(_in_sentence(tokens, added + reach))
    previous = np.where(column, len(place) + np.arange(len(row)) - 1, row)
    fix = Fit(np.zeros(tokens.shape), np.full((ngrams.order, *tokens.shape), ABSENT), added)
    fix.nodes[:, row, column], fix.log_probability[row, column] = ngrams.read_on(
        nodes[:, place - 1], tokens[row, column], previous
    )
    return typed, fix


def _in_sentence(tokens: Array, lengths: Array) -> Array:
    ended = np.logical_or.accumulate(tokens == START_ID, axis=1)
    return np.asarray(~ended & (np.arange(tokens.shape[1]) < lengths[:, None]))
