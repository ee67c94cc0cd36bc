"""What is known of each spelling: whether it is a word, how common, and what it is mistaken for.

An entry is a place in the sorted array of keys. Not every entry is a word: misspellings, foreign
words and spellings merely seen on the web are here as evidence.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import jellyfish
import numpy as np

from meant_lm.table import Array, Table
from meant_lm.tokens import Case, Token
from meant_lm.vocabulary import stand_in

UNLISTED = -1
"""The entry of every other spelling. Each array but `key` ends with a row for it."""
KEY_BYTES = 24
STEPS_PER_ZIPF = 25


class Trait(IntEnum):
    """Bits of `Lexicon.traits`."""

    ACCEPTED = 1
    SUGGESTED = 2
    MISSPELLING = 4
    OFFENSIVE = 8
    FOREIGN = 16
    TERM = 32
    VOWEL_SOUND = 64
    CONSONANT_SOUND = 128
    US = 256
    GB = 512
    CA = 1024
    AU = 2048


EVERY_DIALECT = Trait.US | Trait.GB | Trait.CA | Trait.AU


class Relation(IntEnum):
    """Bits of `Lexicon.relation`: how a neighbour is related to its word."""

    HOMOPHONE = 1
    INFLECTION = 2
    APOSTROPHE = 4
    LISTED = 8
    SOUND_ALIKE = 16


def sound_of(key: str) -> int:
    """Equal for spellings that sound roughly alike."""
    return zlib.crc32(jellyfish.metaphone(key.replace("'", "")).encode())


def letters_of(key: str) -> int:
    """A bit for each letter that it has, and another if it has that twice."""
    bits = 0
    for letter in key:
        bit = 1 << (ord(letter) % 32)
        bits |= bit << 32 if bits & bit else bit
    return bits


def find(among: Array, keys: Sequence[str]) -> Array:
    """The place of each key in a sorted array of them, which none fills to its full width."""
    wanted = np.array([key.encode() for key in keys], among.dtype)
    places = among.searchsorted(wanted).clip(max=len(among) - 1)
    return np.where(among[places] == wanted, places, UNLISTED)


@dataclass(frozen=True)
class Lexicon:
    key: Array
    traits: Array
    level: Array
    """SCOWL's size class, from 10 (commonest) to 80; 100 for what it lacks."""
    case: Array
    """How it is usually written inside a sentence."""
    frequency: Array
    """In technical and general text together, in steps of the Zipf scale."""
    sources: Array
    """How many of the corpus's sources use it."""
    token: Array
    """Its id in the n-grams and the network, or 0."""
    first_neighbour: Array
    neighbour: Array
    """The entries that a word of the vocabulary, or a listed misspelling, may stand for."""
    neighbour_cost: Array
    relation: Array
    suggestion: Array
    """The entries that may be offered as fixes, by length."""
    suggestion_sound: Array
    suggestion_letters: Array
    mixed_case: Mapping[str, str]

    @classmethod
    def from_table(cls, table: Table) -> "Lexicon":
        return cls(**table.arrays, mixed_case=table.about["mixed_case"])

    def find(self, keys: Sequence[str]) -> Array:
        return find(self.key, keys)

    def accepts(self, key: str) -> bool:
        return bool(self.has(self.find([key]), Trait.ACCEPTED)[0])

    def find_suggested(self, keys: Sequence[str]) -> Array:
        entries = self.find(keys)
        return np.where(self.has(entries, Trait.SUGGESTED), entries, UNLISTED)

    def starting_with(self, prefix: str) -> slice:
        encoded = prefix.encode()
        bounds = np.array([encoded, encoded + b"\xff"], f"S{KEY_BYTES}")
        return slice(*self.key.searchsorted(bounds).tolist())

    def keys(self, entries: Array) -> list[str]:
        return list(map(bytes.decode, self.key.take(entries).tolist()))

    def has(self, entries: Array | slice | int, trait: int) -> Array:
        return np.asarray(self.traits[entries] & int(trait) != 0)

    def zipf(self, entries: Array | slice | int) -> Array:
        """log10 of its uses in a billion words."""
        return np.asarray(self.frequency[entries] / STEPS_PER_ZIPF)

    def spelling(self, entry: int) -> str:
        """With the capitals that it has inside a sentence."""
        key: str = self.key.item(entry).decode()
        match self.case.item(entry):
            case Case.TITLE:
                return key.capitalize()
            case Case.UPPER:
                return key.upper()
        return self.mixed_case.get(key, key)

    def tokens(self, forms: Sequence[tuple[str, Case]]) -> Array:
        """The id of each word or mark, or of the class that stands in for it."""
        own = self.token[self.find([key for key, _ in forms])].tolist()
        ids = [token or stand_in(*form) for token, form in zip(own, forms, strict=True)]
        return np.array(ids, np.int64)

    def encode(self, tokens: Iterable[Token]) -> Array:
        """The stream of ids that the n-grams and the network read."""
        places: dict[tuple[str, Case], int] = {}
        order = [places.setdefault((token.key, token.case), len(places)) for token in tokens]
        return self.tokens(list(places))[order]

    def neighbours(self, entries: Array) -> tuple[Array, Array]:
        """For each neighbour of each entry: the index into `entries`, and that into `neighbour`."""
        first = self.first_neighbour[entries].astype(np.int64)
        sizes = np.where(entries == UNLISTED, 0, self.first_neighbour[entries + 1] - first)
        owners = np.repeat(np.arange(len(entries)), sizes)
        return owners, np.arange(len(owners)) + (first - np.cumsum(sizes) + sizes)[owners]
