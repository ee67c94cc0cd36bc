"""Markdown, parsed by pulldown-cmark."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from meant.prose.block import Block, Region
from meant.prose.directives import DIRECTIVE
from meant.prose.formats import html, metadata
from meant.prose.formats.markdown_extensions import IN_HTML, PROSE_FENCE, TEXT, mask_before_parsing
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, check_nesting
from meant.prose.passage import Role, Span
from meant.prose.rules import apply_rules, apply_within_passages, spans
from meant.prose.splitter import FAR, NEAR, Splitter, reach_of
from meant.prose.table import Format
from meant.prose.tables import PIPES, without_foreign_columns

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
)
_INLINE_TAGS = frozenset(("Emphasis", "Strong", "Strikethrough", "Link"))
_OPAQUE_EVENTS = frozenset(("Code", "InlineMath", "DisplayMath"))

# Brackets that no address or label follows are a reference's label. So may a glossary's terms be.
_LABEL = re.compile(r"\[[^\[\]]++\](?!\(|\[[^\]])")
_TERM = re.compile(r"^.++(?=\n(?: *+\n)? *+: )", re.MULTILINE)
_ABBREVIATION = re.compile(r"\*\[([^\[\]\s][^\[\]\n]*+)\]:")
_CHUNK = re.compile(r"[`~]++ ?\{")
_LISTINGS = (
    ("{% highlight", "endhighlight"),
    ("{{< highlight", "/highlight"),
    ("\\begin{", "\\end{"),
)
_COMMENT = re.compile(r"\s*+<!--++\s*+((?s:.*?))(?:-->|\Z)")
_RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z'’]{1,20},?\s){5}")
_NOT_A_NOTE = re.compile(f"<!--|{DIRECTIVE}")
_NON_ASCII_LETTER = re.compile(r"[^\W\x00-\x7f]")
_NON_ASCII = re.compile(r"[^\x00-\x7f]")


CUTS = r"\n(?:[ \t]*+\n(?=\S)|(?=[-*] \S))"


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    start = metadata.front_matter_end(text)
    yield front_matter(text[:start])
    yield from _splitter.blocks(text, start)


def front_matter(text: str) -> Block:
    return metadata.front_matter(text, _mask)


def read_block(written: str, depth: int = 0) -> Block:
    text = mask_before_parsing(written)
    # The parser counts UTF-8 bytes. In an ASCII copy those are our offsets.
    copy = text if text.isascii() else _NON_ASCII.sub(",", _NON_ASCII_LETTER.sub("x", text))
    walk = _Walk(text, depth)
    for event, where in pyromark.events_with_range(copy, options=_OPTIONS):
        walk.visit(event, where["start"], where["end"])
    painted = walk.painter.finish(BREAK)
    mask = apply_within_passages(TEXT, painted)
    if "|" in text:
        mask = without_foreign_columns(text, mask, PIPES)
    if "[" in text:
        walk.pinned += spans(_LABEL, written)
    if ": " in written:
        walk.pinned += spans(_TERM, written)
    reach = (
        walk.reach or NEAR * ("$$" in painted) or ("{" in written and reach_of(written, *_LISTINGS))
    )
    abbreviations = frozenset(_ABBREVIATION.findall(written))
    return Block(written, mask, walk.regions, walk.pinned, abbreviations, reach=reach)


def _mask(text: str) -> str:
    return read_block(text).mask


def _escape(new: str) -> str:
    return re.sub(r"[\\`*_\[\]<|$]", r"\\\g<0>", new)


_splitter = Splitter(read_block, CUTS)


class _Walk:
    """Paints the parser's events, and the markup that lies between them."""

    def __init__(self, text: str, depth: int) -> None:
        self.painter = Painter(text)
        self.regions = [Region(0, len(text), None, _escape)]
        self.pinned: list[Span] = []
        self.reach = 0
        self._between = BREAK
        self._depth = depth
        self._hidden_until = 0

    def visit(self, event: Any, start: int, end: int) -> None:
        kind, value = _unpack(event)
        if kind == "Start":
            self._depth += 1
            check_nesting(self._depth)
        elif kind == "End":
            self._depth -= 1
        if start < self._hidden_until and end <= self._hidden_until:
            return
        if kind == "Start":
            self._open(*_unpack(value), start, end)
        elif kind == "End":
            self._close(_unpack(value)[0], end)
        elif kind in ("SoftBreak", "HardBreak"):
            self.painter.paint("\n", end)
            self._between = " "
        else:
            self._advance(start)
            self._leaf(kind, value, end)

    def _advance(self, start: int) -> None:
        self.painter.paint(self._between, start)
        self._between = MARKUP

    def _hide(self, colour: str, end: int) -> None:
        self.painter.paint(colour, end)
        self._hidden_until = end

    def _open(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _INLINE_TAGS:
            self._advance(start)
            if tag == "Link" and details["link_type"] in ("Autolink", "Email"):
                self._hide(OPAQUE, end)
            return
        self._between = BREAK
        if tag == "Heading":
            self.regions.append(Region(start, end, Role.HEADING, _escape))
        elif tag in ("CodeBlock", "HtmlBlock"):
            self._verbatim(tag == "HtmlBlock", details == "Indented", start, end)

    def _verbatim(self, is_html: bool, is_indented: bool, start: int, end: int) -> None:
        painter, text = self.painter, self.painter.text
        if self._depth == 1 and end == len(text) and not is_indented:
            self.reach = FAR
        painter.paint(BREAK, start)
        if is_html:
            self._note(end)
            self._embed(html.read_fragment(apply_rules(IN_HTML, text[painter.position : end])))
        elif fence := PROSE_FENCE.match(text, painter.position, end):
            painter.paint(BREAK, fence.end())
            self._embed(read_block(text[fence.end() : end], self._depth))
        elif _CHUNK.match(text, painter.position, end):
            chunk = text[painter.position : end]
            self._embed(metadata.chunk(chunk, lambda value: read_block(value, self._depth).mask))
        self._hide(BREAK, end)

    def _embed(self, block: Block) -> None:
        at = self.painter.position
        self.regions += block.regions_at(at)
        self.pinned += [(at + start, at + end) for start, end in block.pinned]
        self.painter.write(block.mask)

    def _note(self, end: int) -> None:
        """A comment in sentences, such as a template's instructions, is written for a reader."""
        painter = self.painter
        comment = _COMMENT.match(painter.text, painter.position, end)
        if comment and _RUN_OF_WORDS.search(comment[1]) and not _NOT_A_NOTE.search(comment[1]):
            painter.paint(BREAK, comment.start(1))
            self._embed(read_block(comment[1], self._depth))
            painter.paint(BREAK, comment.end())

    def _close(self, tag: str, end: int) -> None:
        if tag in _INLINE_TAGS:
            self.painter.paint(MARKUP, end)
            self._between = MARKUP
        else:
            self._between = BREAK

    def _leaf(self, kind: str, value: Any, end: int) -> None:
        painter = self.painter
        if kind == "Text":
            written = painter.text[painter.position : end]
            painter.write(html.spell_entities(written) if len(value) < len(written) else written)
        elif kind in _OPAQUE_EVENTS:
            painter.paint(OPAQUE, end)
        elif kind == "InlineHtml":
            self._inline_html(end)
        elif kind == "FootnoteReference":
            painter.paint(MARKUP, end)
        else:
            painter.paint(BREAK, end)
            self._between = BREAK

    def _inline_html(self, end: int) -> None:
        painter = self.painter
        tag = html.TAG.fullmatch(painter.text, painter.position, end)
        if not tag:
            painter.paint(COMMENT, end)
        elif element := html.INLINE_CODE.match(painter.text, painter.position):
            self._hide(OPAQUE, element.end())
        elif tag["name"].lower() in html.ELEMENTS or tag["closes"] or tag["attributes"]:
            self.regions += html.attribute_regions(painter.text, *tag.span())
            html.paint_tag(painter, tag)
        else:
            painter.paint(OPAQUE, end)  # A stand-in such as <name>.


def _unpack(value: Any) -> tuple[str, Any]:
    """The parser gives a variant as its name, or as a dictionary from its name to its fields."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
