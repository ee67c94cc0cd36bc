"""The words that a writer vouches for: in lists, or in a model of their own."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from meant.check.vocabulary.morphology import stems
from meant_lm.model import Model
from meant_lm.tokens import fold

_ZIPF_OF_A_LISTED_WORD = 4.0


@lru_cache(maxsize=16)
def folded(words: frozenset[str]) -> dict[str, str]:
    return {fold(word): word for word in sorted(words)}


@dataclass(frozen=True)
class Accepted:
    model: Model
    listed: Mapping[str, str]
    """Keys and spellings. These win even against the context."""

    def is_listed(self, key: str) -> bool:
        return bool(self.listed) and any(stem in self.listed for stem in stems(key))

    def is_word(self, key: str) -> bool:
        return any(stem in words for words in self._all for stem in stems(key))

    def fix_for(self, key: str, rival: str | None) -> str | None:
        """A word of theirs that the key is more likely a slip for than for its rival."""
        reach = 1 if len(key) < 7 else 2
        near = extract(key, self._suggestible, scorer=OSA.distance, score_cutoff=reach)
        best = max((word for word, _, _ in near), key=lambda w: self._odds(key, w), default=None)
        if best is None or len(key) < 4:
            return None
        if rival and self._odds(key, fold(rival), listed=False) > self._odds(key, best):
            return None
        return self.listed.get(best) or self.model.own_words[best]

    @property
    def _all(self) -> Iterable[Mapping[str, str]]:
        return filter(None, (self.listed, self.model.own_words))

    @cached_property
    def _suggestible(self) -> list[str]:
        return [*self.listed, *self.model.own_words]

    def _odds(self, typed: str, meant: str, listed: bool = True) -> float:
        lexicon = self.model.lexicon
        zipf = _ZIPF_OF_A_LISTED_WORD if listed else lexicon.zipf(lexicon.find(meant.split())).min()
        return float(zipf) * math.log(10) - self.model.channel.cost(typed, meant)
