"""The built-in model, and a user's own beside it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from meant_lm.channel import Channel
from meant_lm.characters import Characters
from meant_lm.lexicon import Lexicon, Trait
from meant_lm.nearby import Nearby
from meant_lm.network import Network
from meant_lm.ngrams import Ngrams
from meant_lm.own import OwnModel
from meant_lm.table import ModelError, Table, read_table
from meant_lm.terms import Terms
from meant_lm.variants import Variants

__all__ = ["BUILT_IN", "Model", "ModelError"]

BUILT_IN = Path(__file__).with_name("data")
_PARTS = ("lexicon", "spelling", "ngrams", "general", "network", "terms", "variants")
_ZIPF_OF_A_COMMON_WORD = 3.0
_USES_OF_AN_OWN_WORD = 3


@dataclass(frozen=True, eq=False)
class Model:
    tables: dict[str, Table] = field(repr=False)
    own: OwnModel | None = field(repr=False)

    @classmethod
    def load(cls, own: Path | None = None, folder: Path = BUILT_IN) -> "Model":
        tables = {part: read_table(folder / f"{part}.table") for part in _PARTS}
        return cls(tables, OwnModel.load(own) if own else None)

    @property
    def is_blended(self) -> bool:
        return self.own is not None

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever an answer could."""
        checksums = [table.checksum for table in self.tables.values()]
        return str([*checksums, self.own and self.own.checksum])

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.from_table(self.tables["lexicon"])

    @cached_property
    def terms(self) -> Terms:
        return Terms(**self.tables["terms"].arrays)

    @cached_property
    def variants(self) -> Variants:
        return Variants.from_arrays(self.tables["variants"].arrays)

    @cached_property
    def channel(self) -> Channel:
        return Channel(**self.tables["spelling"].about)

    @cached_property
    def characters(self) -> Characters:
        arrays = self.tables["spelling"].arrays
        return Characters(*(Ngrams.from_arrays(arrays, way) for way in ("forward.", "backward.")))

    @cached_property
    def nearby(self) -> Nearby:
        return Nearby(self.lexicon, self.channel)

    @cached_property
    def common_words(self) -> dict[str, int]:
        """Their entries, for look-ups that cannot be batched."""
        lexicon = self.lexicon
        entries = lexicon.suggestion[lexicon.zipf(lexicon.suggestion) >= _ZIPF_OF_A_COMMON_WORD]
        return dict(zip(lexicon.keys(entries), entries.tolist(), strict=True))

    @cached_property
    def ngrams(self) -> Ngrams:
        """Up to 5-grams of the corpus, with counts."""
        return Ngrams.from_arrays(self.tables["ngrams"].arrays)

    @cached_property
    def corpus_size(self) -> float:
        """In tokens."""
        return float(self.ngrams.counts(np.arange(self.ngrams.levels[1])).sum())

    @cached_property
    def general(self) -> Ngrams:
        """Up to 4-grams of science and general English. What only speech has counts as zero."""
        return Ngrams.from_arrays(self.tables["general"].arrays)

    @cached_property
    def network(self) -> Network:
        return Network(**self.tables["network"].arrays)

    @cached_property
    def own_words(self) -> dict[str, str]:
        """Keys and spellings of the words that the user's model adds to the lexicon."""
        if self.own is None:
            return {}
        keys, tokens = list(self.own.ids), np.array(list(self.own.ids.values()))
        listed = self.lexicon.has(self.lexicon.find(keys), Trait.ACCEPTED | Trait.MISSPELLING)
        new = np.flatnonzero(~listed & (self.own.ngrams.counts(tokens) >= _USES_OF_AN_OWN_WORD))
        return {keys[n]: self.own.spellings[tokens[n]] for n in new if keys[n][0].isalpha()}

    def describe(self) -> dict[str, str]:
        everything = slice(None)
        return {
            "corpus": f"{self.tables['ngrams'].about['words']:,} words",
            "n-grams": f"{len(self.ngrams.token):,}, up to {self.ngrams.order} tokens long",
            "general n-grams": f"{len(self.general.token):,}",
            "accepted words": f"{self.lexicon.has(everything, Trait.ACCEPTED).sum():,}",
            "suggested words": f"{len(self.lexicon.suggestion):,}",
            "licence": "CC BY-SA 4.0",
            "folder": str(BUILT_IN),
            "own model": f"{len(self.own.ngrams.token):,} n-grams" if self.own else "none",
        }
