"""The open prose as numbers, so that it is tokenised once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from meant_lm.lexicon import Lexicon
from meant_lm.table import Array
from meant_lm.tokens import Case, tokenize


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

    def streams(self, lexicon: Lexicon) -> list[Array]:
        """The token ids of each source."""
        tokens = lexicon.tokens(self.forms).astype(np.uint16)
        return [tokens[np.concatenate(documents)] for documents in self.sources]
