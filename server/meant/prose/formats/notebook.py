"""Jupyter notebooks as they are saved: Markdown cells and the code's comments, inside JSON."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from typing import Any

from meant.prose.block import Block, Region
from meant.prose.mask import (
    BREAK,
    COMMENT,
    MARKUP,
    OPAQUE,
    TAIL,
    ReadOptions,
    UnreadableError,
    blank_mask,
)
from meant.prose.memo import Memo
from meant.prose.passage import Span
from meant.prose.reader import blocks_of
from meant.prose.table import Format, format_for

_DECODER = json.JSONDecoder(strict=False)
_PUNCTUATION = re.compile(r"[\s,:]*+")
_ESCAPE = r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\."
_UNIT = re.compile(rf'(?P<joint>"\s*+,\s*+")|(?P<escape>{_ESCAPE})|[^"\\]++')
_JOINT = "\u2060"  # Invisible: lines need not end where the strings do.


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    try:
        cells = list(_cells(text)) if text.strip() else []
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableError(f"the notebook's JSON is broken{where}") from None
    readers = cache(lambda cell_format: _read_cells.start_read(cell_format, options))
    reached = 0
    for (start, end), cell_format in cells:
        yield Block(text[reached:start], BREAK * (start - reached))
        yield readers(cell_format)(text[start:end])
        reached = end
    yield Block(text[reached:], BREAK * (len(text) - reached))


def _cells(text: str) -> Iterator[tuple[Span, Format]]:
    """The inside of each cell's source, from its first quote to its last."""
    notebook = {key: (value, span) for key, value, span in _members(text, text.index("{"))}
    metadata = notebook["metadata"][0] if "metadata" in notebook else {}
    kernel = metadata.get("kernelspec", {}).get("language")
    language = kernel or metadata.get("language_info", {}).get("name", "python")
    formats = {"markdown": format_for("markdown", None), "code": format_for(language, None)}
    if "cells" not in notebook:
        return
    for _, cell, (cell_start, _) in _members(text, notebook["cells"][1][0]):
        cell_format, source = formats.get(cell.get("cell_type")), "".join(cell.get("source", ""))
        is_other_language = cell.get("cell_type") == "code" and source.startswith("%%")
        if cell_format and source and not is_other_language:
            start, end = {key: span for key, _, span in _members(text, cell_start)}["source"]
            yield (text.index('"', start) + 1, text.rindex('"', start, end)), cell_format


def _members(text: str, start: int) -> Iterator[tuple[Any, Any, Span]]:
    """The keys and values of the object or array at `start`, and where the values stand."""

    def following(position: int) -> int:
        return punctuation.end() if (punctuation := _PUNCTUATION.match(text, position)) else 0

    if text[start] not in "[{":
        raise TypeError
    key, position = None, following(start + 1)
    while not text.startswith(("]", "}"), position):
        if text[start] == "{":
            key, end = _DECODER.raw_decode(text, position)
            position = following(end)
        value, end = _DECODER.raw_decode(text, position)
        yield key, value, (position, end)
        position = following(end)


def _cell(written: str, format: Format, options: ReadOptions) -> Block:
    """Reads the cell's own text, and stretches what that gives over the JSON."""
    decoded, widths = _decoded(written)
    text = blank_mask(decoded)
    offsets = [0, *accumulate(widths)]
    inner = list(blocks_of(text, format, options))
    mask = "".join(block.mask for block in inner)
    regions = [Region(0, len(written), None, _in_json(str))]
    pinned: list[Span] = []
    definitions: list[Span] = []
    for at, block in zip(accumulate((len(b.mask) for b in inner), initial=0), inner, strict=False):

        def moved(start: int, end: int, at: int = at, block: Block = block) -> Span:
            return offsets[at + start], offsets[at + min(end, len(block.mask))]

        regions += [Region(*moved(*r[:2]), r.role, _in_json(r.escape)) for r in block.regions]
        pinned += [moved(*span) for span in block.pinned]
        definitions += [moved(*span) for span in block.definitions]
    return Block(
        "".join(map(str.rjust, text, widths)),
        "".join(
            paint if width == 1 else _stretched(paint, width)
            for paint, width in zip(mask, widths, strict=True)
        ),
        regions,
        pinned,
        frozenset().union(*(block.link_words for block in inner)),
        frozenset().union(*(block.identifiers for block in inner)),
        definitions,
    )


_read_cells = Memo(_cell)


def _decoded(written: str) -> tuple[str, list[int]]:
    """The text, and each character's width in the JSON. A line end takes in the joint after it."""
    parts: list[str] = []
    widths: list[int] = []
    for unit in _UNIT.finditer(written):
        if not unit.lastgroup:
            parts.append(unit[0])
            widths += [1] * len(unit[0])
        elif unit["joint"] and parts[-1:] == ["\n"]:
            widths[-1] += len(unit[0])
        else:
            parts.append(json.loads(f'"{unit[0]}"') if unit["escape"] else _JOINT)
            widths.append(len(unit[0]))
    return "".join(parts), widths


def _stretched(paint: str, width: int) -> str:
    if paint == _JOINT:
        return MARKUP * width
    return (
        paint * width
        if paint.isspace() or paint in OPAQUE + MARKUP + COMMENT
        else paint.ljust(width, TAIL)
    )


@cache
def _in_json(escape: Callable[[str], str]) -> Callable[[str], str]:
    return lambda new: json.dumps(escape(new), ensure_ascii=False)[1:-1]
