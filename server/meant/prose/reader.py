"""Source to prose: ask the format's reader for blocks, and cut their masks into passages."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module

from meant.prose.block import Block, Region
from meant.prose.cutting import carries_on, passage_cutter
from meant.prose.directives import apply_directives, find_directives
from meant.prose.mask import BREAK, COMMENT, OPAQUE, Painter, ReadOptions, blank_mask, merged
from meant.prose.passage import Passage, Prose, Role, Span
from meant.prose.table import Format

_DEFAULT_OPTIONS = ReadOptions()
_SHOWN = re.compile(f"[^{BREAK}{COMMENT}]+")


def read(source: str, format: Format, options: ReadOptions = _DEFAULT_OPTIONS) -> Prose:
    """Raises TooComplexError if the markup is nested too deeply."""
    text = blank_mask(source)
    blocks = _blocks(text, format, options)
    if options.ignore:
        blocks = _without(merged(options.ignore(source)), blocks)
    cut = passage_cutter()
    passages: list[Passage] = []
    directives: list[tuple[str, int, str]] = []
    definitions: list[Span] = []
    identifiers: set[str] = set()
    link_words: set[str] = set()
    at = 0
    for block in blocks:
        if block.passages is None:
            block.directives = find_directives(block.text, block.mask)
            block.passages = cut(block)
        for p in block.passages:
            role, start = p.role, at + p.start
            if role is Role.PARAGRAPH and passages and not p.text[0].isupper():
                role = Role.FRAGMENT if carries_on(passages[-1], text, start) else role
            passages.append(Passage(p.text, start, at + p.end, p.layout, role, p.escape, p.pinned))
        if block.directives:
            directives += [(verb, at + start, rest) for verb, start, rest in block.directives]
        if block.definitions:
            definitions += [(at + start, at + end) for start, end in block.definitions]
        identifiers |= block.identifiers
        link_words |= block.link_words
        at += len(block.mask)
    words, silenced = apply_directives(text, directives)
    return Prose(
        source,
        tuple(passages),
        words,
        frozenset(identifiers),
        silenced,
        format.is_source_code,
        tuple(definitions),
        frozenset(link_words),
    )


def _blocks(text: str, format: Format, options: ReadOptions) -> Iterable[Block]:
    reader = import_module(f"meant.prose.formats.{format.reader}")
    if hasattr(reader, "blocks"):
        return reader.blocks(text, format, options)  # type: ignore[no-any-return]
    if format.lexer:
        mask, identifiers = reader.mask_and_identifiers(text, format.lexer)
        return [Block(text, mask, [Region(0, len(text), Role.COMMENT)], identifiers=identifiers)]
    return [Block(text, reader.mask(text, options))]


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
