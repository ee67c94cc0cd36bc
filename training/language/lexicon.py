"""Decide which spellings are words, which to suggest, and which get a token of their own."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from meant_lm.lexicon import (
    EVERY_DIALECT,
    KEY_BYTES,
    STEPS_PER_ZIPF,
    Lexicon,
    Trait,
    letters_of,
    sound_of,
)
from meant_lm.tokens import Case, case_of, tokenize
from meant_lm.vocabulary import RESERVED
from training.language.usage import CorpusUsage
from training.language.wordlists import WordLists

_NOT_IN_SCOWL = 100
_POSSESSIVE_RARITY = 2.2
_LETTERS = "abcdefghijklmnopqrstuvwxyz'"


def choose_vocabulary(lists: WordLists, usage: CorpusUsage, size: int) -> list[str]:
    """The key of each token id, commonest first."""
    judge = _Judge(lists, usage)
    eligible = (
        key
        for key in sorted(judge.keys(), key=lambda key: (-judge.reach(key), key))
        if judge.is_mark(key) or judge.traits(key) & Trait.ACCEPTED
    )
    chosen = islice(eligible, size - len(RESERVED))
    return [*RESERVED, *sorted(chosen, key=lambda key: -usage.counts[key])]


def build_lexicon(lists: WordLists, usage: CorpusUsage, vocabulary: list[str]) -> Lexicon:
    """As yet with no neighbours."""
    judge = _Judge(lists, usage)
    ids = {key: token for token, key in enumerate(vocabulary) if key not in RESERVED}
    keys = sorted(judge.keys() | ids.keys(), key=str.encode)
    spellings = [judge.spelling(key) for key in keys]
    traits = np.array([*map(judge.traits, keys), EVERY_DIALECT], np.uint16)
    suggestion = sorted(np.flatnonzero(traits & Trait.SUGGESTED), key=lambda e: len(keys[e]))
    lexicon = Lexicon(
        key=np.array([key.encode() for key in keys], f"S{KEY_BYTES}"),
        traits=traits,
        level=np.array([*map(judge.level, keys), _NOT_IN_SCOWL], np.uint8),
        case=np.array([*map(case_of, spellings), Case.LOWER], np.uint8),
        frequency=np.array([*(judge.zipf(key) * STEPS_PER_ZIPF for key in keys), 0], np.uint8),
        sources=np.array([*(min(usage.sources[key], 255) for key in keys), 0], np.uint8),
        token=np.array([*(ids.get(key, 0) for key in keys), 0], np.uint16),
        first_neighbour=np.zeros(len(keys) + 1, np.uint32),
        neighbour=np.empty(0, np.uint32),
        neighbour_cost=np.empty(0, np.uint8),
        relation=np.empty(0, np.uint8),
        suggestion=np.array(suggestion, np.uint32),
        suggestion_sound=np.array([sound_of(keys[entry]) for entry in suggestion], np.uint32),
        suggestion_letters=np.array([letters_of(keys[entry]) for entry in suggestion], np.uint64),
        mixed_case={},
    )
    mixed = np.flatnonzero((lexicon.case == Case.MIXED) & lexicon.has(slice(None), Trait.SUGGESTED))
    return replace(lexicon, mixed_case={keys[entry]: spellings[entry] for entry in mixed})


class _Judge:
    def __init__(self, lists: WordLists, usage: CorpusUsage) -> None:
        self.lists, self.usage = lists, usage
        self.per_billion = 1e9 / usage.counts.total()
        self.common = {key: self.zipf(key) for key in lists.scowl if self.level(key) <= 60}

    def keys(self) -> set[str]:
        lists = self.lists
        used = {key for key, count in self.usage.counts.items() if count >= 3} - set(RESERVED)
        on_the_web = {key for key, zipf in lists.web_zipf.items() if zipf >= 1.2}
        listed = {*lists.scowl, *lists.terms, *lists.misspellings, *lists.foreign, *on_the_web}
        return {
            key
            for key in used | {key for key in listed if tokenize(key)[-1].case != Case.NOT_A_WORD}
            # A full-width key could not be told from a longer one cut short.
            if len(key.encode()) < KEY_BYTES
            and (not key.endswith("'s") or self.zipf(key) >= 1.5 or key in lists.misspellings)
        }

    def is_mark(self, key: str) -> bool:
        return key in self.usage.counts and key not in self.usage.spellings

    def level(self, key: str) -> int:
        return min((row[0] for row in self.lists.scowl.get(key, [])), default=_NOT_IN_SCOWL)

    def zipf(self, key: str) -> float:
        on_the_web = 10 ** self.lists.web_zipf.get(key, 0)
        zipf = math.log10(1 + (self.usage.counts[key] * self.per_billion + on_the_web) / 2)
        # Any noun can own something, whether or not the corpus happened to see it do so.
        if key.endswith("'s") and key in self.lists.scowl:
            return max(zipf, self.zipf(key[:-2]) - _POSSESSIVE_RARITY)
        return zipf

    def reach(self, key: str) -> float:
        """Frequency, less for what only one or two projects say."""
        used = (
            self.usage.counts[key] * self.per_billion * min(1, (self.usage.sources[key] / 5) ** 2)
        )
        return float(used + 10 ** self.lists.web_zipf.get(key, 0) / 2)

    def spelling(self, key: str) -> str:
        listed = sorted(self.lists.scowl.get(key, []), key=lambda row: (row[0], row[2] != key))
        if listed and listed[0][0] <= 50 and listed[0][2] == key and key != "i":
            return key
        if self.usage.spellings.get(key) and self.usage.spellings[key].total() >= 5:
            return self.usage.usual_spelling(
                key, any(row[2] == key and row[0] <= 60 for row in listed)
            )
        return listed[0][2] if listed else self.lists.terms.get(key, key)

    def traits(self, key: str) -> int:
        lists, level = self.lists, self.level(key)
        misspelling = key in lists.misspellings and level > 50
        accepted = not misspelling and not self.is_mark(key) and self._is_word(key)
        widely_used = self.usage.sources[key] >= 4 and self.usage.counts[key] >= 12
        familiar = (level <= 70 or key in lists.terms) and self.zipf(key) >= 1.3
        suggested = (level <= 55 or familiar or widely_used) and (len(key) > 1 or key in "ai")
        vowel = {phones[0] in "AEIOU" for phones in lists.pronunciations.get(key, [])}
        dialects = 0
        for listed_level, dialect, _ in lists.scowl.get(key, []):
            dialects |= dialect * (listed_level <= max(level, 60))
        return (
            Trait.ACCEPTED * accepted
            | Trait.SUGGESTED * (accepted and suggested and key not in lists.offensive)
            | Trait.MISSPELLING * misspelling
            | Trait.OFFENSIVE * (key in lists.offensive)
            | Trait.FOREIGN
            * (key in lists.foreign and self.usage.counts[key] * self.per_billion < 2e4)
            | Trait.TERM * (key in lists.terms)
            | Trait.VOWEL_SOUND * (True in vowel)
            | Trait.CONSONANT_SOUND * (False in vowel)
            | (dialects or EVERY_DIALECT)
        )

    def _is_word(self, key: str) -> bool:
        if self.level(key) <= 70 or key in self.lists.terms:
            return True
        if key.endswith("'s"):
            return bool(self.traits(key[:-2]) & Trait.ACCEPTED)
        sources, count = self.usage.sources[key], self.usage.counts[key]
        used = sources >= 3 and count >= 6
        if not (used or key in self.lists.scowl or self.lists.web_zipf.get(key, 0) >= 2):
            return False
        established = sources >= 5 and count >= 60
        is_name = used and self.spelling(key) != key
        return not self._lacks_apostrophe(key) and (
            established or is_name or not self._looks_like_a_slip(key)
        )

    def _lacks_apostrophe(self, key: str) -> bool:
        with_one = (f"{key[:cut]}'{key[cut:]}" for cut in (-1, -2))
        return any(self.common.get(word, 0) > max(4, self.zipf(key) + 0.7) for word in with_one)

    def _looks_like_a_slip(self, key: str) -> bool:
        """Whether one edit gives a far commoner word, or a space gives two very common ones."""
        halves = [(key[:cut], key[cut:]) for cut in range(len(key) + 1)]
        for left, right in halves:
            rarer, commoner = sorted((self.common.get(left, 0), self.common.get(right, 0)))
            if min(len(left), len(right)) > 1 and rarer >= 4.8 and commoner >= 6.3:
                return True
        edits = (
            *(left + right[1:] for left, right in halves),
            *(left + right[1::-1] + right[2:] for left, right in halves),
            *(left + letter + right for left, right in halves for letter in _LETTERS),
            *(left + letter + right[1:] for left, right in halves for letter in _LETTERS),
        )
        far_commoner = self.zipf(key) + 1.5
        return len(key) > 4 and any(self.common.get(edit, 0) > far_commoner for edit in edits)
