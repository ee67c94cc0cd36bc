"""What a parser or lexer finds in one chunk of a source file."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from meant.prose.passage import Span

MOST_SECONDS = 1.0  # Of CPU. Real code takes a few hundredths of it in the longest chunk.


class Sort(Enum):
    """Where two literals start together, the earlier sort wins."""

    DESCRIPTION = auto()
    """A string that its key declares to be for people."""
    DATA = auto()
    """Never read, however much of it looks like a comment or a sentence."""
    DOCSTRING = auto()
    COMMENT = auto()
    ATTRIBUTE = auto()
    """Of JSX, where escapes are entities."""
    STRING = auto()
    TEMPLATE = auto()
    TEXT = auto()
    """Between the tags of JSX, with one character of the tag on either side."""


class Literal(NamedTuple):
    """A stretch that is not code, with its delimiters."""

    start: int
    end: int
    sort: Sort
    is_doubtful: bool = False  # It reads like a comment, but a program may depend on it.


@dataclass(frozen=True)
class Scan:
    literals: Sequence[Literal]  # In order, and apart.
    definitions: Sequence[Span] = ()
    is_open: bool = False  # The chunk ends inside a literal.
    is_lost: bool = False  # It made no sense, so it may.


class Scanner(Protocol):
    @property
    def window(self) -> int:
        """How many characters it scans in about three milliseconds."""

    @property
    def needs_headers(self) -> bool: ...

    def scan(self, chunk: str, headers: str, open_headers: str) -> Scan:
        """The headers are the lines that open the blocks around the chunk's start and its end.

        They are empty only at the start and the end of a file.
        """
