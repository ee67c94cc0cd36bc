"""Sentences with a tag on each word: clean prose, terse comments and real corrections."""

import random
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from meant.prose import format_for, read
from meant_lm.reader.pieces import spell_out
from meant_lm.tokens import sentences, tokenize
from training.material import Correction, prose

_SHORTEST, _LONGEST = 3, 60
_PARAGRAPHS_PER_ROOT = 22


class Action(IntEnum):
    KEEP = 0
    REPLACE = 1
    DELETE = 2


class Word(NamedTuple):
    text: str
    """After a space, if it follows one."""
    action: Action = Action.KEEP
    fix: str = ""
    missing: str = ""
    """The word that is missing before it."""

    @property
    def key(self) -> str:
        return self.text.strip().lower()

    @property
    def is_right(self) -> bool:
        return not self.action and not self.missing


Sentence = list[Word]


def sentences_of(passages: Iterable[str]) -> Iterator[Sentence]:
    for text in passages:
        for tokens in sentences(tokenize(text)):
            if _SHORTEST <= len(tokens) <= _LONGEST:
                yield [Word(word) for word in spell_out(text, tokens)]


def clean_prose(folder: Path, chance: random.Random) -> Iterator[Sentence]:
    """A source counts by the root of its size, so that small ones are heard."""
    for _, documents in prose(folder):
        paragraphs = [paragraph for document in documents for paragraph in document]
        size = min(len(paragraphs), int(_PARAGRAPHS_PER_ROOT * len(paragraphs) ** 0.5))
        yield from sentences_of(chance.sample(paragraphs, size))


def comments(files: Iterable[Path]) -> Iterator[Sentence]:
    """Comments leave out articles and subjects, and are not wrong for it."""
    for path in files:
        yield from sentences_of(_passages(path.read_text("utf-8"), "python"))


def corrected(correction: Correction) -> Iterator[Sentence]:
    """The sentences that held a slip. Changes of style are made on both sides."""
    style = tuple(mend for mend in correction.mends if not correction.is_slip(mend))
    if style == correction.mends:
        return
    wrong, right = (
        list(sentences_of(_passages(correction.mended(mends), correction.language)))
        for mends in (style, correction.mends)
    )
    if len(wrong) == len(right):
        for tagged in map(_aligned, wrong, right):
            if 0 < sum(not word.is_right for word in tagged) <= 1 + len(tagged) // 5:
                yield tagged


def _passages(source: str, language: str) -> list[str]:
    format = format_for(language, None)
    assert format, language
    return [passage.text for passage in read(source, format).passages]


def _aligned(wrong: Sentence, right: Sentence) -> Sentence:
    tagged, meant = list(wrong), [word.key for word in right]
    matcher = SequenceMatcher(None, [word.key for word in wrong], meant, autojunk=False)
    for tag, low, high, meant_low, meant_high in matcher.get_opcodes():
        if tag == "insert" and low < len(tagged):
            tagged[low] = tagged[low]._replace(missing=meant[meant_low])
        elif tag != "equal":
            fixes = iter(meant[meant_low:meant_high])
            for place in range(low, high):
                fix = next(fixes, "")
                tagged[place] = Word(
                    wrong[place].text, Action.REPLACE if fix else Action.DELETE, fix
                )
    return tagged
