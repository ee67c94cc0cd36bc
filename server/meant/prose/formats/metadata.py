"""The prose among a document's settings: front matter, and the captions of code chunks.

Patterns find the values, since YAML's parsers give nothing while a line is half typed.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from meant.prose.block import Block, Region
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, TAIL, Painter
from meant.prose.passage import Role

_FRONT_MATTER = re.compile(
    r"\n?(?:---[ \t]*\n(?=[ \t]*+(?:#|[\w\"'.$@ -]++:))(?:.*\n)*?(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?:.*\n)*?\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_TITLES = r"(?:sub|short|page|link|seo|meta|og|nav|menu)?[-_]?title|headline|sidebar_label"
_SUMMARIES = (
    r"(?:short|meta|seo|og)?[-_]?description|summary|abstract|excerpt|synopsis|tagline|teaser"
    r"|lead|intro|blurb|caption|image[-_]?alt|acknowledge?ments|thanks"
)
_DOUBLE = r'(?P<quote>"""|")(?P<double>(?>(?:(?!(?P=quote))[^\\]|\\(?s:.))*))(?P=quote)'


def _yaml_value(leader: str) -> str:
    further_lines = rf"(?>(?:(?:\n{leader}[ \t]*+)*?\n{leader}[ \t]++\S.*+)*)"
    return (
        rf"(?:{_DOUBLE}|'(?P<single>(?>(?:[^']|'')*))'|[|>][-+\d]*+ *+(?P<folded>{further_lines})"
        rf"|(?![\[{{&*!'\"])(?P<bare>.*+{further_lines}))"
    )


_KEY = rf"^(?i:(?P<title>{_TITLES})|{_SUMMARIES})"
_IN_YAML = re.compile(rf"{_KEY}:(?=\s)[ \t]*+{_yaml_value('')}", re.MULTILINE)
_IN_TOML = re.compile(
    rf"{_KEY} *+= *+(?:{_DOUBLE}|(?P<ticks>'''|')(?P<literal>(?s:.*?))(?P=ticks))", re.MULTILINE
)
_TOML_TABLE = re.compile(r"^\[[\w.\[\]-]++ *+$|\Z", re.MULTILINE)
_CAPTION = r"(?:(?:fig|tbl|lst)[-.](?:s|sub)?cap|fig[-.]alt|code-summary)"
_OPTION = r"(?:#|//|%%)\| "
_IN_OPTIONS = re.compile(rf"^{_OPTION}{_CAPTION}:(?=\s)[ \t]*+{_yaml_value(_OPTION)}", re.MULTILINE)
_CAPTION_LIST = re.compile(rf"^{_OPTION}{_CAPTION}: *+(?>(?:\n{_OPTION} *+- .*+)+)", re.MULTILINE)
_IN_LIST = re.compile(rf"^{_OPTION} *+- ++{_yaml_value('(?!)')}", re.MULTILINE)
_IN_CODE = re.compile(
    rf"\b(?:{_CAPTION}|caption) *+= *+(?:{_DOUBLE}|'(?P<escaped>(?>(?:[^'\\]|\\.)*))')"
)

_NESTED = re.compile(rf"\n(?:{_OPTION})?\s*+(?:- |[\w-]++:\s)")
_YAML_COMMENT = re.compile(r"(?<!\S)#.*")
_LEADER = re.compile(r"\n(?:(?:#|//|%%)\|)?[ \t]*+")
_BACKSLASH = re.compile(r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|(?s:.))")
_ESCAPES: dict[str, Callable[[str], str]] = {
    "double": lambda new: re.sub(r'["\\]', r"\\\g<0>", new),
    "escaped": lambda new: re.sub(r"['\\]", r"\\\g<0>", new),
    "single": lambda new: new.replace("'", "''"),
    "literal": lambda new: new.replace("'", "’"),
    "folded": str,
    "bare": str,
}


def front_matter_end(text: str) -> int:
    front_matter = _FRONT_MATTER.match(text)
    return front_matter.end() if front_matter else 0


def front_matter(text: str, mask_value: Callable[[str], str]) -> Block:
    """The rest of it counts as a comment, so it can hold directives."""
    if text.lstrip().startswith("+"):
        table = _TOML_TABLE.search(text)
        values = _IN_TOML.finditer(text, 0, table.start() if table else 0)
    else:
        values = _IN_YAML.finditer(text)
    return _read(text, values, COMMENT, mask_value)


def chunk(text: str, mask_value: Callable[[str], str]) -> Block:
    """A chunk of knitr or Quarto code, from the line that opens it."""
    values = [*_IN_OPTIONS.finditer(text), *_IN_CODE.finditer(text)]
    for captions in _CAPTION_LIST.finditer(text):
        values += _IN_LIST.finditer(text, *captions.span())
    block = _read(text, sorted(values, key=re.Match.start), BREAK, mask_value)
    body = len(text.partition("\n")[0])
    in_code = [value.span() for value in values if value.re is _IN_CODE and value.start() > body]
    return replace(block, pinned=[*block.pinned, *in_code])


def _read(
    text: str, values: Iterable[re.Match[str]], colour: str, mask_value: Callable[[str], str]
) -> Block:
    painter, regions, pinned = Painter(text), [], []
    for value in values:
        style = value.lastgroup or ""
        start, end = value.span(style)
        if start < painter.position or (style == "bare" and _NESTED.match(value[style])):
            continue
        painter.paint(colour, start - 1)
        painter.paint(BREAK, start)
        painter.write(mask_value(_unquoted(value[style], style)))
        painter.paint(BREAK, end + 1)
        # Site generators make addresses of titles.
        role = Role.HEADING if value.groupdict().get("title") else Role.FRAGMENT
        regions.append(Region(start, end, role, _ESCAPES[style]))
        if len(value[style].split()) <= 2:  # One word of it may be a keyword, such as "false".
            pinned.append((start, end))
    return Block(text, painter.finish(colour), regions, pinned)


def _unquoted(value: str, style: str) -> str:
    if style in ("double", "escaped"):
        value = _BACKSLASH.sub(_unescaped, value)
    elif style == "single":
        value = value.replace("''", f"'{TAIL}")
    elif style == "bare":
        value = _YAML_COMMENT.sub(lambda comment: COMMENT * len(comment[0]), value)
    # An indent would make code of the line, so it goes to the end of the line before.
    return _LEADER.sub(lambda leader: "\n".rjust(len(leader[0])), value)


def _unescaped(escape: re.Match[str]) -> str:
    written = escape[0]
    if len(written) > 2:
        letter = chr(int(written[2:], 16))
        return (
            letter.ljust(len(written), TAIL)
            if letter.isalpha() or letter == "’"
            else OPAQUE * len(written)
        )
    if written[1] in "\"'":
        return written[1] + TAIL
    return MARKUP + "\\" if written[1] == "\\" else "  "
