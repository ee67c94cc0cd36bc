"""What the models make of one sentence. It depends on nothing else, so it is kept."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates
from meant.check.candidates.wording import wordings
from meant.check.finding import Basis, Kind
from meant.check.vocabulary.morphology import bare
from meant_lm.lexicon import Trait
from meant_lm.table import Array
from meant_lm.tokens import Case

LEAST_LOG_ODDS = -5.0
"""No circumstance lifts a known word's candidate from below this to a finding."""
_RARE_ZIPF = 3.7
_READER_AGREES = -1.5


class Familiarity(IntEnum):
    RARE = 0
    UNKNOWN = 1
    MISSPELLING = 2


class OddWord(NamedTuple):
    """A word that the document or the project may vouch for, by using it."""

    start: int
    end: int
    key: str
    familiarity: Familiarity
    looks_like_a_name: bool


class Suggestion(NamedTuple):
    start: int
    end: int
    text: str
    kind: Kind
    log_odds: float
    basis: Basis


class Verdict(NamedTuple):
    suggestions: list[Suggestion]
    """Best first."""
    odd_words: list[OddWord]
    is_english: bool
    is_plain_english: bool
    """Whether it has enough common words to show that, and none of another language."""
    is_deep: bool

    @classmethod
    def from_json(cls, row: list[Any]) -> "Verdict":
        suggestions = [
            Suggestion(start, end, text, Kind(kind), log_odds, Basis(basis))
            for start, end, text, kind, log_odds, basis in row[0]
        ]
        return cls(suggestions, list(map(OddWord._make, row[1])), *row[2:])

    def at_stake(self) -> Iterator[str]:
        """The odd words on whose use elsewhere a finding here could depend."""
        for start, _, key, familiarity, _ in self.odd_words:
            is_doubted = familiarity or any(s.start <= start < s.end for s in self.suggestions)
            if is_doubted and familiarity != Familiarity.MISSPELLING:
                yield key

    def likely_slips(self) -> float:
        """How many errors it can be expected to have, but for words that may be terms."""
        best = {each.start: each.log_odds for each in reversed(self.suggestions)}
        for word in self.odd_words:
            if word.familiarity == Familiarity.UNKNOWN:
                best.pop(word.start, None)
        return sum(chance(log_odds) for log_odds in best.values() if log_odds > -1)


Sentence = tuple[int, str]
"""Its offset in its passage, and its text."""


class Judged:
    """A passage's sentences and the verdict on each, with what every check reads of them."""

    __slots__ = ("at_stake", "length", "likely_slips", "odd_keys", "sentences", "verdicts")

    def __init__(self, sentences: list[Sentence], verdicts: list[Verdict]) -> None:
        self.sentences, self.verdicts = sentences, verdicts
        self.length = sum(len(text) for _, text in sentences)
        self.odd_keys = tuple(bare(word.key) for each in verdicts for word in each.odd_words)
        self.at_stake = tuple(key for each in verdicts for key in each.at_stake())
        self.likely_slips = sum(each.likely_slips() for each in verdicts if each.suggestions)

    def is_english_at(self, offset: int) -> bool:
        number = bisect_right(self.sentences, offset, key=lambda sentence: sentence[0]) - 1
        return number >= 0 and self.verdicts[number].is_english


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def verdicts(
    batch: Batch, candidates: Candidates, evidence: Mapping[str, Array], log_odds: Array
) -> list[Verdict]:
    lexicon = batch.model.lexicon
    is_common = batch.is_checked & (lexicon.level[batch.entry] <= 35)
    is_foreign = batch.is_word & lexicon.has(batch.entry, Trait.FOREIGN) & ~is_common
    is_foreign &= ~lexicon.has(batch.entry, Trait.MISSPELLING)
    is_plain = batch.in_sentence(is_common.astype(int) - 2 * is_foreign)[batch.first_place] >= 2
    is_english = batch.in_sentence(batch.is_checked)[batch.first_place] > 0
    languages = np.column_stack([is_english, is_plain])[:-1].tolist()
    found = [Verdict([], [], english, plain, bool(batch.reader)) for english, plain in languages]

    rows = np.flatnonzero((log_odds > LEAST_LOG_ODDS) | ~batch.is_known[candidates.place])
    rows = rows[np.argsort(-log_odds[rows], kind="stable")]
    columns = (batch.sentence[candidates.place], log_odds.round(3), _bases(evidence))
    for wording, sentence, odds, basis in zip(
        wordings(batch, candidates[rows]), *(c[rows].tolist() for c in columns), strict=True
    ):
        found[sentence].suggestions.append(Suggestion._make((*wording, odds, Basis(basis))))
    for sentence, word in _odd_words(batch):
        found[sentence].odd_words.append(word)
    return found


def _bases(evidence: Mapping[str, Array]) -> Array:
    by_neighbours = evidence["both.gain"] > 0
    by_reader = evidence.get("reader.merit", by_neighbours - np.inf) > _READER_AGREES
    return np.select([by_reader, by_neighbours], [Basis.READER, Basis.NEIGHBOURS], Basis.SLIP)


def _odd_words(batch: Batch) -> Iterator[tuple[int, OddWord]]:
    lexicon = batch.model.lexicon
    is_rare = lexicon.zipf(batch.entry) < _RARE_ZIPF
    places = np.flatnonzero(batch.is_checked & (is_rare | ~batch.is_known))
    familiarity = ~batch.is_known * (1 + lexicon.has(batch.entry, Trait.MISSPELLING))
    is_name = (batch.case > batch.opens_sentence * Case.TITLE) | (batch.end - batch.start <= 2)
    is_name |= (batch.case == Case.TITLE) & np.roll(
        (batch.case == Case.TITLE) | batch.is_one_of(["et"]), -1
    )
    columns = (batch.sentence[places], familiarity[places], is_name[places], places)
    for sentence, *facts, place in zip(*(column.tolist() for column in columns), strict=True):
        yield sentence, OddWord(*batch.tokens[place][:3], *facts)
