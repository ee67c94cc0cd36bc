"""What reading a document gives: passages of plain text that map back to the source."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from meant.prose.layout import Layout
from meant.prose.mask import MARKUP, TAIL
from meant.prose.rewrite import rewrite
from meant.prose.safety import keeps_markup, touches_any

Span = tuple[int, int]

_LONGEST_LINK = 100
_BROKEN_WORD = re.compile(rf"(?<![^\W\d_])([^\W\d_]++)(-{TAIL}++)(?=([^\W\d_]++))")
_LONGEST_ENDING = 4


class Role(IntEnum):
    PARAGRAPH = auto()
    """Running prose, which begins with a sentence."""
    HEADING = auto()
    FRAGMENT = auto()
    """A list item, cell, caption or field, or a paragraph that carries on after a display."""
    COMMENT = auto()
    STRING = auto()
    """Text that a program holds as data."""


# Never changed, but not frozen: that would triple the cost of moving them all after each edit.
@dataclass(slots=True, unsafe_hash=True)
class Passage:
    """A paragraph, heading, cell, list item or comment block.

    `text` is what a reader sees: each run of white space is one space, and each piece of inline
    code, maths or the like is one U+FFFC. `start` and `end` are offsets in the source.
    """

    text: str
    start: int
    end: int
    layout: Layout = field(repr=False)
    role: Role = Role.FRAGMENT
    escape: Callable[[str], str] = field(default=str, repr=False, compare=False)
    pinned: tuple[Span, ...] = ()  # What a link or a layout depends on, counted from `start`.

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The range of the source behind `text[start:end]`."""
        origin = self.layout.origin
        if start < end:
            return self.start + origin(start)[0], self.start + origin(end - 1)[1]
        follows_word = start > 0 and (start == len(self.text) or self.text[start - 1] != " ")
        offset = self.start + (origin(start - 1)[1] if follows_word else origin(start)[0])
        return offset, offset

    def rewrite(self, source: str, start: int, end: int, replacement: str) -> str:
        """New source for `span(start, end)`, so that `text[start:end]` reads `replacement`.

        Markup, placeholders, line ends and comment leaders in the range are kept, and new
        characters are escaped as the passage's place needs.
        """
        low, high = self.span(start, end)
        if source[low:high] == self.text[start:end] and self.escape(replacement) == replacement:
            return replacement
        return rewrite(self.layout, source, self.start, start, end, replacement, self.escape)

    def unhyphenated(self, is_word: Callable[[str], bool]) -> "Passage":
        """The passage with "equip-ment" whole, if a line ends there, but "well-known" as it is.

        Only a dictionary can tell the two apart. `is_word` is asked about lower-case words.
        """

        def mend(broken: re.Match[str]) -> str:
            left, hyphen, right = broken.groups()
            # Unless both halves are words, it is one word with a typo. Short words end long ones.
            is_compound = is_word(right) and (is_word(left.lower()) or len(right) > _LONGEST_ENDING)
            is_whole = is_word((left + right).lower()) or not is_compound
            return left + MARKUP * len(hyphen) if is_whole else broken[0]

        layout = Layout.of(_BROKEN_WORD.sub(mend, self.layout.mask))
        return replace(self, text=layout.text, layout=layout)


@dataclass(frozen=True)
class Prose:
    source: str
    passages: tuple[Passage, ...]
    words: frozenset[str] = frozenset()  # Accepted by directives.
    identifiers: frozenset[str] = frozenset()  # A source file's own names.
    silenced: tuple[tuple[int, int], ...] = ()  # Sorted, disjoint ranges that directives turn off.
    is_source_code: bool = False
    definitions: tuple[Span, ...] = ()  # Of the names that a source file defines.
    link_words: frozenset[str] = frozenset()  # Phrases that are links wherever they stand.

    def is_safe_to_change(self, passage: Passage, start: int, end: int, new: str) -> bool:
        """Whether `new` can replace `source[start:end]` unseen, and break no build or link."""
        low, high = start - passage.start, end - passage.start
        if passage.role in (Role.HEADING, Role.STRING):  # Other files may depend on them.
            return False
        if any(first <= high and low <= last for first, last in passage.pinned):
            return False
        before = self.source[max(start - _LONGEST_LINK, 0) : start]
        after = self.source[end : end + _LONGEST_LINK]
        for changed in (self.source[start:end], new):
            if touches_any(self.link_words, before, changed, after):
                return False
        return keeps_markup(self.source, start, end, passage.layout.mask[low:high], new)

    def locate(self, offset: int) -> tuple[Passage, int] | None:
        """A cursor's passage and its index in the text; None in code, maths and markup.

        After trailing spaces, the passage is a copy that ends in one space.
        """
        number = bisect_right(self.passages, offset, key=lambda passage: passage.start) - 1
        if number < 0:
            return None
        passage = self.passages[number]
        if offset <= passage.end:
            index = passage.layout.index_at(offset - passage.start)
            return None if index is None else (passage, index)
        spaces = self.source[passage.end : offset]
        if spaces.strip(" \t"):
            return None
        layout = Layout.of(passage.layout.mask + spaces)
        return replace(passage, text=layout.text, end=offset, layout=layout), len(layout.text)
