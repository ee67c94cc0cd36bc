"""Cuts a block's mask into passages, and gives each its role."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

from meant.prose.block import Block, Cut, Region
from meant.prose.directives import find_directives
from meant.prose.layout import INVISIBLE, Layout
from meant.prose.licences import is_licence
from meant.prose.mask import BREAK, MARKUP, OPAQUE, TAIL, merged
from meant.prose.memo import Memo
from meant.prose.passage import Passage, Role, Span
from meant.prose.rules import Rule, apply_rules

_STRETCH = re.compile(rf"[^\s{INVISIBLE}{TAIL}][^{BREAK}]*")
_LETTER = re.compile(r"[^\W\d_]")
_ENDS_SENTENCE = re.compile(r"[.!?:][\"'”’)\]]*+(?: |\Z)")
_LOOK_BACK = 200
_BLANK_LINE = re.compile(r"\n[ \t]*+\n[ \t]*+\Z")
_NO_REGION = Region(0, 0, None)
_SHOWS_NOTHING = re.compile(
    r"(?>(?:[\W_]|(?<=[</])(?:[abip]|h\d|em|span|strong)\b[^<>]*+|(?<=\\)label\{[^{}]*+)*)"
)

# In any format.
_SIC = rf"[\[({MARKUP}]++sic!?[\]){MARKUP}]++"
_CONVENTIONS = (
    Rule(
        "sic", OPAQUE, rf"(?<![\w'’-])\w++(?>(?:['’-]\w++)*)(?=[\"'”’{MARKUP}]{{0,20}}?\s*+{_SIC})"
    ),
    Rule("sic", MARKUP, rf"(?<=[^\[({MARKUP}]) ?{_SIC}"),
)
# A hyphen takes in the line end after it, except in "pre- and post-war".
_LINE_END_HYPHEN = re.compile(r"-(?<=[^\W\d_]-)[ \t]*+\n\s*+(?=[a-z])(?!(?:and|or|nor|to)\b)")


def cutter() -> Callable[[Block], Cut]:
    """The function to call for each new block of one document."""
    layout_of = _layouts.start_read()

    def cut(block: Block) -> Cut:
        passages = list(_passages(block, layout_of))
        for previous, passage in pairwise(passages):
            if _lacks_capital(passage) and carries_on(previous, passage, block.text):
                passage.role = Role.FRAGMENT
        directives = find_directives(block.text, block.mask)
        return Cut(
            len(block.mask),
            (0, passages),
            directives,
            may_carry_on=bool(passages) and _lacks_capital(passages[0]),
            is_notable=any((directives, block.identifiers, block.definitions, block.link_words)),
        )

    return cut


def carries_on(previous: Passage, paragraph: Passage, text: str) -> bool:
    """Whether a paragraph may be the rest of a sentence that a display, list or code broke off."""
    is_finished = previous.role is Role.HEADING or (
        previous.role is Role.PARAGRAPH and previous.text.rstrip("\"'”’)]")[-1:] in ".!?"
    )
    return not (is_finished and _SHOWS_NOTHING.fullmatch(text, previous.end, paragraph.start))


def _lacks_capital(passage: Passage) -> bool:
    return passage.role is Role.PARAGRAPH and passage.text[0].islower()


def _passages(block: Block, layout_of: Callable[[str], Layout | None]) -> Iterator[Passage]:
    ahead = sorted(block.regions, key=lambda region: (region.start, -region.end))[::-1]
    around: list[Region] = []
    pinned = merged(block.pinned)
    role = None
    for stretch in _STRETCH.finditer(block.mask):
        if not (layout := layout_of(stretch[0])):
            continue
        start = stretch.start()
        end = start + len(layout.mask)
        while ahead and ahead[-1].start <= start:
            around.append(ahead.pop())
        while around and around[-1].end <= start:
            around.pop()
        region = around[-1] if around else _NO_REGION
        role = region.role or _role_by_layout(block, start, role is Role.HEADING)
        if role is Role.PARAGRAPH and not _ENDS_SENTENCE.search(layout.text):
            role = Role.FRAGMENT
        own_pins = _within(pinned, start, end) if pinned else ()
        yield Passage(layout.text, start, end, layout, role, region.escape, own_pins)


def _role_by_layout(block: Block, start: int, follows_heading: bool) -> Role:
    low = max(start - _LOOK_BACK, 0)
    before = block.text[low : low + len(block.mask[low:start].rstrip(MARKUP))]
    is_first = low == 0 and not before.strip()
    starts_line = before.rstrip(" \t").endswith("\n")
    is_set_off = is_first or (follows_heading and starts_line) or _BLANK_LINE.search(before)
    return Role.PARAGRAPH if is_set_off else Role.FRAGMENT


def _within(spans: tuple[Span, ...], start: int, end: int) -> tuple[Span, ...]:
    first = last = bisect_right(spans, start, key=lambda span: span[1])
    while last < len(spans) and spans[last][0] < end:
        last += 1
    return tuple((low - start, high - start) for low, high in spans[first:last])


def _layout(stretch: str) -> Layout | None:
    """None if there is no word to check. Closing markup stays, so a cursor after it is found."""
    stretch = apply_rules(_CONVENTIONS, stretch)
    if not _LETTER.search(stretch) or is_licence(stretch):
        return None
    stretch = _LINE_END_HYPHEN.sub(lambda hyphen: "-".ljust(len(hyphen[0]), TAIL), stretch)
    layout = Layout.of(stretch.rstrip())
    if layout.text.endswith(" "):  # A space before invisible markup.
        layout = Layout.of(layout.mask[: layout.origin(len(layout.text) - 1)[0]])
    return layout


_layouts = Memo(_layout)
