"""Which words may be offered to this writer, and how they would write them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from meant_lm.lexicon import UNLISTED, Trait
from meant_lm.model import Model
from meant_lm.predict.cursor import Cursor, Index
from meant_lm.predict.slips import GRAMMAR_ZIPF, meant_by
from meant_lm.table import Array
from meant_lm.tokens import START, Case, case_of, fold
from meant_lm.variants import DIALECTS

_IN_DICTIONARIES = 70
_PROPOSED = 10
_REMEMBERED = 4_096
_USES_OF_A_HABIT = 3
_SHARE_OF_A_NAME = 0.25


@dataclass(frozen=True)
class Writer:
    """What their lists and settings say."""

    accepted: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()
    dialect: str = "any"

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {fold(word): word for word in sorted(self.accepted)}

    @cached_property
    def keys(self) -> list[str]:
        return list(self.spellings)

    @cached_property
    def index(self) -> Index:
        return Index.of(self.keys)

    @cached_property
    def forbidden_keys(self) -> frozenset[str]:
        return frozenset(map(fold, self.forbidden))

    def propose(self, prefixes: Array | None) -> list[str]:
        """A list says nothing of what is likely, so it waits for a letter."""
        if prefixes is None:
            return []
        return [self.keys[place] for place in self.index.starting_with(prefixes)[:_PROPOSED]]

    def dialects(self, marks: Array) -> tuple[str, ...]:
        """The one that is set, or else those that best explain the marked words of a document."""
        if self.dialect != "any":
            return (self.dialect,)
        votes = {dialect: np.count_nonzero(marks & Trait[dialect]) for dialect in DIALECTS}
        return tuple(each for each in votes if votes[each] == max(votes.values()) > 0)


class Speller:
    def __init__(self, model: Model) -> None:
        self._model, self._lexicon = model, model.lexicon
        self._meant_by = lru_cache(_REMEMBERED)(partial(meant_by, model))

    def is_sound(self, spelling: str, entry: int, uses: int) -> bool:
        """Neither offensive nor a likely misspelling, given how often the writer has used it."""
        lexicon, key = self._lexicon, fold(spelling)
        if lexicon.has(entry, Trait.OFFENSIVE | Trait.MISSPELLING):
            return False
        if key.endswith("'s"):
            return self.is_sound(spelling[:-2], lexicon.find([key[:-2]])[0], uses)
        if lexicon.has(entry, Trait.ACCEPTED) or self._is_term(key):
            return True
        return not self._meant_by(spelling, uses >= _USES_OF_A_HABIT)

    def spelling(self, key: str, entry: int, spellings: Counter[str]) -> str:
        """Inside a sentence. A common word seen once with a capital was probably in a heading."""
        usual = key if entry == UNLISTED else self._lexicon.spelling(entry)
        if not spellings:
            return usual
        [(commonest, uses)] = spellings.most_common(1)
        is_common = usual == key and self._lexicon.has(entry, Trait.SUGGESTED)
        if is_common and (key in spellings or (uses == 1 and case_of(commonest) == Case.TITLE)):
            return key
        return commonest

    def continues_name(
        self, key: str, share: float, cursor: Cursor, spellings: Counter[str]
    ) -> bool:
        """As "States" does after "United". The n-grams know no capitals."""
        previous, case = cursor.context[-1]
        if cursor.typed or case != Case.TITLE or cursor.context[-2][0] == START:
            return False
        before, entry = self._lexicon.find([previous, key])
        if self._lexicon.zipf(entry) >= GRAMMAR_ZIPF:
            return False
        is_common = (
            self._lexicon.has(before, Trait.SUGGESTED) and self._lexicon.case[before] == Case.LOWER
        )
        return key.capitalize() in spellings or bool(is_common and share >= _SHARE_OF_A_NAME)

    def in_dialects(self, key: str, dialects: Sequence[str]) -> str:
        """The spelling that suits most of them."""
        respell = self._model.variants.in_dialect
        twins = filter(None, (respell(key, dialect) for dialect in dialects))
        return min((key, *twins), key=lambda word: sum(bool(respell(word, d)) for d in dialects))

    def is_word(self, typed: str) -> bool:
        """As "tea" and "Mark" are, and "wh" and "nece" are not."""
        lexicon, key = self._lexicon, fold(typed)
        [entry] = lexicon.find([key])
        if len(key) == 1:
            return key in "ai"
        is_listed = lexicon.has(entry, Trait.SUGGESTED) or lexicon.level[entry] <= _IN_DICTIONARIES
        is_cut_short = typed.islower() and lexicon.case[entry] != Case.LOWER and len(key) <= 3
        return bool(is_listed and not is_cut_short) or self._is_term(key)

    def _is_term(self, key: str) -> bool:
        return key in self._model.own_words or bool(self._model.terms.has([key])[0])


def as_typed(spelling: str, cursor: Cursor, apostrophe: str) -> str:
    """With the capitals that the sentence and the typed letters call for."""
    typed = cursor.typed
    if "'" not in typed:
        spelling = spelling.replace("'", "’" if "’" in typed else apostrophe)
    is_shouting = len(typed) > 1 and typed.isupper()
    if is_shouting and not spelling.startswith(typed):
        return spelling.upper()
    wants_capital = typed[0].isupper() if typed else cursor.opens_sentence
    if wants_capital and spelling.islower():
        return spelling[0].upper() + spelling[1:]
    return spelling
