"""Words of science and other fields that edited prose uses and the lexicon does not accept."""

from collections.abc import Sequence
from dataclasses import dataclass

from meant_lm.lexicon import find
from meant_lm.table import Array

KEY_BYTES = 22


@dataclass(frozen=True)
class Terms:
    """Each array but `key` ends with a zero for UNLISTED. Counts stop at 255."""

    key: Array
    sources: Array
    documents: Array
    is_name: Array
    """Whether it mostly has a capital."""

    def find(self, keys: Sequence[str]) -> Array:
        return find(self.key, keys)

    def has(self, keys: Sequence[str]) -> Array:
        return self.documents[self.find(keys)].astype(bool)
