"""Keeps running prose, once."""

import re
from collections.abc import Iterable

CODE = "\ufffc"

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff¶§]")
_MATHS = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$|(?<![\w$])\$[^\s\d$][^$]{0,80}\$")
_BACKTICKS = re.compile(r"(?::[\w:]+:)?(`+)[^`']+\1(?!`)")
_ADJACENT_CODE = re.compile(f"{CODE}(?:{CODE}|\\(\\))+")
_WORD = re.compile(r"[A-Za-z][a-z]*(?:['’-][a-z]+)*")
_PLAIN_WORD = re.compile(r"(?<!\S)[(\"“‘']?[A-Za-z][a-z'’-]*[)\"”’.,;:?!]*(?!\S)")
_SENTENCE_BREAK = re.compile(r"(?<=[a-z)\ufffc]{2}[.?!]) (?=[A-Z])")
_NOT_PROSE = re.compile(
    r"[{};=]$|\ufffd|â€|Ã©|&[a-z]+;|\||\\[a-z]{3}|>>>|^[$#%] |^#\d+:|\b(?:BUG|DOC|ENH|MAINT|TST):"
    r"|(?i:copyright (?:\(c\)|©|\d)|©|all rights reserved|spdx-|licensed under|lorem ipsum"
    r"|without warrant|provided [\"“]as is|general public license as|software license, v)"
)
_LEAST_WORDS = 2
_LEAST_PLAIN_SHARE = 0.55
# Shorter sentences recur because they are idioms, longer ones because they were pasted.
_PASTED_SENTENCE_WORDS = 6


def clean(paragraph: str) -> str | None:
    """A paragraph on one line with its code and maths masked, or None if it is not prose."""
    text = " ".join(_INVISIBLE.sub("", paragraph).split())
    text = _BACKTICKS.sub(CODE, _MATHS.sub(CODE, text))
    text = _ADJACENT_CODE.sub(CODE, text)
    plain_words = len(_PLAIN_WORD.findall(text))
    if plain_words < max(_LEAST_WORDS, _LEAST_PLAIN_SHARE * (text.count(" ") + 1)):
        return None
    return None if _NOT_PROSE.search(text) else text


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


class Deduplicator:
    """Drops text that differs from earlier text only in its code, numbers or punctuation."""

    def __init__(self) -> None:
        self._paragraphs: set[int] = set()
        self._sentences: set[int] = set()

    def fresh(self, paragraphs: Iterable[str]) -> list[str]:
        kept = []
        for paragraph in paragraphs:
            sentences = _SENTENCE_BREAK.split(paragraph)
            words = [tuple(_PLAIN_WORD.findall(sentence)) for sentence in sentences]
            if not _is_new(hash(tuple(words)), self._paragraphs):
                continue
            new = [
                sentence
                for sentence, its_words in zip(sentences, words, strict=True)
                if len(its_words) < _PASTED_SENTENCE_WORDS
                or _is_new(hash(its_words), self._sentences)
            ]
            if new:
                kept.append(" ".join(new))
        return kept


def _is_new(key: int, seen: set[int]) -> bool:
    size = len(seen)
    seen.add(key)
    return len(seen) > size
