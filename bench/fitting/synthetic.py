"""Plant errors of every kind in clean documents."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fitting.examples import Document, Error, Example
from meant.check.grammar import FUNCTION_WORDS
from meant.check.rewording import with_capitals_of
from meant_lm.lexicon import Relation, Trait
from meant_lm.model import Model
from meant_lm.ngrams import STEPS_PER_NAT
from meant_lm.tokens import Case, tokenize

_LEAST_GAP = 28
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_REPEATED_MISSPELLINGS = 0.12


class Spot(NamedTuple):
    paragraph: int
    start: int
    end: int
    key: str
    following: str
    """The next word, if only a space is between."""


class Plant(NamedTuple):
    spot: Spot
    typed: str
    words: int = 1
    is_counted_slip: bool = False


class Planter:
    def __init__(self, model: Model, slips: Counter[str], seed: int) -> None:
        self.model, self.random = model, random.Random(seed)
        self.slips = [tuple(slip.split(">")) for slip in slips.elements()]
        suggestion = model.lexicon.suggestion
        self.words = dict(zip(model.lexicon.keys(suggestion), suggestion.tolist(), strict=True))
        self.mistaken = _mistaken_for(model)
        self.makers: dict[Callable[[Spot], Plant | None], float] = {
            self._replay: 30,
            self._mistype: 18,
            self._listed: 8,
            self._confuse: 13,
            self._inflect: 14,
            self._omit: 4,
            self._intrude: 2,
            self._double: 2,
            self._conjoin: 14,
            self._part: 2,
            self._move_space: 1,
        }

    def plant(self, document: Document, words_per_error: int) -> Document:
        texts = [example.source for example in document.examples]
        spots = [spot for number, text in enumerate(texts) for spot in _spots(number, text)]
        self.spots_of = defaultdict(list)
        for spot in spots:
            self.spots_of[spot.key].append(spot)
        planted: defaultdict[int, list[tuple[Plant, str]]] = defaultdict(list)
        count = len(spots) // words_per_error
        for maker in self.random.choices(list(self.makers), list(self.makers.values()), k=count):
            attempts = (maker(self.random.choice(spots)) for _ in range(30))
            for plant in self._repeated(next(filter(None, attempts), None), maker):
                others = planted[plant.spot.paragraph]
                if all(
                    abs(other.spot.start - plant.spot.start) > _LEAST_GAP for other, _ in others
                ):
                    others.append((plant, maker.__name__.strip("_")))
        examples = [_apply(text, planted[number]) for number, text in enumerate(texts)]
        return Document("synthetic", document.name, examples)

    def _repeated(self, plant: Plant | None, maker: object) -> list[Plant]:
        """Someone who cannot spell a word misspells it throughout."""
        if plant and maker == self._listed and self.random.random() < _REPEATED_MISSPELLINGS:
            return [plant._replace(spot=spot) for spot in self.spots_of[plant.spot.key][:10]]
        return [plant] if plant else []

    def _replay(self, spot: Spot) -> Plant | None:
        typed, meant = self.random.choice(self.slips)
        if not meant:
            intrusion = self._intrude(spot, typed)
            return intrusion and intrusion._replace(is_counted_slip=True)
        if meant not in self.spots_of:
            return None
        spot = self.random.choice(self.spots_of[meant])
        if not typed:
            return Plant(spot, spot.following, 2, True) if spot.following else None
        return Plant(spot, typed, 1, True)

    def _mistype(self, spot: Spot) -> Plant | None:
        typed = spot.key
        if self.random.random() > (len(typed) - 1) / 8:
            return None
        for _ in range(1 + (len(typed) > 5 and self.random.random() < 0.2)):
            at = min(self.random.randrange(len(typed)) or self.random.randrange(3), len(typed) - 1)
            head, letter, tail = typed[:at], typed[at], typed[at + 1 :]
            other = self.random.choice(self._like(letter, typed))
            middle = self.random.choices(
                [
                    tail,
                    letter * 2 + tail,
                    letter + other + tail,
                    other + tail,
                    tail[:1] + letter + tail[1:],
                ],
                [38, 8, 17, 22, 15],
            )
            typed = head + middle[0]
        return Plant(spot, typed) if typed != spot.key else None

    def _like(self, letter: str, word: str) -> str:
        row = next((row for row in _KEYBOARD if letter in row), letter)
        keys = row[max(0, row.index(letter) - 1) : row.index(letter) + 2].replace(letter, "")
        return self.random.choice([keys or "e", "aeiou" if letter in "aeiou" else "cstnrl", word])

    def _from_table(self, spot: Spot, table: str, scale: float) -> Plant | None:
        rows = self.mistaken[table].get(spot.key)
        if not rows or self.random.random() > scale * sum(rows.values()):
            return None
        return Plant(spot, self.random.choices(list(rows), list(rows.values()))[0])

    def _listed(self, spot: Spot) -> Plant | None:
        return self._from_table(spot, "misspelling", len(spot.key) ** 2 / 1000)

    def _confuse(self, spot: Spot) -> Plant | None:
        return self._from_table(spot, "word", 3)

    def _inflect(self, spot: Spot) -> Plant | None:
        return self._from_table(spot, "inflection", 1)

    def _omit(self, spot: Spot) -> Plant | None:
        is_small = spot.key in FUNCTION_WORDS[:26] and self.random.random() < 0.5
        return Plant(spot, spot.following, 2) if is_small and spot.following else None

    def _intrude(self, spot: Spot, word: str = "") -> Plant | None:
        """A leftover from rewriting suits the word after it, or is a second try at a small one."""
        word = word or self.random.choice(FUNCTION_WORDS[:30])
        ids = self.model.lexicon.token[self.model.lexicon.find([word, spot.key])].tolist()
        suits = self.model.ngrams.counts(self.model.ngrams.node(ids)) >= 5
        return Plant(spot, f"{word} {spot.key}") if suits and word != spot.key else None

    def _double(self, spot: Spot) -> Plant | None:
        if spot.following and self.random.random() < 0.15:
            return Plant(spot, f"{spot.key} {spot.following} {spot.key} {spot.following}", 2)
        return Plant(spot, f"{spot.key} {spot.key}")

    def _conjoin(self, spot: Spot) -> Plant | None:
        typed = spot.key + spot.following
        is_word = typed.lower() in self.words
        return Plant(spot, typed, 2) if spot.following and not is_word else None

    def _part(self, spot: Spot) -> Plant | None:
        words, key = self.words, spot.key
        cuts = [cut for cut in range(2, len(key) - 1) if key[:cut] in words and key[cut:] in words]
        if not cuts or (len(key) < 6 and self.random.random() < 0.8):
            return None
        cut = max(
            cuts,
            key=lambda cut: self.model.lexicon.zipf([words[key[:cut]], words[key[cut:]]]).min(),
        )
        return Plant(spot, f"{key[:cut]} {key[cut:]}")

    def _move_space(self, spot: Spot) -> Plant | None:
        both, cut = spot.key + spot.following, len(spot.key) + self.random.choice((-1, 1))
        fits = spot.following and 0 < cut < len(both)
        return Plant(spot, f"{both[:cut]} {both[cut:]}", 2) if fits else None


def _spots(paragraph: int, text: str) -> list[Spot]:
    return [
        Spot(paragraph, start, end, key, match[1] if match else "")
        for start, end, key, case in tokenize(text)
        if case <= Case.TITLE and key.isascii()
        for match in [re.compile(r" ([A-Za-z]+)(?=[ ,.;:]|$)").match(text, end)]
    ]


def _apply(text: str, plants: list[tuple[Plant, str]]) -> Example:
    source, errors, done = "", [], 0
    for (spot, typed, words, is_counted_slip), kind in sorted(plants):
        end = spot.end + (words - 1) * (1 + len(spot.following))
        if spot.start >= done:
            meant = text[spot.start : end]
            source += text[done : spot.start]
            typed = with_capitals_of(meant[0], typed)
            errors.append(Error(len(source), len(source + typed), meant, kind, is_counted_slip))
            source, done = source + typed, end
    return Example(source + text[done:], errors=tuple(errors))


def _mistaken_for(model: Model) -> dict[str, dict[str, dict[str, float]]]:
    """For each word meant: what is typed instead, and how readily."""
    lexicon = model.lexicon
    typed, rows = lexicon.neighbours(np.arange(len(lexicon.key)))
    tables: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    columns = zip(
        *(lexicon.keys(entries) for entries in (typed, lexicon.neighbour[rows])),
        lexicon.has(typed, Trait.MISSPELLING).tolist(),
        lexicon.zipf(typed).tolist(),
        (lexicon.neighbour_cost[rows] / STEPS_PER_NAT).tolist(),
        lexicon.relation[rows].tolist(),
        strict=True,
    )
    for key, meant, is_misspelling, zipf, cost, relation in columns:
        familiarity = min(1, 10 ** ((zipf - 5) / 2))
        if is_misspelling:
            tables["misspelling"][meant][key] = 1 + 4 * zipf**2
        elif relation & Relation.INFLECTION:
            by_an_s = meant in (f"{key}s", f"{key}es") or key in (f"{meant}s", f"{meant}es")
            tables["inflection"][meant][key] = familiarity * (1 if by_an_s else 0.25)
        elif relation & (Relation.HOMOPHONE | Relation.APOSTROPHE | Relation.LISTED):
            tables["word"][meant][key] = familiarity * (0.3 if len(meant) > 2 else 0.02)
        elif len(key) > 1:
            tables["word"][meant][key] = familiarity * math.exp(-max(cost, 4) * 0.7)
    return tables
