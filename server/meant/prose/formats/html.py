"""HTML. The standard library's parser gives no end offsets and is quadratic on unclosed tags."""

import html
import re
from collections.abc import Iterator
from operator import methodcaller

from meant.prose.block import Block, Region
from meant.prose.formats import metadata
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, spelled
from meant.prose.passage import Role
from meant.prose.rules import Rule, apply_rules, names, spans
from meant.prose.splitter import Splitter, probing, reach_of
from meant.prose.table import Format
from meant.prose.tables import Grid, without_foreign_columns

_INLINE = names(
    "a b bdi bdo big cite del dfn em font i ins mark nobr q s small span strike strong time u wbr"
)
# The content of these is one word that we cannot read.
_OPAQUE_ELEMENTS = names("abbr acronym code kbd math samp sub sup svg tt var")
_HIDDEN_ELEMENTS = names("listing plaintext pre script style textarea xmp")
ELEMENTS = _INLINE | names(
    "br center dd details div dl dt h1 h2 h3 h4 h5 h6 hr li ol p summary table td th tr ul"
)

INLINE_CODE = re.compile(
    rf"<({'|'.join(sorted(_OPAQUE_ELEMENTS))})\b[^<>]*+>(?>(?:(?!</?\1\b).)*)</\1>", re.IGNORECASE
)
TAG = re.compile(
    r"""<(?P<closes>/?)(?P<name>[a-zA-Z][\w:.-]*+)"""
    r"""(?P<attributes>(?>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|=\{[^{}]*+\}|[^<>])*))>"""
)
_TOKEN = re.compile(
    r"(?P<comment><!--(?s:.*?)(?:-->|\Z))"
    r"|(?P<instruction><\?(?s:.*?)(?:\?>|\Z)|<%(?s:.*?)(?:%>|\Z))"
    r"|(?P<declaration><!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)|<![^<>]*+>)"
    rf"|(?P<tag>{TAG.pattern})"
)
_ENTITY = re.compile(r"&#?\w{1,32};")
_READABLE_ATTRIBUTE = re.compile(
    r"""\s(?:alt|title|placeholder|aria-label"""
    r"""|(?:name|property)=["']?(?:og:|twitter:)?(?:description|title)["']?\s++content)"""
    r"""\s*+=\s*+(?:"([^"<]*+)"|'([^'<]*+)')""",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(
    r"""\stranslate=["']?no|\sspellcheck=["']?false|\slang=["']?(?!en)[a-z]"""
    r"""|\sclass=["'](?:math|sig|notranslate)[\s"']""",
    re.IGNORECASE,
)

TEMPLATES = (
    Rule("{{", OPAQUE, r"\{\{\{?[^{}`]*+\}\}\}?"),
    Rule("{%", MARKUP, r"\{%[^{}`]*+(?<=%)\}"),
)
_TEXT = (
    Rule("{#", COMMENT, r"\{#[^{}]*+(?<=#)\}"),
    Rule("\\(", OPAQUE, r"\\\((?>(?:[^\\]|\\[^()])*)\\\)"),
    Rule("\\[", OPAQUE, r"\\\[(?>(?:[^\\]|\\[^\[\]])*)\\\]"),
    Rule("$$", OPAQUE, r"\$\$[^$]++\$\$"),
)


_HEADING = re.compile(
    r"<(?:h[1-6]|title)\b(?>(?:[^<]++|<(?!/?(?:h[1-6]|title|p)\b))*)", re.IGNORECASE
)
_PARAGRAPH = re.compile(r"<[pP](?:\s[^<>]*+)?>(?>(?:\s++|<(?:a|b|em|i|span|strong)\b[^<>]*+>)*)")
# A form sends an option's text, and a catalogue of translations is keyed by the English.
_KEYS = re.compile(
    r"<(?:option|dfn)\b[^<>]*+>[^<]*+"
    r"|\{%-? ?(?:blocktrans(?:late)?|trans ?-?%\})(?>(?:[^{]++|\{(?!%))*)",
    re.IGNORECASE,
)
_TABLE = Grid(r"(?i)<table\b(?>(?:[^<]++|<(?!/?table\b))*)", r"(?i)<tr\b", r"(?i)<t[dh]\b")
_DELIMITERS = (
    *(("<", ">"), ("{{", "}}"), ("{%", "%}"), ("{#", "#}")),
    *((f"<{name}", f"</{name}") for name in ("table", "h1", "h2", "h3", "h4")),
)
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_IN_TEXT = str.maketrans(_ESCAPES)
_IN_QUOTES = {
    '"': str.maketrans(_ESCAPES | {'"': "&quot;"}),
    "'": str.maketrans(_ESCAPES | {"'": "&#39;"}),
}


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    start = metadata.front_matter_end(text)
    yield metadata.front_matter(text[:start], mask_fragment)
    yield from _splitter.blocks(text, start)


def read_fragment(text: str) -> Block:
    regions = [Region(0, len(text), Role.FRAGMENT, escape)]
    regions += [Region(end, end + 1, Role.PARAGRAPH, escape) for _, end in spans(_PARAGRAPH, text)]
    regions += [Region(*span, Role.HEADING, escape) for span in spans(_HEADING, text)]
    mask = without_foreign_columns(text, mask_fragment(apply_rules(TEMPLATES, text)), _TABLE)
    reach = reach_of(text, *_DELIMITERS)
    return Block(
        text, mask, regions + attribute_regions(text, 0, len(text)), spans(_KEYS, text), reach=reach
    )


def attribute_regions(text: str, start: int, end: int) -> list[Region]:
    return [
        Region(*value.span(value.lastindex or 0), Role.FRAGMENT, _ESCAPE_IN[value[0][-1]])
        for value in _READABLE_ATTRIBUTE.finditer(text, start, end)
    ]


def escape(new: str) -> str:
    return new.translate(_IN_TEXT)


_ESCAPE_IN = {quote: methodcaller("translate", table) for quote, table in _IN_QUOTES.items()}
_splitter = Splitter(
    probing(read_fragment), r"[>\n][ \t]*+(?=<(?:p|div|h[1-6]|li|tr|d[dt]|section|pre)[\s>/])"
)


def mask_fragment(text: str) -> str:
    painter = Painter(text)
    while token := _TOKEN.search(text, painter.position):
        painter.write(_mask_text(text[painter.position : token.start()]))
        if token["tag"]:
            _element(painter, token)
        else:
            colour = COMMENT if token["comment"] else OPAQUE if token["instruction"] else BREAK
            painter.paint(colour, token.end())
    painter.write(_mask_text(text[painter.position :]))
    return painter.finish()


def _mask_text(text: str) -> str:
    return spell_entities(apply_rules(_TEXT, text))


def spell_entities(text: str) -> str:
    return _ENTITY.sub(_spell_entity, text)


def _spell_entity(entity: re.Match[str]) -> str:
    shown = html.unescape(entity[0])
    if len(shown) != 1:  # A control character, a compound symbol or an unknown name.
        return OPAQUE * len(entity[0])
    return spelled(shown, len(entity[0]))


def paint_tag(painter: Painter, tag: re.Match[str]) -> None:
    """Paint one tag, except for the text that a reader meets in its attributes."""
    if tag["name"].lower() in _INLINE:
        painter.paint(MARKUP, tag.end())
        return
    for attribute in _READABLE_ATTRIBUTE.finditer(painter.text, *tag.span("attributes")):
        start, end = attribute.span(attribute.lastindex or 0)
        painter.paint(BREAK, start)
        painter.write(mask_fragment(painter.text[start:end]))
    is_icon = tag["name"].lower() == "img" and painter.position == tag.start()
    painter.paint(OPAQUE if is_icon else BREAK, tag.end())


def _element(painter: Painter, tag: re.Match[str]) -> None:
    name = tag["name"].lower()
    has_content = not tag["closes"] and not tag["attributes"].endswith("/")
    if has_content and name in _HIDDEN_ELEMENTS:
        painter.paint(BREAK, _element_end(painter.text, name, tag.end()))
    elif has_content and name in _OPAQUE_ELEMENTS:
        painter.paint(OPAQUE, _element_end(painter.text, name, tag.end()))
    elif (
        has_content
        and name not in ("input", "img", "link", "meta")
        and _NOT_PROSE.search(tag["attributes"])
    ):
        colour = OPAQUE if name in _INLINE else BREAK
        painter.paint(colour, _element_end(painter.text, name, tag.end()))
    else:
        paint_tag(painter, tag)


def _element_end(text: str, name: str, position: int) -> int:
    depth = 1
    tags = re.compile(rf"<(/?){re.escape(name)}(?![\w:.-])[^<>]*+>", re.IGNORECASE)
    for tag in tags.finditer(text, position):
        depth += -1 if tag[1] else name != "script"
        if depth == 0:
            return tag.end()
    return len(text)
