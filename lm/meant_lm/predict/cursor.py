"""What lies just before the cursor: the context, and the start of a word."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from meant_lm.lexicon import KEY_BYTES
from meant_lm.table import Array
from meant_lm.tokens import START, Case, Token, case_of, fold, tokenize

_TAIL = 100
_CONTEXT = 4
_LETTERS = "abcdefghijklmnopqrstuvwxyz'"
_SHORTEST_FORGIVEN = 3
_LAST_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+(?:['’][^\W\d_]*)*$|(?<=['’])[^\W\d_]+$")
_BEFORE_A_WORD = re.compile(r"(?:^|[\s—–]|\w--?|…|\.\.\.)[(\[\"'“‘*_]*$")
_UNFINISHED_MARKUP = re.compile(r"(?:\$[^\s\d$][^$]{0,60}|\]\([^)]*|<\w[^>]{0,60})$")


@dataclass(frozen=True)
class Cursor:
    context: tuple[tuple[str, Case], ...]
    """The last few tokens of the sentence so far."""
    typed: str
    """As much of the word as there is."""

    @classmethod
    def at(cls, text: str, index: int) -> "Cursor | None":
        """None where no word goes: in an address or identifier, or hard against punctuation."""
        tail = text[max(0, index - _TAIL) : index]
        typed = word[0] if (word := _LAST_WORD.search(tail)) else ""
        head = tail[: len(tail) - len(typed)]
        is_unfinished = text.count("`", 0, index) % 2 or _UNFINISHED_MARKUP.search(head)
        if is_unfinished or not _BEFORE_A_WORD.search(head):
            return None
        # Any word will do to see how this place is read; a capital lets a sentence begin.
        rest = text[index : index + _TAIL].partition(" ")[0] if typed else ""
        tokens = tokenize(f"{head}{typed}x{rest}" if typed else f"{head}X")
        *before, here = (token for token in tokens if token.start <= len(head))
        if here.start < len(head) or here.case == Case.NOT_A_WORD:
            return None
        return cls(_context(before), typed)

    def after(self, word: str) -> "Cursor":
        """Once this word and a space are written."""
        return Cursor((*self.context, (fold(word), case_of(word)))[-_CONTEXT:], "")

    @property
    def prefix(self) -> str:
        return fold(self.typed)

    @property
    def has_own_capital(self) -> bool:
        """One that the start of a sentence does not explain."""
        return self.typed[:1].isupper() and not self.opens_sentence

    @property
    def opens_sentence(self) -> bool:
        return [key for key, _ in self.context if key not in "\"'(["] == [START]


def _context(tokens: list[Token]) -> tuple[tuple[str, Case], ...]:
    opening = max(place for place, token in enumerate(tokens) if token.key == START)
    return tuple((token.key, token.case) for token in tokens[opening:][-_CONTEXT:])


def one_typo_from(prefix: str) -> set[str]:
    """The other prefixes that this one may be a slip for."""
    if len(prefix) < _SHORTEST_FORGIVEN:
        return set()
    halves = [(prefix[:cut], prefix[cut:]) for cut in range(len(prefix))]
    return {
        *(left + right[1:] for left, right in halves),
        *(left + right[1::-1] + right[2:] for left, right in halves),
        *(left + letter + right for left, right in halves for letter in _LETTERS),
        *(left + letter + right[1:] for left, right in halves[:-1] for letter in _LETTERS),
    } - {prefix}


class Index:
    """Finds keys by how they start."""

    def __init__(self, keys: Array, places: Array | None = None) -> None:
        order = np.argsort(keys, kind="stable")
        self._sorted, self._order = keys[order], order if places is None else places[order]

    @classmethod
    def of(cls, keys: Collection[str]) -> "Index":
        return cls(as_bytes(keys))

    def extended(self, keys: Collection[str]) -> "Index":
        """Quick, since sorting finds most of the keys in order."""
        places = np.arange(len(keys)) + len(self._order)
        return Index(np.append(self._sorted, as_bytes(keys)), np.append(self._order, places))

    def starting_with(self, prefixes: Array) -> Array:
        """The places of the keys. `prefixes` is from `as_bytes`."""
        low = self._sorted.searchsorted(prefixes)
        high = self._sorted.searchsorted(np.strings.add(prefixes, b"\xff").astype(prefixes.dtype))
        found = low < high
        runs = [self._order[run] for run in map(slice, low[found].tolist(), high[found].tolist())]
        return runs[0] if len(runs) == 1 else np.unique(np.concatenate([self._order[:0], *runs]))


def as_bytes(keys: Collection[str]) -> Array:
    return np.array([key.encode(errors="replace") for key in keys], f"S{KEY_BYTES}")


def best(places: Array, scores: Array, most: int) -> Array:
    """Those with the highest scores, in no order."""
    return places if len(places) <= most else places[np.argpartition(scores, -most)[-most:]]
