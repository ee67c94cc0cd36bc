"""The words and phrases of the open documents. Each new word costs a few passes over arrays."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from meant_lm.lexicon import EVERY_DIALECT, Trait
from meant_lm.model import Model
from meant_lm.predict.backoff import Match
from meant_lm.predict.cursor import best
from meant_lm.predict.glossary import KEY, SPELLING, Glossary
from meant_lm.table import Array
from meant_lm.tokens import Case

_PROPOSED = 10
_JUST_NOW, _RECENT = 8, 60
_SHARPNESS = (5, 2)
"""How much it matters that the last token, and the one before, are like those here."""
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


class Recollection:
    """The documents' evidence for one context. It holds until the glossary reads more text."""

    def __init__(
        self, model: Model, glossary: Glossary, draft: Draft, context: Sequence[tuple[str, Case]]
    ) -> None:
        self._lexicon, self._glossary = model.lexicon, glossary
        self._context = [key for key, _ in context]
        before = glossary.stream(draft.before, backwards=True)
        own = np.concatenate([before, glossary.stream(draft.after)])
        self._stream = np.concatenate([own, glossary.stream(draft.others)])
        self._length = len(own)
        self._keys = keys = self._stream[:, KEY].astype(np.intp)
        size, own_keys, spellings = len(glossary.strings), keys[: len(own)], own[:, SPELLING]
        distance = np.abs(np.arange(len(own), dtype=np.float32) - len(before) + 0.5)
        nearness = 1 / (1 + distance / _RECENT)
        likeness = _likeness(glossary, own_keys, model.lexicon.tokens(context))
        closest = np.zeros(size, np.float32)
        np.maximum.at(closest, own_keys, nearness)
        has_capital = (spellings != own_keys) & (spellings > 0)
        self._counts: dict[str, Array] = {
            "document.word": np.bincount(own_keys, minlength=size),
            "document.recent": np.bincount(own_keys, nearness, size),
            "document.closest": _RECENT * closest,
            "document.alike": np.bincount(own_keys, likeness, size),
            "document.just_now": np.bincount(before[-_JUST_NOW:, KEY], minlength=size),
            "document.capital": np.bincount(own_keys[has_capital], minlength=size),
            "others.word": np.bincount(keys[len(own) :], minlength=size),
        }
        self._total_likeness = float(likeness.sum())
        self._stem_counts = np.bincount(glossary.stem, self._counts["document.word"])
        self._places = _places_after(keys, [glossary.ids.get(key, -1) for key in self._context])
        self._phrases = {name: keys[at[at < len(own)]] for name, at in self._places.items()}
        for order in (2, 3):
            at = self._places[f"document.{order}"]
            self._phrases[f"others.{order}"] = keys[at[at >= len(own)]]
        self.recent_tokens = glossary.token.take(own_keys[: len(before)])

    def propose(self, prefixes: Array | None) -> list[str]:
        glossary, counts = self._glossary, self._counts
        size = len(counts["document.word"])
        ids = np.arange(size) if prefixes is None else glossary.index.starting_with(prefixes)
        weight = counts["document.recent"] + 0.01 * counts["others.word"]
        ids = ids[glossary.is_word[ids] & (weight[ids] > 0)]
        # The corpus proposes the commonest words anyway.
        unusual = weight[ids] * (1 + counts["document.alike"][ids]) ** 0.5
        unusual *= (8 - self._lexicon.zipf(glossary.entry[ids])) ** 2
        followers = np.concatenate([self._phrases[name] for name in _TELLING_PHRASES])
        in_phrases = np.bincount(followers, minlength=size)[ids]
        chosen = (
            *best(ids, unusual, _PROPOSED),
            *best(ids[in_phrases > 0], in_phrases[in_phrases > 0], _PROPOSED),
        )
        return [glossary.strings[each] for each in chosen]

    def describe(self, keys: Sequence[str]) -> dict[str, Array | float]:
        ids = self._glossary.find(keys)
        known = ids > 0
        columns: dict[str, Array | float] = {
            name: np.log1p(each[ids] * known) for name, each in self._counts.items()
        }
        for name, followers in self._phrases.items():
            columns[f"{name}.count"] = np.log1p((followers == ids[:, None]).sum(axis=1) * known)
            columns[f"{name}.context"] = math.log1p(len(followers))
        stems = self._glossary.stems(keys)
        kin = self._stem_counts[stems] - self._counts["document.word"][ids] * known
        return columns | {
            "document.stem": np.log1p(kin * (stems > 0)),
            "document.all_alike": math.log1p(self._total_likeness),
            "document.length": math.log1p(self._length),
            "others.length": math.log1p(len(self._stream) - self._length),
        }

    def has(self, key: str) -> bool:
        return bool((self._keys == self._glossary.ids.get(key, -1)).any())

    def spellings(self, key: str) -> Counter[str]:
        """How the documents write a word. Opening a sentence counts only for an unknown one."""
        if (key_id := self._glossary.ids.get(key)) is None:
            return Counter()
        written = self._stream[np.flatnonzero(self._keys == key_id), SPELLING]
        is_known = self._lexicon.has(self._glossary.entry[key_id], Trait.ACCEPTED)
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
        marks = self._lexicon.traits[entries] & EVERY_DIALECT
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


def _likeness(glossary: Glossary, keys: Array, context: Array) -> Array:
    """For each place: how much the tokens before it are like those before the cursor."""
    here = glossary.directions_of(context[::-1][: len(_SHARPNESS)])
    likeness = np.ones(len(keys), np.float32)
    for back, (direction, sharpness) in enumerate(zip(here, _SHARPNESS, strict=False), 1):
        likeness[back:] *= np.exp(sharpness * (glossary.directions @ direction - 0.5))[keys[:-back]]
    return likeness
