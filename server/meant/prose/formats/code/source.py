"""Reads a source file: cut it into chunks, scan each, and paint what the scan found."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from meant.prose.block import Block
from meant.prose.formats.code.chunks import LONGEST_CHUNK, best_cut, headers_above, indent_at
from meant.prose.formats.code.gettext import Catalogue
from meant.prose.formats.code.painting import code_of, paint
from meant.prose.formats.code.parsing import GRAMMARS
from meant.prose.formats.code.scan import Scanner
from meant.prose.formats.code.templates import Template
from meant.prose.mask import BREAK, ReadOptions
from meant.prose.memo import Memo
from meant.prose.table import Format

_MARKS_OF_A_SCHEMA = ('"$schema"', '"openapi"', '"swagger"', '"properties"')


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    if format.lexer == "json" and not any(mark in text[:4096] for mark in _MARKS_OF_A_SCHEMA):
        return iter([Block(text, BREAK * len(text))])
    return code_blocks(text, format.lexer or format.name, options)


def code_blocks(text: str, language: str, options: ReadOptions) -> Iterator[Block]:
    cut_of = _cuts.start_read()
    chunk_of = _chunks.start_read(language, replace(options, ignore=None))
    start, headers, is_lost = 0, "", False
    while start < len(text):
        size = _scanner(language).window
        while True:  # A chunk grows until it ends outside every literal.
            is_last, is_longest = start + size >= len(text), size * 2 > LONGEST_CHUNK
            end = len(text) if is_last else start + cut_of(text[start : start + size])
            if is_longest and end == start:
                end = text.rfind("\n", start, start + size) + 1 or start + size
            if end > start:
                chunk = chunk_of(f"{indent_at(text, end)}\0{headers}\0{text[start:end]}")
                if is_last or is_longest or not chunk.scan.is_open:
                    break
            size *= 2
        # From here on, we cannot be sure what is a comment and what is inside a string.
        is_lost |= (
            chunk.scan.is_open or chunk.scan.is_lost or not (is_last or text[end - 1] == "\n")
        )
        yield chunk.pinned_block if is_lost else chunk.block
        start, headers = end, chunk.open_headers


@cache
def _scanner(language: str) -> Scanner:
    if language == "gettext":
        return Catalogue()
    if language in ("astro", "svelte", "vue"):
        return Template(language)
    if language in GRAMMARS:
        return GRAMMARS[language]
    from meant.prose.formats.code.lexing import Lexing  # Pygments is slow to import.

    return Lexing(language)


class _Chunk:
    def __init__(self, key: str, language: str, options: ReadOptions) -> None:
        """`key` holds all that the scan depends on: the next line's indent, headers and text."""
        next_indent, headers, self._text = key.split("\0")
        self._language, self._options = language, options
        scanner = _scanner(language)
        indent = int(next_indent) if scanner.needs_headers else 0
        self.scan = scanner.scan(self._text, headers, headers_above(headers + self._text, indent))
        self.open_headers = headers_above(headers + code_of(self._text, self.scan), indent)

    @cached_property
    def block(self) -> Block:
        return paint(self._text, self.scan, self._language, self._options)

    @cached_property
    def pinned_block(self) -> Block:
        return replace(self.block, pinned=[(0, len(self._text))])


_cuts = Memo(best_cut)
_chunks = Memo(_Chunk)
