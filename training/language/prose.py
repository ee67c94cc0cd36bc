"""Prose as numbers, so that it is tokenised once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from meant_lm.lexicon import Lexicon
from meant_lm.table import Array
from meant_lm.tokens import Case, tokenize
from training import material


@dataclass(frozen=True)
class Tokenized:
    forms: Sequence[tuple[str, Case]]
    sources: Sequence[Sequence[Array]]
    """The documents of each, as places in `forms`."""

    @classmethod
    def of(cls, sources: Iterable[Iterable[Iterable[str]]]) -> "Tokenized":
        places: defaultdict[tuple[str, Case], int] = defaultdict(lambda: len(places))

        def numbered(paragraphs: Iterable[str]) -> Array:
            forms = ((key, case) for text in paragraphs for _, _, key, case in tokenize(text))
            return np.array(array("I", map(places.__getitem__, forms)))

        documents = [list(map(numbered, source)) for source in sources]
        return cls(list(places), documents)

    @classmethod
    def read(cls, train: Path) -> "Tokenized":
        """All but the held-out sources."""
        return cls.of(documents for _, documents in material.prose(train))

    @property
    def words(self) -> int:
        is_word = np.array([case != Case.NOT_A_WORD for _, case in self.forms])
        return sum(int(is_word[document].sum()) for source in self.sources for document in source)

    def streams(self, lexicon: Lexicon) -> list[Array]:
        """The token ids of each source."""
        tokens = lexicon.tokens(self.forms).astype(np.uint16)
        return [tokens[np.concatenate(documents)] for documents in self.sources]
