"""Markdown, parsed by pulldown-cmark one top-level block at a time.

Blocks are remembered, so reading after an edit parses only the block that changed.
"""

import re
from typing import Any, NamedTuple

import pyromark

from meant.prose.directives import DIRECTIVE
from meant.prose.formats import html
from meant.prose.formats.markdown_extensions import IN_HTML, PROSE_FENCE, TEXT, mask_before_parsing
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, check_nesting
from meant.prose.memo import Memo
from meant.prose.rules import apply_rules, apply_within_passages

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
)
_INLINE_TAGS = frozenset(("Emphasis", "Strong", "Strikethrough", "Link"))
_OPAQUE_EVENTS = frozenset(("Code", "InlineMath", "DisplayMath"))

_FRONT_MATTER = re.compile(
    r"\n?(?:---[ \t]*\n(?=[ \t]*+(?:#|[\w\"'.$@ -]++:))(?:.*\n)*?(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?:.*\n)*?\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_BLOCK_GAP = re.compile(r"\n[ \t]*+\n(?=\S)")
_MATHS_FENCE = re.compile(r"^\$\$[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"\s*+<!--++\s*+((?s:.*?))(?:-->|\Z)")
_RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z'’]{1,20},?\s){5}")
_NOT_A_NOTE = re.compile(f"<!--|{DIRECTIVE}")
_NON_ASCII_LETTER = re.compile(r"[^\W\x00-\x7f]")
_NON_ASCII = re.compile(r"[^\x00-\x7f]")


class _Block(NamedTuple):
    mask: str
    is_open: bool  # It ends inside a fence or a comment, which a blank line does not close.


def mask(text: str, options: ReadOptions) -> str:
    start = front_matter_end(text)
    masks = [COMMENT * start]
    ends = _block_ends(text, start)
    parse = _blocks.start_read()
    number, stride = 0, 1
    while start < len(text):
        end = ends[number]
        block = parse(text[start:end])
        if block.is_open and end < len(text):
            # Doubling keeps the cost linear for a long fence with many blank lines.
            number, stride = min(number + stride, len(ends) - 1), stride * 2
        else:
            masks.append(block.mask)
            start, number, stride = end, number + 1, 1
    return "".join(masks)


def front_matter_end(text: str) -> int:
    front_matter = _FRONT_MATTER.match(text)
    return front_matter.end() if front_matter else 0


def _block_ends(text: str, start: int) -> list[int]:
    return [*map(re.Match.end, _BLOCK_GAP.finditer(text, start)), len(text)]


def _parse(text: str, depth: int = 0) -> _Block:
    text = mask_before_parsing(text)
    # The parser counts UTF-8 bytes. In an ASCII copy those are our offsets.
    copy = text if text.isascii() else _NON_ASCII.sub(",", _NON_ASCII_LETTER.sub("x", text))
    walk = _Walk(text, depth)
    for event, where in pyromark.events_with_range(copy, options=_OPTIONS):
        walk.visit(event, where["start"], where["end"])
    painted = walk.painter.finish(BREAK)
    is_open = walk.is_open or ("$$" in painted and _MATHS_FENCE.search(text) is not None)
    return _Block(apply_within_passages(TEXT, painted), is_open)


_blocks = Memo(_parse)


class _Walk:
    """Paints the parser's events, and the markup that lies between them."""

    def __init__(self, text: str, depth: int) -> None:
        self.painter = Painter(text)
        self.is_open = False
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
            self.painter.paint(" ", end)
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
        if tag in ("CodeBlock", "HtmlBlock"):
            text = self.painter.text
            self.is_open = self._depth == 1 and end == len(text) and details != "Indented"
            self.painter.paint(BREAK, start)
            if tag == "HtmlBlock":
                self._note(end)
                block = apply_rules(IN_HTML, text[self.painter.position : end])
                self.painter.write(html.mask_fragment(block))
            elif fence := PROSE_FENCE.match(text, self.painter.position, end):
                self.painter.paint(BREAK, fence.end())
                self.painter.write(_parse(text[fence.end() : end], self._depth).mask)
            self._hide(BREAK, end)

    def _note(self, end: int) -> None:
        """A comment in sentences, such as a template's instructions, is written for a reader."""
        painter = self.painter
        comment = _COMMENT.match(painter.text, painter.position, end)
        if comment and _RUN_OF_WORDS.search(comment[1]) and not _NOT_A_NOTE.search(comment[1]):
            painter.paint(BREAK, comment.start(1))
            painter.write(_parse(comment[1], self._depth).mask)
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
            html.paint_tag(painter, tag)
        else:
            painter.paint(OPAQUE, end)  # A stand-in such as <name>.


def _unpack(value: Any) -> tuple[str, Any]:
    """The parser gives a variant as its name, or as a dictionary from its name to its fields."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
