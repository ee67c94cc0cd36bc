"""The same word as each dialect spells it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from meant_lm.table import Array

DIALECTS = ("US", "GB", "CA", "AU")
ISE_OR_IZE = re.compile(r"(\w{4,})i([sz])((?:e|es|ed|ing|ers?|ations?|able)(?:'s)?)")
_ISE_AND_IZE = ("GB", "AU")


@dataclass(frozen=True)
class Variants:
    keys: list[str]
    places: dict[str, int]
    twin: Array
    """By key and dialect: the place of its spelling there, which may be its own."""
    family: Array
    """Equal for spellings of one word."""
    stems: frozenset[str]
    """Of the verbs that take either -ise or -ize."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Variants":
        keys, stems = (arrays[name].tobytes().decode().split() for name in ("keys", "stems"))
        places = dict(zip(keys, range(len(keys)), strict=True))
        return cls(keys, places, arrays["twin"], arrays["family"], frozenset(stems))

    def to_arrays(self) -> dict[str, Array]:
        lists = {"keys": self.keys, "stems": sorted(self.stems)}
        joined = {name: " ".join(words).encode() for name, words in lists.items()}
        packed = {name: np.frombuffer(text, np.uint8) for name, text in joined.items()}
        return packed | {"twin": self.twin, "family": self.family}

    def in_dialect(self, key: str, dialect: str) -> str | None:
        """The same word in one of DIALECTS, or None if this spelling is fine there."""
        if (place := self.places.get(key)) is not None:
            twin: str = self.keys[self.twin[place, DIALECTS.index(dialect)]]
        else:
            twin = key if dialect in _ISE_AND_IZE else self._with_ize(key) or key
        return None if twin == key else twin

    def are_variants(self, one: str, other: str) -> bool:
        return self._family_of(one) == self._family_of(other) and one != other

    def is_regular(self, key: str) -> bool:
        """Whether it is a regular form of a known verb in -ise or -ize, such as "discretising"."""
        return self._with_ize(key) is not None

    def _family_of(self, key: str) -> int | str:
        if "is" in key and key not in self.places:
            key = self._with_ize(key) or key
        return self.family.item(self.places[key]) if key in self.places else key

    def _with_ize(self, key: str) -> str | None:
        parts = ISE_OR_IZE.fullmatch(key)
        return f"{parts[1]}iz{parts[3]}" if parts and parts[1] in self.stems else None
