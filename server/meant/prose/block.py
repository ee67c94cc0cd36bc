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


@dataclass(eq=False, slots=True)
class Cut:
    """What a block's mask has given, kept for the next read."""

    length: int
    placed: tuple[int, list[Passage]]  # The block's last offset, and its passages there.
    directives: Sequence[tuple[str, int, str]]
    may_carry_on: bool  # It starts with a paragraph that has no capital.
    is_notable: bool  # It holds directives or names.

    def moved_to(self, offset: int) -> list[Passage]:
        last_offset, passages = self.placed
        by, moved = offset - last_offset, []
        for p in passages:  # Most blocks have one, for which a comprehension is slower.
            moved.append(
                Passage(p.text, p.start + by, p.end + by, p.layout, p.role, p.escape, p.pinned)
            )
        self.placed = offset, moved
        return moved


@dataclass(eq=False, slots=True)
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
    # If it ends inside a construct: how long the block may grow in search of the construct's end.
    reach: int = 0
    cut: Cut | None = field(default=None, init=False, repr=False)  # Kept here by `reader.read`.

    def regions_at(self, offset: int) -> list[Region]:
        """The regions, for a larger block in which this one starts at `offset`."""
        return [r._replace(start=offset + r.start, end=offset + r.end) for r in self.regions]
