"""HTML. The standard library's parser gives no end offsets and is quadratic on unclosed tags."""

import html
import re

from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, spelled
from meant.prose.rules import Rule, apply_rules, names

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
    r"""\s(?:alt|title|placeholder|aria-label)\s*=\s*(?:"([^"<]*)"|'([^'<]*)')""", re.IGNORECASE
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


def mask(text: str, options: ReadOptions) -> str:
    return mask_fragment(apply_rules(TEMPLATES, text))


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
