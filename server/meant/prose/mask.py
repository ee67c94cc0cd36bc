"""Masks: what every reader returns.

A mask is the source with all that is not prose painted over by the control characters below. It
is exactly as long as the source, so an index into a mask is an offset in the source, and one
reader can hand any slice to another. Line leaders (`> `, `# `) are painted as spaces.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

OPAQUE = "\x01"  # A run stands for one word that we cannot read: code, maths, a citation.
MARKUP = "\x02"  # Invisible, also inside a word.
COMMENT = "\x03"  # Invisible like markup, and the only place where a directive counts.
TAIL = "\x04"  # The rest of the source of the character before it: "&eacute;" is "é" and 7 tails.
BREAK = "\x1d"  # Between passages. Python counts it as white space.

MAX_NESTING = 100

# A lone backslash has to stay beside its line end, and LaTeX's two beside each other.
_CONTINUED_LINE = re.compile(r"\\(?<!\\\\)\r\n")


class UnreadableError(ValueError):
    """The source cannot be read in its format. The message says why, and quotes none of it."""


class TooComplexError(UnreadableError):
    """The document is nested more deeply than a person would write."""


@dataclass(frozen=True)
class ReadOptions:
    # The author's own LaTeX macros and environments that hold no prose.
    latex_macros: frozenset[str] = frozenset()
    latex_environments: frozenset[str] = frozenset()
    strings: bool = True  # Read the strings of a program that are sentences for people.
    identifiers: bool = True  # Find the names that a program defines.
    is_test: bool = False  # Its strings are mostly made-up data.
    ignore: Callable[[str], Iterable[tuple[int, int]]] | None = None  # Spans that are no prose.


def merged(spans: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """The same offsets, as sorted and disjoint spans."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return tuple(joined)


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise TooComplexError(f"the markup is nested more than {MAX_NESTING} levels deep")


def blank_mask(source: str) -> str:
    """The mask that readers start from: every line ends in "\\n", and nothing is painted."""
    if "\r" in source:
        source = _CONTINUED_LINE.sub(r" \\\n", source).replace("\r\n", " \n").replace("\r", "\n")
    for control in (OPAQUE, MARKUP, COMMENT, TAIL, BREAK, "\0", "\f", "\v"):
        source = source.replace(control, " ")
    return f"\n{source[1:]}" if source.startswith("\ufeff") else source


def spelled(characters: str, width: int) -> str:
    """The mask that shows `characters` for a longer piece of source, as "é" for "&eacute;"."""
    return " " * width if characters.isspace() else characters.ljust(width, TAIL)


_BLANK_LINE = re.compile(r"\n[ \t]*+(?=\n)")


def break_paragraphs(text: str) -> str:
    """End a passage at each blank line."""
    return _BLANK_LINE.sub(lambda blank: BREAK * len(blank[0]), text)


class Painter:
    """Builds a mask from left to right. Asking for an end that has been passed does nothing."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self._parts: list[str] = []

    def keep(self, end: int) -> None:
        self.write(self.text[self.position : end])

    def paint(self, colour: str, end: int) -> None:
        self.write(colour * (min(end, len(self.text)) - self.position))

    def spell(self, characters: str, end: int) -> None:
        self.write(spelled(characters, end - self.position))

    def write(self, mask: str) -> None:
        self._parts.append(mask)
        self.position += len(mask)

    def finish(self, colour: str | None = None) -> str:
        """The mask, with the rest of the text kept or painted."""
        if colour is None:
            self.keep(len(self.text))
        else:
            self.paint(colour, len(self.text))
        return "".join(self._parts)
