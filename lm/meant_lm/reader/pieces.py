"""A sentence as the reader takes it in. Training and checking share this."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from meant_lm.tokens import CODE, NUMBER, Token

OPENING, PADDING, CLOSING = range(3)
ENDINGS = ("'s", "s", "ed", "ing", "ly", "")
"""The reader names a fix by its first piece and its ending, since a long word has many pieces."""
_LONGEST_NUMBER = 4


def spell_out(text: str, tokens: Iterable[Token]) -> list[str]:
    """Each token as it is written, after a space if it follows one."""
    words, previous_end = [], -1
    for start, end, key, _ in tokens:
        if key == CODE:
            word = "X"
        elif key == NUMBER and end - start > _LONGEST_NUMBER:
            word = "100"
        else:
            word = text[start:end].translate(_STRAIGHT)
        words.append(word if start == previous_end else f" {word}")
        previous_end = end
    return words


def ending_of(word: str) -> int:
    return next(number for number, ending in enumerate(ENDINGS) if word.endswith(ending))


class Pieces:
    def __init__(self, definition: str) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(definition).compile()
        self.of = lru_cache(maxsize=1 << 15)(self._cut)
        self.name = lru_cache(maxsize=1 << 14)(self._name)

    def _cut(self, word: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(word, add_special_tokens=False).ids)

    def first(self, key: str) -> int:
        """The piece by which the reader names a fix."""
        return self.of(key if key == "-" else f" {key}")[0]

    def _name(self, key: str) -> tuple[int, int, bool]:
        """A fix's first piece, its ending, and whether it is long enough to need the ending."""
        return self.first(key), ending_of(key), len(self.of(f" {key}")) > 1

    def key(self, piece: int) -> str:
        return str(self._tokenizer.decode([piece])).strip()

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The pieces of a sentence, and where each word starts among them."""
        pieces, starts = [OPENING], []
        for word in words:
            starts.append(len(pieces))
            pieces += self.of(word)
        return [*pieces, CLOSING], starts


_STRAIGHT = str.maketrans("’ʼ‘“”", "'''\"\"")
