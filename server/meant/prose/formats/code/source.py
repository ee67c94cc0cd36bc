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
from meant.prose.formats.code.tests import TEST_MODULE
from meant.prose.mask import BREAK, Painter, ReadOptions
from meant.prose.memo import Memo
from meant.prose.table import Format

_MARKS_OF_A_SCHEMA = ('"$schema"', '"openapi"', '"swagger"', '"properties"')


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    if format.lexer == "json" and not any(mark in text[:4096] for mark in _MARKS_OF_A_SCHEMA):
        return iter([Block(text, BREAK * len(text))])
    return code_blocks(text, format.lexer or format.name, options)


def code_blocks(text: str, language: str, options: ReadOptions) -> Iterator[Block]:
    cut_of = _cuts.start_read()
    recall = _chunks.start_read(language, replace(options, ignore=None))
    window = _scanner(language).window

    def chunk_until(end: int) -> _Chunk:
        return recall(f"{indent_at(text, end)}\0{headers}\0{text[start:end]}")

    def next_chunk() -> _Chunk:
        """One that ends outside every literal, unless that would make it too long."""
        size = window
        while start + size < len(text):
            if cut := cut_of(text[start : start + size]):
                chunk = chunk_until(start + cut)
                if chunk.scan.is_open and chunk.earlier_cut:
                    chunk = chunk_until(start + chunk.earlier_cut)
                if not chunk.scan.is_open:
                    return chunk
            if size == LONGEST_CHUNK:
                return chunk_until(text.rfind("\n", start, start + size) + 1 or start + size)
            size = min(size * 2, LONGEST_CHUNK)
        return chunk_until(len(text))

    start, headers, is_lost = 0, "", False
    while start < len(text):
        chunk = next_chunk()
        start, headers = start + len(chunk.text), chunk.open_headers
        cuts_line = start < len(text) and text[start - 1] != "\n"
        # From here on, we cannot be sure what is a comment and what is inside a string.
        is_lost = is_lost or cuts_line or chunk.scan.is_open or chunk.scan.is_lost
        yield chunk.pinned_block if is_lost else chunk.block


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
        next_indent, headers, self.text = key.split("\0")
        self._language = language
        self._options = replace(options, is_test=True) if TEST_MODULE.search(headers) else options
        scanner = _scanner(language)
        indent = int(next_indent) if scanner.needs_headers else 0
        self.scan = scanner.scan(self.text, headers, headers_above(headers + self.text, indent))
        self.open_headers = headers_above(headers + code_of(self.text, self.scan), indent)

    @cached_property
    def earlier_cut(self) -> int:
        """The best that is in no literal, now that we know them."""
        painter = Painter(self.text)
        for start, end, *_ in self.scan.literals:
            painter.keep(start)
            painter.write(self.text[painter.position : end - 1].replace("\n", " "))
        return best_cut(painter.finish())

    @cached_property
    def block(self) -> Block:
        return paint(self.text, self.scan, self._language, self._options)

    @cached_property
    def pinned_block(self) -> Block:
        return replace(self.block, pinned=[(0, len(self.text))])


_cuts = Memo(best_cut)
_chunks = Memo(_Chunk)
