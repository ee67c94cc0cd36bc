"""MDX: Markdown with imports, JSX and expressions, in which indentation makes no code."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from meant.prose.block import Block
from meant.prose.formats import markdown, metadata
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, check_nesting
from meant.prose.splitter import Splitter, probing
from meant.prose.table import Format

_IMPORT = r"import (?:[{*'\"]|\w++(?:, [{*]| from ['\"]))"
_EXPORT = r"export (?:[{*]|(?:const|let|var|default|function|async|class) )"
_TOKEN = re.compile(
    r"(?P<code>^ *+(?P<fence>```++|~~~++)(?s:.*?)(?:^ *+(?P=fence)|\Z)|``.*?(?:``|$)|`[^`\n]*+`"
    r"|\$\$[^$]*+\$\$|\\.)"
    rf"|(?P<module>^(?:{_IMPORT}|{_EXPORT}).*(?>(?:\n[ \t]*+\S.*)*))"
    r"|(?P<tag></?(?:[A-Z][\w.]*+|(?=>)))|\{",
    re.MULTILINE,
)
_JAVASCRIPT = re.compile(r'/\*(?s:.*?)(?:\*/|\Z)|"[^"\n]*+"|`[^`]*+`|[{}>]|\n[ \t]*+\n(?=[A-Z#])')
_IN_SENTENCE = re.compile(r"[a-z.,;:!?]| \w")
_INDENT = re.compile(r"\n([ \t]++)")


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    start = metadata.front_matter_end(text)
    yield markdown.front_matter(text[:start])
    yield from _splitter.blocks(text, start)


def _read(text: str) -> Block:
    painter = Painter(text)
    position = 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token["code"]:
            continue
        painter.keep(token.start())
        if not token["module"]:
            position = _javascript_end(text, token.start(), ">" if token["tag"] else "}")
        painter.paint(_colour(text, token.start(), position), position)
    # Moving each indent to the end of the line before keeps every word's offset.
    block = markdown.read_block(_INDENT.sub(r"\1\n", painter.finish()))
    return replace(
        block, regions=[r._replace(escape=_with_braces(r.escape)) for r in block.regions]
    )


@cache
def _with_braces(escape: Callable[[str], str]) -> Callable[[str], str]:
    return lambda new: escape(new).replace("{", "&#123;").replace("}", "&#125;")


_splitter = Splitter(probing(_read), markdown.CUTS)


def _colour(text: str, start: int, end: int) -> str:
    if text.startswith("{/*", start):
        return COMMENT
    if text[start] == "{" or text.endswith("/>", start, end):
        return OPAQUE
    is_in_sentence = text[start] == "<" and _IN_SENTENCE.match(text, end)
    return MARKUP if is_in_sentence else BREAK


def _javascript_end(text: str, start: int, closer: str) -> int:
    """The end of a tag or an expression. An unclosed one ends where a new paragraph starts."""
    depth = 0
    for token in _JAVASCRIPT.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        check_nesting(depth)
        if token[0].startswith("\n"):
            return token.start()
        if token[0] == closer and depth <= 0:
            return token.end()
    return len(text)
