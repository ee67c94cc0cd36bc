"""Source to prose: ask the format's reader for blocks, and cut their masks into passages."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module

from meant.prose.block import Block, Cut
from meant.prose.cutting import carries_on, cutter
from meant.prose.directives import apply_directives
from meant.prose.mask import BREAK, COMMENT, OPAQUE, Painter, ReadOptions, blank_mask, merged
from meant.prose.passage import Passage, Prose, Role, Span
from meant.prose.table import Format

_DEFAULT_OPTIONS = ReadOptions()
_SHOWN = re.compile(f"[^{BREAK}{COMMENT}]+")


def read(source: str, format: Format, options: ReadOptions = _DEFAULT_OPTIONS) -> Prose:
    """Raises UnreadableError."""
    text = blank_mask(source)
    blocks = blocks_of(text, format, options)
    if options.ignore:
        blocks = _without(merged(options.ignore(source)), blocks)
    passages, notable = _placed(blocks, text)
    directives = [
        (verb, at + start, rest) for at, _, cut in notable for verb, start, rest in cut.directives
    ]
    words, silenced = apply_directives(text, directives)
    return Prose(
        source,
        tuple(passages),
        words,
        frozenset().union(*(block.identifiers for _, block, _ in notable)),
        silenced,
        format.is_source_code,
        tuple((at + start, at + end) for at, b, _ in notable for start, end in b.definitions),
        frozenset().union(*(block.link_words for _, block, _ in notable)),
    )


def _placed(
    blocks: Iterable[Block], text: str
) -> tuple[list[Passage], list[tuple[int, Block, Cut]]]:
    """The passages at their offsets in the source, and the blocks that hold more than passages.

    This loop is all that an edit costs for an unchanged block.
    """
    cut_of = cutter()
    passages: list[Passage] = []
    notable = []
    at = 0
    for block in blocks:
        cut = block.cut = block.cut or cut_of(block)
        offset, its = cut.placed
        if offset != at:
            its = cut.moved_to(at)
        if cut.may_carry_on and passages and carries_on(passages[-1], its[0], text):
            its = [replace(its[0], role=Role.FRAGMENT), *its[1:]]
        passages += its
        if cut.is_notable:
            notable.append((at, block, cut))
        at += cut.length
    return passages, notable


def blocks_of(text: str, format: Format, options: ReadOptions) -> Iterable[Block]:
    reader = import_module(f"meant.prose.formats.{format.reader}")
    blocks: Iterable[Block] = reader.blocks(text, format, options)
    return blocks


def _without(ignored: tuple[Span, ...], blocks: Iterable[Block]) -> Iterator[Block]:
    """Each ignored span becomes a word that we cannot read."""
    ends = [end for _, end in ignored]
    at = 0
    for block in blocks:
        number, block_end = bisect_right(ends, at), at + len(block.mask)
        spans = []
        while number < len(ignored) and ignored[number][0] < block_end:
            spans.append((max(ignored[number][0] - at, 0), ignored[number][1] - at))
            number += 1
        yield _painted_over(block, spans) if spans else block
        at = block_end


def _painted_over(block: Block, spans: list[Span]) -> Block:
    painter = Painter(block.mask)
    for start, end in spans:
        painter.keep(start)
        painter.write(_SHOWN.sub(_opaque, block.mask[start:end]))
    mask = painter.finish()

    def is_ignored(start: int, end: int) -> bool:
        following = bisect_right(spans, start, key=lambda span: span[1])
        return following < len(spans) and spans[following][0] < end

    definitions = [span for span in block.definitions if not is_ignored(*span)]
    return replace(block, mask=mask, definitions=definitions)


def _opaque(shown: re.Match[str]) -> str:
    """The white space around it stays, or the words on either side would touch it."""
    inside = shown[0].strip()
    return shown[0].replace(inside, OPAQUE * len(inside), 1)
