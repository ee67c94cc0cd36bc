"""MDX: Markdown with imports, JSX and expressions, in which indentation makes no code."""

import re

from meant.prose.formats import markdown
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, check_nesting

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


def mask(text: str, options: ReadOptions) -> str:
    painter = Painter(text)
    position = markdown.front_matter_end(text)
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token["code"]:
            continue
        painter.keep(token.start())
        if not token["module"]:
            position = _javascript_end(text, token.start(), ">" if token["tag"] else "}")
        painter.paint(_colour(text, token.start(), position), position)
    # Moving each indent to the end of the line before keeps every word's offset.
    return markdown.mask(_INDENT.sub(r"\1\n", painter.finish()), options)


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
