"""Painting by regular expressions, for syntax that does not nest.

A rule paints what its pattern matches, except for the pattern's groups, which stay as they are.
Patterns must fail in linear time: a run between two delimiters excludes the opening one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from meant.prose.mask import BREAK, Painter

_PASSAGE = re.compile(f"[^{BREAK}]+")


@dataclass(frozen=True)
class Rule:
    clue: str  # Part of every match. Most passages lack it, which spares compiling and searching.
    colour: str
    pattern: str

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.MULTILINE)

    def apply(self, text: str) -> str:
        return self._regex.sub(self._paint, text)

    def _paint(self, match: re.Match[str]) -> str:
        if match.lastindex is None:
            return self.colour * len(match[0])
        painter = Painter(match[0])
        for group in range(1, self._regex.groups + 1):
            if match[group]:
                painter.paint(self.colour, match.start(group) - match.start())
                painter.write(match[group])
        return painter.finish(self.colour)


def apply_rules(rules: Iterable[Rule], text: str) -> str:
    """Apply the rules in order, so an earlier one hides its matches from a later one."""
    for rule in rules:
        if rule.clue in text:
            text = rule.apply(text)
    return text


def apply_within_passages(rules: Iterable[Rule], text: str) -> str:
    """Like `apply_rules`, but an unclosed delimiter cannot reach into the next passage."""
    return _PASSAGE.sub(lambda passage: apply_rules(rules, passage[0]), text)


def emphasis(mark: str, colour: str, *, keep_text: bool = True) -> Rule:
    """The rule for text between two marks that stand outside words, like *this*."""
    whole, char = re.escape(mark), re.escape(mark[0])
    text = rf"[^\s{char}][^{char}]*+"
    inside = f"({text})" if keep_text else text
    return Rule(mark, colour, rf"(?<![^\W_]|{char}){whole}{inside}(?<!\s){whole}(?![^\W_])")


def names(text: str) -> frozenset[str]:
    """A set, written as names with spaces between them."""
    return frozenset(text.split())


def spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text)]
