"""What a reader returns: the source in blocks, each with its mask and what the mask cannot say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from meant.prose.passage import Passage, Role, Span


class Region(NamedTuple):
    """The passages that start in `start:end` have this role. An inner region overrides an outer."""

    start: int
    end: int
    role: Role | None  # None where it follows from the layout: a paragraph follows a blank line.
    escape: Callable[[str], str] = str  # Writes a fix's new characters as this place needs them.


@dataclass(eq=False)
class Block:
    """A stretch of the source that no passage reaches out of. Offsets count from its start.

    A reader that returns the same object for an unchanged block pays for its passages only once.
    """

    text: str
    mask: str
    regions: Sequence[Region] = ()
    pinned: Sequence[Span] = ()  # Prose that a link, a table or a program depends on.
    link_words: frozenset[str] = frozenset()  # Phrases that are links wherever they stand.
    identifiers: frozenset[str] = frozenset()
    definitions: Sequence[Span] = ()
    # Filled in by `reader.read`.
    passages: list[Passage] | None = field(default=None, init=False, repr=False)
    directives: Sequence[tuple[str, int, str]] = field(default=(), init=False, repr=False)
