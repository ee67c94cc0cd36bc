"""Hides a table's columns in other languages, going by their headers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from meant.prose.mask import BREAK, Painter
from meant.prose.passage import Span
from meant.prose.rules import names

_LANGUAGES = names("""
    afrikaans albanian arabic basque bengali bosnian bulgarian catalan chinese croatian czech danish
    dutch esperanto estonian filipino finnish french galician german greek hebrew hindi hungarian
    icelandic indonesian irish italian japanese korean latin latvian lithuanian malay maori
    norwegian persian pinyin polish portuguese romaji romanian russian serbian slovak slovene
    slovenian spanish swahili swedish tagalog thai turkish ukrainian vietnamese welsh
    català čeština cymraeg dansk deutsch eesti español euskara français hrvatski italiano magyar
    nederlands norsk polski português română slovenčina slovenščina suomi svenska türkçe
""")
_CODES = names("""
    af ar bg ca cs cy da de el eo es et eu fa fi fr ga gl he hi hr hu id is it ja ko la lt lv ms nb
    nl nn no pl pt ro ru sk sl sq sr sv sw th tl tr uk vi zh
""")
# What may stand beside the name. "French patients" heads a column of English.
_QUALIFIERS = names("""
    in translation translated text string label message term word phrase name title original source
    target equivalent example version brazilian european canadian swiss simplified traditional
""")
_CODE = re.compile(r"(?:.*\()?([a-z]{2})(?:[-_](?:[a-z]{2}|han[st]))?\)?")
_WORD = re.compile(r"[^\W\d_]+")


class Grid(NamedTuple):
    """Patterns for a table, and for what stands between its rows and between its cells."""

    table: str
    rows: str
    cells: str
    is_flowing: bool = False  # Cells fill the columns in turn, wherever the lines end.


PIPES = Grid(
    r"(?m)^[^|\n]*+\|.*+(?>(?:\n[^|\n]*+\|.*+|\n[ \t]*+\+[-=+]++ *+)+)", r"\n", r"(?<!\\)\|"
)


def without_foreign_columns(text: str, mask: str, grid: Grid) -> str:
    painter = Painter(mask)
    for table in re.finditer(grid.table, text):
        for start, end in _foreign_cells(text, mask, table.span(), grid):
            painter.keep(start)
            painter.paint(BREAK, end)
    return painter.finish()


def _foreign_cells(text: str, mask: str, table: Span, grid: Grid) -> Iterator[Span]:
    rows = (row for row in _split(text, table, grid.rows) if _WORD.search(mask, *row))
    if not (header := next(rows, None)):
        return
    cells = list(_split(text, header, grid.cells))
    if not (foreign := _foreign_columns([mask[start:end] for start, end in cells])):
        return
    if grid.is_flowing:
        body = list(_split(text, (header[0], table[1]), grid.cells))[1:]
        yield from (
            cell for n, cell in enumerate(body) if n % max(len(cells) - 1, 1) + 1 in foreign
        )
        return
    for row in (header, *rows):
        yield from (cell for n, cell in enumerate(_split(text, row, grid.cells)) if n in foreign)


def _split(text: str, span: Span, separator: str) -> Iterator[Span]:
    start, end = span
    for found in re.compile(separator).finditer(text, start, end):
        yield start, found.start()
        start = found.end()
    yield start, end


def _foreign_columns(masks: list[str]) -> set[int]:
    headers = [re.sub(r"[^\w()-]+", " ", mask).strip().lower() for mask in masks]
    named = {n for n, header in enumerate(headers) if _names_a_language(header)}
    codes = {n: code[1] for n, header in enumerate(headers) if (code := _CODE.fullmatch(header))}
    # A lone "ID" or "No" is no language, and neither is one in the first column.
    if not ("en" in codes.values() or "english" in headers or named):
        return named
    first = next(n for n, header in enumerate(headers) if header)
    return named | {
        n for n, code in codes.items() if code in _CODES and (n > first or code not in ("id", "no"))
    }


def _names_a_language(header: str) -> bool:
    words = set(_WORD.findall(header))
    others = words - _LANGUAGES - _QUALIFIERS
    return bool(words & _LANGUAGES) and (not others or header.endswith(")"))
